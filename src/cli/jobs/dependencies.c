#include "cli/jobs/dependencies.h"

struct dependencies {
    GHashTable *files;  /* from a real path to its file_users */
    GHashTable *places; /* the set of those among them that clips name */
    GArray *elders;     /* for each job, an earlier one of its family, or itself */
};

typedef struct file_users {
    GArray *jobs; /* once the file is written they are one family, and one stands for all */
    bool written;
} file_users;

/* A job's inputs, and then its outputs; NULL past the last. */
static const char *file_of(const job *job, guint index)
{
    if (index < job->readings->len)
        return ((job_reading *)job->readings->pdata[index])->real_path;
    index -= job->readings->len;
    return index < job->writings->len ? ((job_writing *)job->writings->pdata[index])->real_path
                                      : NULL;
}

bool dependencies_builds_on(const job *job, const struct job *earlier)
{
    if (job_is_clip(job) || job_is_clip(earlier))
        return true;
    const char *path;
    for (guint i = 0; (path = file_of(job, i)) != NULL; i++) {
        for (guint j = 0; j < earlier->writings->len; j++) {
            if (g_strcmp0(path, ((job_writing *)earlier->writings->pdata[j])->real_path) == 0)
                return true;
        }
    }
    return false;
}

static void free_users(void *users)
{
    g_array_unref(((file_users *)users)->jobs);
    g_free(users);
}

dependencies *dependencies_new(void)
{
    dependencies *dependencies = g_new(struct dependencies, 1);
    dependencies->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_users);
    dependencies->places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    dependencies->elders = g_array_new(FALSE, FALSE, sizeof(int));
    return dependencies;
}

static int eldest(dependencies *dependencies, int job)
{
    int *elders = &g_array_index(dependencies->elders, int, 0);
    while (elders[job] != job)
        job = elders[job] = elders[elders[job]];
    return job;
}

static void join_users(dependencies *dependencies, const file_users *users, int job)
{
    for (guint i = 0; i < users->jobs->len; i++) {
        int a = eldest(dependencies, job),
            b = eldest(dependencies, g_array_index(users->jobs, int, i));
        g_array_index(dependencies->elders, int, MAX(a, b)) = MIN(a, b);
    }
}

static void add_user(dependencies *dependencies, const char *path, int job, bool writes)
{
    file_users *users = g_hash_table_lookup(dependencies->files, path);
    if (!users) {
        users = g_new0(file_users, 1);
        users->jobs = g_array_new(FALSE, FALSE, sizeof(int));
        g_hash_table_insert(dependencies->files, g_strdup(path), users);
    }
    users->written |= writes;
    if (users->written) {
        join_users(dependencies, users, job);
        g_array_set_size(users->jobs, 0);
    }
    g_array_append_val(users->jobs, job);
}

void dependencies_add(dependencies *dependencies, const job *job)
{
    int number = (int)dependencies->elders->len;
    g_array_append_val(dependencies->elders, number);
    const char *path;
    for (guint i = 0; (path = file_of(job, i)) != NULL; i++)
        add_user(dependencies, path, number, i >= job->readings->len);
    for (guint i = 0; i < job->places->len; i++) {
        add_user(dependencies, job->places->pdata[i], number, i >= job->clip.inputs->len);
        g_hash_table_add(dependencies->places, g_strdup(job->places->pdata[i]));
    }
}

/* Joins the users of a place to those of each file in it, if either is written. */
static void join_within(void *place, G_GNUC_UNUSED void *value, void *data)
{
    dependencies *dependencies = data;
    const file_users *outer = g_hash_table_lookup(dependencies->files, place);
    GHashTableIter files;
    void *path, *users;
    g_hash_table_iter_init(&files, dependencies->files);
    while (g_hash_table_iter_next(&files, &path, &users)) {
        const file_users *inner = users;
        if ((inner->written || outer->written) && place_holds(place, path)) {
            join_users(dependencies, inner, g_array_index(outer->jobs, int, 0));
            join_users(dependencies, outer, g_array_index(inner->jobs, int, 0));
        }
    }
}

GArray *dependencies_finish(dependencies *dependencies, int *family_count)
{
    g_hash_table_foreach(dependencies->places, join_within, dependencies);
    /* In place: a job's elder comes before it, and so already holds its family. */
    GArray *families = dependencies->elders;
    *family_count = 0;
    for (guint i = 0; i < families->len; i++) {
        int *entry = &g_array_index(families, int, i);
        *entry = *entry == (int)i ? (*family_count)++ : g_array_index(families, int, *entry);
    }
    g_hash_table_unref(dependencies->files);
    g_hash_table_unref(dependencies->places);
    g_free(dependencies);
    return families;
}
