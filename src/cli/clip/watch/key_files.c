#include "cli/clip/watch/key_files.h"

#include "cli/common/cancel.h"
#include "io/base/path.h"

#include <string.h>

#define LOOK_MICROSECONDS 100000
#define LOOKS_AT_REST 2 /* a program may save in several steps */

/* Each table maps paths to the identities of their files. */
struct key_files {
    const GArray *sources;
    GHashTable *added;   /* just a set */
    GHashTable *current; /* at the end of the last wait */
    GHashTable *earlier; /* at the end of the one before */
    gint64 looked_at;
    bool has_changed; /* even if it has changed back */
};

static GHashTable *new_table(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static void enter(GHashTable *table, const char *path)
{
    g_hash_table_insert(table, g_strdup(path), path_identity(path));
}

static void enter_source(GHashTable *table, const key_source *source)
{
    g_autoptr(sequence) listed = sequence_new();
    g_autoptr(GError) error = NULL;
    if (source->frame != NO_FRAME)
        enter(table, source->path);
    else if (!sequence_add_all(listed, source->path, SEQUENCE_OF_IMAGES, &error))
        g_hash_table_insert(table, g_strdup(error->message), g_strdup(""));
    for (guint i = 0; i < listed->files->len; i++)
        enter(table, g_array_index(listed->files, numbered_file, i).path);
}

static GHashTable *look(key_files *files)
{
    GHashTable *table = new_table();
    for (guint i = 0; i < files->sources->len; i++)
        enter_source(table, &g_array_index(files->sources, key_source, i));
    g_autofree const char **added =
        (const char **)g_hash_table_get_keys_as_array(files->added, NULL);
    for (const char **path = added; *path; path++)
        enter(table, *path);
    files->looked_at = g_get_monotonic_time();
    return table;
}

static gboolean differs_in(void *path, void *identity, void *other)
{
    return g_strcmp0(identity, g_hash_table_lookup(other, path)) != 0;
}

static bool differ(GHashTable *a, GHashTable *b)
{
    return g_hash_table_size(a) != g_hash_table_size(b) || g_hash_table_find(a, differs_in, b);
}

key_files *key_files_new(const clip_request *request)
{
    key_files *self = g_new(key_files, 1);
    *self = (key_files){request->key_sources, new_table(), .earlier = new_table()};
    self->current = look(self);
    return self;
}

void key_files_free(key_files *files)
{
    g_hash_table_unref(files->added);
    g_hash_table_unref(files->current);
    g_hash_table_unref(files->earlier);
    g_free(files);
}

void key_files_add(key_files *files, const char *path)
{
    if (g_hash_table_contains(files->current, path))
        return;
    g_hash_table_insert(files->added, g_strdup(path), NULL);
    enter(files->current, path);
}

bool key_files_changed(key_files *files)
{
    if (g_get_monotonic_time() - files->looked_at < LOOK_MICROSECONDS)
        return false;
    g_autoptr(GHashTable) now = look(files);
    return files->has_changed = differ(now, files->current);
}

bool key_files_wait(key_files *files)
{
    GHashTable *last = look(files);
    bool has_changed = files->has_changed || differ(last, files->current);
    files->has_changed = false;
    for (int at_rest = 0; !cancel_requested() && (!has_changed || at_rest < LOOKS_AT_REST);) {
        g_usleep(LOOK_MICROSECONDS);
        g_autoptr(GHashTable) before = last;
        last = look(files);
        at_rest = differ(last, before) ? 0 : at_rest + 1;
        has_changed |= at_rest == 0;
    }
    g_hash_table_unref(files->earlier);
    files->earlier = files->current;
    files->current = last;
    return !cancel_requested();
}

bool key_files_is_fresh(const key_files *files, const char *path)
{
    return differs_in((void *)path, g_hash_table_lookup(files->current, path), files->earlier);
}

static gboolean is_named(void *path, G_GNUC_UNUSED void *identity, void *text)
{
    return strstr(text, path) != NULL;
}

bool key_files_are_named_in(const key_files *files, const char *text)
{
    return g_hash_table_find(files->current, is_named, (void *)text) != NULL;
}
