#include "cli/jobs/decoding.h"

#include "cli/common/cancel.h"
#include "cli/common/profile.h"
#include "cli/common/threads.h"
#include "io/base/path.h"
#include "io/image/channels.h"

struct decoding {
    char *path;
    job_channels channels;
    io_float_choice floats;
    io_light light;
    uint64_t id;
    fsy_image image;
    io_tags tags;
    GBytes *pixels;
    GError *error;
    bool done;
};

struct decoder {
    GThreadPool *pool;
    GHashTable *latest, *previous; /* from channels and a file's identity to a decoding */
    uint64_t started;
};

static GMutex lock;
static GCond finished;

static void free_image(void *image)
{
    fsy_image_free(image);
    g_free(image);
}

GBytes *share_pixels(const fsy_image *image)
{
    return g_bytes_new_with_free_func(image->pixels, fsy_image_bytes(image), free_image,
                                      g_memdup2(image, sizeof *image));
}

static void clear(void *data)
{
    decoding *decoding = data;
    g_free(decoding->path);
    g_clear_pointer(&decoding->pixels, g_bytes_unref);
    io_tags_clear(&decoding->tags);
    g_clear_error(&decoding->error);
}

void decoding_release(decoding *decoding)
{
    g_atomic_rc_box_release_full(decoding, clear);
}

static void release_value(void *decoding)
{
    decoding_release(decoding);
}

static void decode(void *data, G_GNUC_UNUSED void *unused)
{
    decoding *decoding = data;
    fsy_image *image = &decoding->image;
    gint64 start = g_get_monotonic_time();
    if (cancel_check(&decoding->error) &&
        io_read_tagged(decoding->path, image, &decoding->tags, &decoding->error) &&
        io_interpret_light(image, &decoding->tags, decoding->floats, &decoding->light,
                           &decoding->error) &&
        decoding->channels == JOB_USED_CHANNELS && decoding->light.is_picture)
        io_set_channels(image, io_used_channels(image), &decoding->error);
    decoding->pixels = share_pixels(image);
    profile_add(PROFILE_DECODE, start, image);
    g_mutex_lock(&lock);
    decoding->done = true;
    g_cond_broadcast(&finished);
    g_mutex_unlock(&lock);
    decoding_release(decoding);
}

decoder *decoder_new(int threads)
{
    decoder *decoder = g_new0(struct decoder, 1);
    decoder->pool = threads_start(decode, NULL, threads);
    decoder->latest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_value);
    decoder->previous = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_value);
    return decoder;
}

void decoder_free(decoder *decoder)
{
    /* A read from a silent pipe must not hold up a cancelled program. */
    g_thread_pool_free(decoder->pool, FALSE, !cancel_requested());
    g_hash_table_unref(decoder->latest);
    g_hash_table_unref(decoder->previous);
    g_free(decoder);
}

void decoder_next_job(decoder *decoder)
{
    GHashTable *emptied = decoder->previous;
    g_hash_table_remove_all(emptied);
    decoder->previous = decoder->latest;
    decoder->latest = emptied;
}

decoding *decoder_start(decoder *decoder, const char *path, job_channels channels,
                        io_float_choice floats)
{
    g_autofree char *file = path_identity(path);
    char *identity =
        g_strdup_printf("%d %d %d %s", (int)channels, (int)floats.floats, (int)floats.alpha, file);
    decoding *found = g_hash_table_lookup(decoder->latest, identity);
    if (!found)
        found = g_hash_table_lookup(decoder->previous, identity);
    if (found) {
        g_atomic_rc_box_acquire(found);
    } else {
        found = g_atomic_rc_box_new0(decoding);
        *found = (decoding){.path = g_strdup(path),
                            .channels = channels,
                            .floats = floats,
                            .id = ++decoder->started};
        g_thread_pool_push(decoder->pool, g_atomic_rc_box_acquire(found), NULL);
    }
    g_hash_table_insert(decoder->latest, identity, g_atomic_rc_box_acquire(found));
    return found;
}

bool decoding_finish(decoding *decoding, job_input *input, GError **error)
{
    g_mutex_lock(&lock);
    while (!decoding->done && !cancel_requested())
        cancel_wait(&finished, &lock);
    g_mutex_unlock(&lock);
    if (!cancel_check(error))
        return false;
    if (decoding->error) {
        g_propagate_error(error, g_error_copy(decoding->error));
        return false;
    }
    input->image = decoding->image;
    input->tags = io_tags_copy(&decoding->tags);
    input->tags.notes = g_steal_pointer(&decoding->tags.notes); /* for the first job alone */
    input->light = decoding->light;
    input->id = decoding->id;
    input->owner = g_bytes_ref(decoding->pixels);
    return true;
}
