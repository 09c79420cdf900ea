#include "cli/jobs/history.h"

#include "cli/common/overwrite.h"
#include "cli/device/dump.h"
#include "io/image/fingerprint.h"

#include <string.h>

typedef struct file_set {
    GHashTable *files;  /* hashes of real paths, since a sequence may have millions */
    GHashTable *places; /* those of clips */
} file_set;

struct history {
    file_set read, written;
};

static file_set file_set_new(void)
{
    return (file_set){g_hash_table_new(NULL, NULL),
                      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

static void file_set_clear(file_set *set)
{
    g_hash_table_unref(set->files);
    g_hash_table_unref(set->places);
}

static void *hash_of(const char *real_path)
{
    return GSIZE_TO_POINTER(fingerprint_bytes(0, real_path, strlen(real_path)));
}

static gboolean holds_file(void *place, G_GNUC_UNUSED void *value, void *file)
{
    return place_holds(place, file);
}

static bool file_set_has(const file_set *set, const char *real_path)
{
    return g_hash_table_contains(set->files, hash_of(real_path)) ||
           g_hash_table_find(set->places, holds_file, (void *)real_path);
}

history *history_new(void)
{
    history *self = g_new(history, 1);
    *self = (history){file_set_new(), file_set_new()};
    return self;
}

void history_free(history *history)
{
    file_set_clear(&history->read);
    file_set_clear(&history->written);
    g_free(history);
}

/* A tool that calls ebsynth passes none of our flags. */
static bool may_overwrite(const job *job)
{
    return job->call.common.run.overwrite ||
           (running_as_ebsynth() && g_strcmp0(g_getenv("FRAGSYNTH_OVERWRITE"), "1") == 0);
}

static bool check_earlier_inputs(const history *self, const job *job, const char *path,
                                 const char *real_path, GError **error)
{
    return may_overwrite(job) || !g_file_test(real_path, G_FILE_TEST_IS_REGULAR) ||
           !file_set_has(&self->read, real_path) || file_set_has(&self->written, real_path) ||
           io_fail(error,
                   "%s is an input of an earlier job, which a result would replace; use another "
                   "name, or add -overwrite",
                   path);
}

static bool check_picture(const history *self, const job *job, GError **error)
{
    g_autoptr(overwrite_rule) rule = overwrite_rule_new(OVERWRITE_FOR_PICTURE, may_overwrite(job));
    for (guint i = 0; i < job->readings->len; i++) {
        const job_reading *reading = job->readings->pdata[i];
        if (!g_hash_table_contains(self->written.files, hash_of(reading->real_path)))
            overwrite_add_input(rule, reading->input->path);
    }
    for (guint i = 0; i < job->writings->len; i++) {
        const job_writing *writing = job->writings->pdata[i];
        if (!overwrite_check_output(rule, writing->output->path, error) ||
            !check_earlier_inputs(self, job, writing->output->path, writing->real_path, error))
            return false;
    }
    return dump_check_folder(job->call.common.device.dump_dir, rule, error);
}

/* A clip looks after its own inputs and its frames, which leaves its movie. */
static bool check_clip(const history *self, const job *job, GError **error)
{
    const clip_job *clip = &job->clip;
    for (guint i = 0; i < clip->outputs->len; i++)
        if (!check_earlier_inputs(self, job, clip->outputs->pdata[i],
                                  job->places->pdata[clip->inputs->len + i], error))
            return false;
    return true;
}

static void remember(history *self, const job *job)
{
    bool has_outputs = !job->error && job->line > 0;
    for (guint i = 0; i < job->readings->len; i++) {
        const char *path = ((const job_reading *)job->readings->pdata[i])->real_path;
        if (path)
            g_hash_table_add(self->read.files, hash_of(path));
    }
    for (guint i = 0; has_outputs && i < job->writings->len; i++)
        g_hash_table_add(self->written.files,
                         hash_of(((const job_writing *)job->writings->pdata[i])->real_path));
    for (guint i = 0; i < job->places->len; i++) {
        bool is_input = i < job->clip.inputs->len;
        if (is_input || has_outputs)
            g_hash_table_add(is_input ? self->read.places : self->written.places,
                             g_strdup(job->places->pdata[i]));
    }
}

void history_admit(history *history, job *job)
{
    if (job_is_live(job))
        (job_is_clip(job) ? check_clip : check_picture)(history, job, &job->error);
    remember(history, job);
}
