#include "io/movie/animation.h"

#include "io/image/format.h"
#include "io/image/formats/webp_animation.h"
#include "io/movie/timing.h"

#include <glib/gstdio.h>
#include <math.h>

#define SIGNATURE_BYTES 12
#define FASTEST_EVEN_RATE 60     /* above this, the shortest frame does not set the rate */
#define UNTIMED_MILLISECONDS 100 /* for which browsers show a frame that has no duration */

struct animation {
    webp_animation *file;
    fsy_image shape;
    double *places; /* each stored frame's first output frame; then the total */
    int count, decoded, position;
    bool is_damaged;
};

bool animation_is_webp(const char *path)
{
    uint8_t start[SIGNATURE_BYTES];
    FILE *file = g_fopen(path, "rb");
    if (!file)
        return false;
    size_t size = fread(start, 1, sizeof start, file);
    (void)fclose(file);
    return io_webp.recognises(start, size);
}

/* A duration is a whole number of milliseconds, so 24 frames a second are stored as 41 or 42. */
static ratio rate_of(int milliseconds)
{
    static const int usual[] = {24, 25, 30, 50, 60};
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++)
        if (fabs(1000.0 / usual[i] - milliseconds) < 1)
            return (ratio){usual[i], 1};
    int whole = (int)lround(1000.0 / milliseconds);
    return fabs(1000.0 - whole * milliseconds) < whole ? (ratio){whole, 1}
                                                       : (ratio){1000, milliseconds};
}

/* Encoders merge equal frames into one that lasts longer, so the shortest duration gives the frame
 * rate. */
static void place_frames(animation *self, movie_format *format)
{
    g_autoptr(GArray) list = webp_animation_durations(self->file);
    int *durations = (int *)(void *)list->data, shortest = INT_MAX;
    self->count = (int)list->len;
    for (int i = 0; i < self->count; i++) {
        durations[i] = durations[i] > 0 ? durations[i] : UNTIMED_MILLISECONDS;
        shortest = MIN(shortest, durations[i]);
    }
    format->rate = rate_of(shortest);
    bool is_even = ratio_value(format->rate) <= FASTEST_EVEN_RATE;
    g_autofree double *times = g_new0(double, self->count + 1);
    self->places = g_new0(double, self->count + 1);
    for (int i = 0; i < self->count; i++) {
        double periods = round((double)durations[i] / shortest);
        is_even &= fabs(durations[i] - periods * shortest) <= periods;
        times[i + 1] = times[i] + durations[i] / 1000.0;
        self->places[i + 1] = self->places[i] + periods;
    }
    if (is_even)
        return;
    timing_choose_rate(format, times, self->count + 1, 0.001);
    timing_place(times, self->count + 1, format->rate, format->storage.most_early, self->places);
}

animation *animation_open(const char *path, movie_format *format, GError **error)
{
    webp_animation *file = webp_animation_open(path, error);
    if (!file)
        return NULL;
    if (!format->shape.width)
        format->shape = webp_animation_shape(file);
    animation *self = g_new(animation, 1);
    *self = (animation){file, format->shape};
    place_frames(self, format);
    return self;
}

void animation_free(animation *animation)
{
    if (!animation)
        return;
    webp_animation_free(animation->file);
    g_free(animation->places);
    g_free(animation);
}

bool animation_read(animation *animation, void *pixels)
{
    for (; animation->places[animation->decoded] <= animation->position; animation->decoded++) {
        if (animation->decoded == animation->count)
            return false;
        animation->is_damaged = !webp_animation_advance(animation->file);
        if (animation->is_damaged)
            return false;
    }
    animation->shape.pixels = pixels;
    webp_animation_get(animation->file, &animation->shape);
    animation->position++;
    return true;
}

bool animation_finish(const animation *animation, GError **error)
{
    return !animation->is_damaged ||
           io_fail(error, "bad WebP: it is damaged after %d frames; -range takes fewer",
                   animation->position);
}
