#include "cli/jobs/by_number.h"

#include "io/base/path.h"
#include "io/frames/pattern.h"

typedef struct file_use {
    const job *job;
    char *path; /* real, with its placeholders */
    char *first_path, *last_path;
    bool is_numbered, writes;
} file_use;

static void clear_use(void *data)
{
    file_use *use = data;
    g_free(use->path);
    g_free(use->first_path);
    g_free(use->last_path);
}

static void add_use(GArray *uses, const job *job, const char *given, bool writes)
{
    const range *range = &job->call.common.run.range;
    char *path = path_resolve(given);
    bool is_numbered = job->frame != NO_FRAME && pattern_has_number(given);
    file_use use = {job,
                    path,
                    is_numbered ? pattern_expand(path, range->first) : g_strdup(path),
                    is_numbered ? pattern_expand(path, range->last) : g_strdup(path),
                    is_numbered,
                    writes};
    g_array_append_val(uses, use);
}

static void add_uses(GArray *uses, const job *job)
{
    for (guint i = 0; i < job->readings->len; i++)
        add_use(uses, job, ((job_reading *)job->readings->pdata[i])->given_path, false);
    for (guint i = 0; i < job->writings->len; i++)
        add_use(uses, job, ((job_writing *)job->writings->pdata[i])->given_path, true);
    for (guint i = 0; i < job->places->len; i++)
        add_use(uses, job, job->places->pdata[i], i >= job->clip.inputs->len);
}

static bool covers_path(const file_use *use, const char *path)
{
    int number;
    return use->is_numbered ? pattern_match(use->path, path, &number)
                            : place_holds(use->path, path);
}

static bool covers(const file_use *use, const file_use *other)
{
    return covers_path(use, other->first_path) || covers_path(use, other->last_path);
}

static bool are_apart(const file_use *a, const file_use *b)
{
    if (a->is_numbered && b->is_numbered && g_str_equal(a->path, b->path))
        return true;
    bool is_one_job = a->job == b->job && a->job->frame == NO_FRAME;
    return is_one_job || (!covers(a, b) && !covers(b, a));
}

bool depend_only_by_number(const GPtrArray *firsts)
{
    g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(file_use));
    g_array_set_clear_func(uses, clear_use);
    for (guint i = 0; i < firsts->len; i++)
        if (job_is_live(firsts->pdata[i]))
            add_uses(uses, firsts->pdata[i]);
    const file_use *each = (const file_use *)(void *)uses->data;
    for (guint i = 0; i < uses->len; i++)
        for (guint j = 0; each[i].writes && j < uses->len; j++)
            if (i != j && !are_apart(&each[i], &each[j]))
                return false;
    return true;
}
