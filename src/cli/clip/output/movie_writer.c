#include "cli/clip/output/movie_writer.h"

#include "cli/common/report.h"
#include "cli/common/threads.h"
#include "io/image/image.h"

#include <glib/gstdio.h>
#include <stdatomic.h>

static const ratio default_rate = {24, 1};

struct reel {
    const destination *destination;
    range frames;
    movie_encoder *encoder;
    GThreadPool *feeder; /* one thread, which alone uses the next three */
    bool *is_ready;
    int next;
    GError *error;
    atomic_bool failed, abandoned;
};

static bool feed(reel *reel, int frame, GError **error)
{
    g_autofree char *path = destination_path(reel->destination, NULL, frame);
    g_auto(fsy_image) image = {0};
    return io_read_image(path, &image, error) && movie_encoder_add(reel->encoder, &image, error);
}

static void take_ready_frame(void *is_ready, void *user)
{
    reel *self = user;
    *(bool *)is_ready = true;
    while (!self->failed && !self->abandoned && self->next <= self->frames.last &&
           self->is_ready[self->next - self->frames.first])
        self->failed = !feed(self, self->next++, &self->error);
}

reel *reel_new(const destination *destination, const clip *clip, const fsy_image *shape, ratio rate,
               GError **error)
{
    const track *frames = &clip->tracks[TRACK_FRAMES];
    const movie_format *source = footage_movie(frames->footage);
    movie_format format = {*shape, rate.numerator ? rate : default_rate, {1, 1}};
    movie_sound sound = {0};
    if (source) {
        format = (movie_format){*shape, source->rate, source->pixel_aspect};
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

    reel *self = g_new(reel, 1);
    *self = (reel){.destination = destination,
                   .frames = clip->wanted,
                   .encoder = encoder,
                   .feeder = threads_start(take_ready_frame, self, 1),
                   .is_ready = g_new0(bool, range_length(clip->wanted)),
                   .next = clip->wanted.first};
    return self;
}

void reel_add(void *reel, int frame)
{
    struct reel *self = reel;
    g_thread_pool_push(self->feeder, &self->is_ready[frame - self->frames.first], NULL);
}

bool reel_check(reel *reel, GError **error)
{
    if (!reel->failed)
        return true;
    g_propagate_error(error, g_error_copy(reel->error));
    return false;
}

bool reel_finish(reel *reel, GError **error)
{
    g_thread_pool_free(g_steal_pointer(&reel->feeder), FALSE, TRUE);
    if (!reel_check(reel, error))
        return false;
    if (reel->next <= reel->frames.last)
        return io_fail(error, "%s: frame %d was never made", reel->destination->movie, reel->next);
    if (!movie_encoder_finish(reel->encoder, error))
        return false;
    for (int frame = reel->frames.first; frame <= reel->frames.last; frame++) {
        g_autofree char *path = destination_path(reel->destination, NULL, frame);
        g_unlink(path);
    }
    return true;
}

void reel_free(reel *reel)
{
    if (!reel)
        return;
    reel->abandoned = true;
    if (reel->feeder)
        g_thread_pool_free(reel->feeder, TRUE, TRUE);
    movie_encoder_free(reel->encoder);
    g_clear_error(&reel->error);
    g_free(reel->is_ready);
    g_free(reel);
}
