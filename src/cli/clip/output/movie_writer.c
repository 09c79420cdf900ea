#include "cli/clip/output/movie_writer.h"

#include "cli/clip/input/reader.h"
#include "cli/common/cancel.h"
#include "cli/common/report.h"
#include "cli/common/threads.h"
#include "io/image/channels.h"
#include "io/image/image.h"

#include <stdatomic.h>

struct movie_writer {
    const destination *destination;
    range frames;
    fsy_image shape;
    movie_encoder *encoder;
    bool *is_expected;
    int first_unexpected;
    fsy_image *held; /* a frame's place is its number modulo the count */
    int held_count;

    GThreadPool *feeder; /* one thread, which alone changes the rest */
    bool *is_ready;
    GError *error;
    atomic_int next;
    atomic_bool failed, abandoned;
    GMutex lock; /* for `fed_one` alone */
    GCond fed_one;
};

static bool feed(movie_writer *self, int frame, GError **error)
{
    g_autofree char *path = destination_path(self->destination, NULL, frame);
    g_auto(fsy_image) image = self->held[frame % self->held_count];
    self->held[frame % self->held_count] = (fsy_image){0};
    return (image.pixels || io_read_image(path, &image, error)) &&
           movie_encoder_add(self->encoder, &image, error);
}

static void take_ready_frame(void *is_ready, void *user)
{
    movie_writer *self = user;
    *(bool *)is_ready = true;
    while (!self->failed && !self->abandoned && self->next <= self->frames.last &&
           self->is_ready[self->next - self->frames.first]) {
        self->failed = !feed(self, self->next, &self->error);
        g_mutex_lock(&self->lock);
        self->next++;
        g_cond_signal(&self->fed_one);
        g_mutex_unlock(&self->lock);
    }
}

movie_writer *movie_writer_new(const destination *destination, const clip_inputs *clip,
                               const fsy_image *shape, ratio rate, GError **error)
{
    const input *frames = &clip->inputs[INPUT_FRAMES];
    const movie_format *source = footage_movie(frames->footage);
    movie_format format = {*shape, inputs_rate(clip, rate), {1, 1}};
    movie_sound sound = {0};
    if (source) {
        format.pixel_aspect = source->pixel_aspect;
        sound = (movie_sound){frames->path, clip->wanted.given,
                              clip->wanted.first - footage_first(frames->footage),
                              range_length(clip->wanted)};
    }
    if (source && rate.numerator)
        report_note("%s keeps the rate of %s; -fps is for frames in files", destination->movie,
                    frames->path);
    movie_encoder *encoder =
        movie_encoder_new(destination->movie, destination->folder, &format, &sound, error);
    if (!encoder)
        return NULL;
    if (movie_encoder_caveat(encoder))
        report_note("%s: %s", destination->movie, movie_encoder_caveat(encoder));

    movie_writer *self = g_new(movie_writer, 1);
    int held_count = frames_at_once(shape->width, shape->height) + 2;
    *self = (movie_writer){.destination = destination,
                           .frames = clip->wanted,
                           .shape = *shape,
                           .encoder = encoder,
                           .is_expected = g_new0(bool, range_length(clip->wanted)),
                           .first_unexpected = clip->wanted.first,
                           .held = g_new0(fsy_image, held_count),
                           .held_count = held_count,
                           .feeder = threads_start(take_ready_frame, self, 1),
                           .is_ready = g_new0(bool, range_length(clip->wanted)),
                           .next = clip->wanted.first};
    g_mutex_init(&self->lock);
    g_cond_init(&self->fed_one);
    return self;
}

bool movie_writer_expect(movie_writer *movie_writer, int frame)
{
    range frames = movie_writer->frames;
    movie_writer->is_expected[frame - frames.first] = true;
    while (movie_writer->first_unexpected <= frames.last &&
           movie_writer->is_expected[movie_writer->first_unexpected - frames.first])
        movie_writer->first_unexpected++;
    return frame < movie_writer->first_unexpected;
}

bool movie_writer_has_room(movie_writer *movie_writer, int frame)
{
    return frame - movie_writer->next < movie_writer->held_count;
}

bool movie_writer_wait_for_room(movie_writer *movie_writer, int frame, GError **error)
{
    g_mutex_lock(&movie_writer->lock);
    while (!movie_writer->failed && !cancel_requested() &&
           !movie_writer_has_room(movie_writer, frame))
        cancel_wait(&movie_writer->fed_one, &movie_writer->lock);
    g_mutex_unlock(&movie_writer->lock);
    return cancel_check(error) && movie_writer_check(movie_writer, error);
}

bool movie_writer_add(movie_writer *self, int frame, const fsy_image *image, GError **error)
{
    if (image && !io_convert(image, self->shape.channels, self->shape.depth,
                             &self->held[frame % self->held_count], error))
        return false;
    g_thread_pool_push(self->feeder, &self->is_ready[frame - self->frames.first], NULL);
    return true;
}

bool movie_writer_check(movie_writer *movie_writer, GError **error)
{
    if (!movie_writer->failed)
        return true;
    g_propagate_error(error, g_error_copy(movie_writer->error));
    return false;
}

bool movie_writer_finish(movie_writer *movie_writer, GError **error)
{
    g_thread_pool_free(g_steal_pointer(&movie_writer->feeder), FALSE, TRUE);
    if (!movie_writer_check(movie_writer, error))
        return false;
    if (movie_writer->next <= movie_writer->frames.last)
        return io_fail(error, "%s: frame %d was never made", movie_writer->destination->movie,
                       movie_writer->next);
    return movie_encoder_finish(movie_writer->encoder, error);
}

void movie_writer_free(movie_writer *movie_writer)
{
    if (!movie_writer)
        return;
    movie_writer->abandoned = true;
    if (movie_writer->feeder)
        g_thread_pool_free(movie_writer->feeder, TRUE, TRUE);
    movie_encoder_free(movie_writer->encoder);
    g_clear_error(&movie_writer->error);
    for (int i = 0; i < movie_writer->held_count; i++)
        fsy_image_free(&movie_writer->held[i]);
    g_mutex_clear(&movie_writer->lock);
    g_cond_clear(&movie_writer->fed_one);
    g_free(movie_writer->held);
    g_free(movie_writer->is_expected);
    g_free(movie_writer->is_ready);
    g_free(movie_writer);
}
