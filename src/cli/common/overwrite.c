#include "cli/common/overwrite.h"

#include "cli/common/phrases.h"
#include "cli/common/threads.h"
#include "io/base/file.h"
#include "io/base/path.h"
#include "io/base/system.h"
#include "io/frames/mark.h"
#include "io/image/fingerprint.h"
#include "io/image/image.h"

#define MOST_THREADS 8 /* each holds a file, and the disk soon sets the pace */

typedef struct old_frame {
    char *path, *key;
    const io_format *format;
    uint64_t version; /* of the file that `origin` is about */
    frame_origin origin;
} old_frame;

struct overwrite_rule {
    overwrite_job job;
    bool is_lifted;
    GHashTable *inputs;  /* from system_file_key() to the path as it was given */
    GPtrArray *frames;   /* of old_frame, in the order of their adding */
    GHashTable *by_path; /* the same */
};

static void free_frame(void *data)
{
    old_frame *frame = data;
    g_free(frame->path);
    g_free(frame->key);
    g_free(frame);
}

overwrite_rule *overwrite_rule_new(overwrite_job job, bool is_lifted)
{
    overwrite_rule *self = g_atomic_rc_box_new(overwrite_rule);
    *self = (overwrite_rule){
        job, is_lifted, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        g_ptr_array_new_with_free_func(free_frame), g_hash_table_new(g_str_hash, g_str_equal)};
    return self;
}

overwrite_rule *overwrite_rule_share(overwrite_rule *rule)
{
    return g_atomic_rc_box_acquire(rule);
}

static void clear_rule(void *data)
{
    overwrite_rule *self = data;
    g_hash_table_unref(self->inputs);
    g_hash_table_unref(self->by_path);
    g_ptr_array_unref(self->frames);
}

void overwrite_rule_free(overwrite_rule *rule)
{
    if (rule)
        g_atomic_rc_box_release_full(rule, clear_rule);
}

/* Inputs */

void overwrite_add_input(overwrite_rule *rule, const char *path)
{
    char *file = path_split_layer(path, NULL), *key = system_file_key(file);
    if (key)
        g_hash_table_insert(rule->inputs, key, file);
    else
        g_free(file);
}

bool overwrite_check_output(const overwrite_rule *rule, const char *path, GError **error)
{
    /* "new/../a.png" leads to a file only once its folder has been made. */
    g_autofree char *real = path_resolve(path), *key = system_file_key(real);
    const char *input = key ? g_hash_table_lookup(rule->inputs, key) : NULL;
    bool is_picture = rule->job == OVERWRITE_FOR_PICTURE;
    if (!input || (is_picture && rule->is_lifted))
        return true;
    if (g_file_test(real, G_FILE_TEST_IS_DIR))
        return io_fail(error, "%s is a folder of inputs; put the results in another", path);
    bool is_alias = !g_str_equal(input, path);
    return !g_file_test(real, G_FILE_TEST_IS_REGULAR) ||
           io_fail(error, "%s is an input%s%s, which a result would replace; use another name%s",
                   path, is_alias ? ", given as " : "", is_alias ? input : "",
                   is_picture ? ", or add -overwrite" : "");
}

/* Frames */

static bool refuse_frames(const char *path, int others, GError **error)
{
    if (others == 0)
        return io_fail(error,
                       "%s exists, and is not as fragsynth wrote it, so it may be painted; move "
                       "it away, use another output, or add -overwrite to replace it",
                       path);
    return io_fail(error,
                   "%s and %s are not as fragsynth wrote them, so they may be painted; move them "
                   "away, use another output, or add -overwrite to replace them",
                   path, say_count(others, "other file").text);
}

void overwrite_add_frame(overwrite_rule *rule, const char *path, const io_format *format,
                         const char *key)
{
    if (rule->is_lifted || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return;
    old_frame *frame = g_new(old_frame, 1);
    *frame = (old_frame){g_strdup(path), g_strdup(key), format};
    g_ptr_array_add(rule->frames, frame);
    g_hash_table_insert(rule->by_path, frame->path, frame);
}

static bool shows(const char *path, const fsy_image *picture)
{
    g_auto(fsy_image) old = {0};
    return io_read_image(path, &old, NULL) && fingerprint_image(&old) == fingerprint_image(picture);
}

static void examine(void *item, G_GNUC_UNUSED void *user)
{
    old_frame *frame = item;
    frame->version = fingerprint_version(frame->path);
    frame->origin = mark_find_origin(frame->path, frame->format);
    g_auto(fsy_image) key = {0};
    if (frame->origin >= FRAME_UNKNOWN && frame->key && io_read_image(frame->key, &key, NULL) &&
        shows(frame->path, &key))
        frame->origin = FRAME_ABSENT; /* as good as */
}

bool overwrite_check_frames(overwrite_rule *rule, GError **error)
{
    guint count = rule->frames->len;
    if (count == 0)
        return true;
    old_frame **frames = (old_frame **)rule->frames->pdata;
    GThreadPool *pool =
        threads_start(examine, NULL, (int)MIN(g_get_num_processors(), MOST_THREADS));
    for (guint i = 0; i < count; i++)
        g_thread_pool_push(pool, frames[i], NULL);
    g_thread_pool_free(pool, FALSE, TRUE);

    /* Beside frames with marks, one without is not the work of a release that made none. */
    g_autoptr(GHashTable) marked_formats = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < count; i++)
        if (frames[i]->origin == FRAME_OURS)
            g_hash_table_add(marked_formats, (void *)frames[i]->format);
    const char *first = NULL;
    int others = -1;
    for (guint i = 0; i < count; i++) {
        if (frames[i]->origin == FRAME_FOREIGN ||
            (frames[i]->origin == FRAME_UNKNOWN &&
             g_hash_table_contains(marked_formats, frames[i]->format))) {
            first = first ? first : frames[i]->path;
            others++;
        }
    }
    return !first || refuse_frames(first, others, error);
}

/* By their pixels, since the tags that are carried may differ between releases. */
static bool holds_picture(const char *path, GBytes *file)
{
    g_auto(fsy_image) fresh = {0};
    return io_decode_image(g_bytes_get_data(file, NULL), g_bytes_get_size(file), &fresh, NULL) &&
           shows(path, &fresh);
}

static bool may_replace(const overwrite_rule *rule, const char *path, const io_format *format,
                        GBytes *file)
{
    const old_frame *seen = g_hash_table_lookup(rule->by_path, path);
    frame_origin origin = seen && seen->version == fingerprint_version(path)
                              ? seen->origin
                              : mark_find_origin(path, format);
    return origin < FRAME_UNKNOWN || (origin == FRAME_UNKNOWN && holds_picture(path, file));
}

bool overwrite_write_frame(const overwrite_rule *rule, const char *path, const io_format *format,
                           GBytes *file, uint64_t fingerprint, bool is_private, GError **error)
{
    g_autoptr(GBytes) owned = file;
    bool is_free = rule->is_lifted || !g_file_test(path, G_FILE_TEST_IS_REGULAR);
    if (rule->job != OVERWRITE_FOR_PAINTING)
        return (is_free || may_replace(rule, path, format, file) ||
                refuse_frames(path, 0, error)) &&
               mark_write_frame(path, format, g_steal_pointer(&owned), fingerprint, is_private,
                                error);
    if (!overwrite_check_output(rule, path, error))
        return false;
    return is_free
               ? io_write_file(path, g_bytes_get_data(file, NULL), g_bytes_get_size(file), error)
               : holds_picture(path, file) || refuse_frames(path, 0, error);
}
