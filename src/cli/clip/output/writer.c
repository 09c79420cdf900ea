#include "cli/clip/output/writer.h"

#include "cli/common/phrases.h"
#include "cli/common/profile.h"
#include "cli/common/tag_notes.h"
#include "cli/common/threads.h"
#include "io/image/channels.h"
#include "io/image/fit_colour.h"
#include "io/image/image.h"

struct writer {
    writer_setup setup;
    GThreadPool *workers;
    GMutex lock;
    GCond finished_one;
    int held;
    GError *error; /* the first */
};

static bool apply_matte(fsy_image *image, const fsy_image *matte, bool is_premultiplied,
                        GError **error)
{
    g_auto(fsy_image) cover = {0};
    if (!io_check(fsy_read_mask(matte, &cover), error))
        return false;
    size_t channels = (size_t)image->channels;
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        float share = fsy_image_get(&cover, i);
        /* What is cut away must not stay in the file under a clear pixel. */
        share = share < FSY_LEAST_COVER ? 0 : share;
        for (size_t c = is_premultiplied || share == 0 ? 0 : channels - 1; c < channels; c++)
            fsy_image_set(image, i * channels + c, fsy_image_get(image, i * channels + c) * share);
    }
    return true;
}

static bool save(const writer_setup *setup, outgoing *frame, GError **error)
{
    gint64 start = g_get_monotonic_time();
    if ((setup->channels && !io_set_channels(&frame->image, setup->channels, error)) ||
        (frame->matte.pixels && !apply_matte(&frame->image, &frame->matte,
                                             setup->light.bits & FSY_LIGHT_PREMULTIPLIED, error)))
        return false;
    if (setup->tags.clip && !result_tags_get(&setup->tags, frame->frame, &frame->tags, error))
        return false;
    const char *loss;
    io_light light = setup->light;
    light.has_fixed_alpha = setup->is_for_painting;
    io_colour_target target = {setup->format, setup->floats, setup->is_for_painting};
    g_autofree char *conversion = NULL;
    if (!io_fit_colour(&frame->image, &light, target, &frame->tags, &conversion, error) ||
        !io_fit_light(&frame->image, light, setup->format, setup->floats, &frame->tags, &loss,
                      error))
        return false;
    if (conversion && !setup->feeds_movie)
        note_once("%s: %s", setup->name, conversion);
    if (loss)
        note_once("%s: %s", setup->name, loss);
    g_autofree char *tag_loss =
        setup->feeds_movie ? NULL
                           : say_tag_loss(setup->name, setup->format, &frame->image, &frame->tags);
    if (tag_loss)
        note_once("%s", tag_loss);
    if (!frame->path)
        return true;
    g_autoptr(GBytes) file = io_encode_tagged(setup->format, &frame->image, &frame->tags, error);
    if (!file)
        return io_prefix_error(error, frame->path);
    bool saved =
        overwrite_write_frame(setup->rule, frame->path, setup->format, g_steal_pointer(&file),
                              frame->fingerprint, setup->feeds_movie, error);
    profile_add(PROFILE_ENCODE, start, &frame->image);
    return saved;
}

static void work(void *item, void *user)
{
    writer *self = user;
    outgoing *frame = item;
    g_autoptr(GError) error = NULL;
    if (save(&self->setup, frame, &error) && self->setup.written)
        self->setup.written(self->setup.user, frame, &error);
    g_free(frame->path);
    fsy_image_free(&frame->image);
    fsy_image_free(&frame->matte);
    io_tags_clear(&frame->tags);
    g_free(frame);

    g_mutex_lock(&self->lock);
    if (!self->error)
        self->error = g_steal_pointer(&error);
    self->held--;
    g_cond_signal(&self->finished_one);
    g_mutex_unlock(&self->lock);
}

writer *writer_new(const writer_setup *setup)
{
    writer *self = g_new0(writer, 1);
    self->setup = *setup;
    g_mutex_init(&self->lock);
    g_cond_init(&self->finished_one);
    self->workers = threads_start(work, self, setup->threads);
    return self;
}

void writer_free(writer *writer)
{
    if (!writer)
        return;
    g_thread_pool_free(writer->workers, FALSE, TRUE);
    g_clear_error(&writer->error);
    g_mutex_clear(&writer->lock);
    g_cond_clear(&writer->finished_one);
    g_free(writer);
}

static bool wait_until_holding(writer *writer, int most, GError **error)
{
    g_mutex_lock(&writer->lock);
    while (writer->held > most)
        g_cond_wait(&writer->finished_one, &writer->lock);
    const GError *failure = writer->error; /* once set, it stays */
    g_mutex_unlock(&writer->lock);
    if (failure)
        g_propagate_error(error, g_error_copy(failure));
    return !failure;
}

static bool copy(const fsy_image *image, fsy_image *copied, GError **error)
{
    return !image->pixels || io_convert(image, image->channels, image->depth, copied, error);
}

bool writer_put(writer *writer, const outgoing *frame, GError **error)
{
    outgoing held = *frame;
    held.matte = (fsy_image){0};
    if (!wait_until_holding(writer, writer->setup.threads, error) ||
        !copy(&frame->matte, &held.matte, error)) {
        fsy_image_free(&held.image);
        return false;
    }
    held.tags = io_tags_copy(&frame->tags);
    held.path = g_strdup(frame->path);
    g_mutex_lock(&writer->lock);
    writer->held++;
    g_mutex_unlock(&writer->lock);
    g_thread_pool_push(writer->workers, g_memdup2(&held, sizeof held), NULL);
    return true;
}

bool writer_put_copy(writer *writer, const outgoing *frame, GError **error)
{
    outgoing copied = *frame;
    copied.image = (fsy_image){0};
    return copy(&frame->image, &copied.image, error) && writer_put(writer, &copied, error);
}

bool writer_flush(writer *writer, GError **error)
{
    return wait_until_holding(writer, 0, error);
}
