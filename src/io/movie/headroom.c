#include "io/movie/headroom.h"

#include "io/image/format.h"

#include <stdlib.h>

struct headroom {
    const movie_original *source;
    GMutex lock;
    movie_decoder *decoder;
    int position;      /* of the frame that it gives next, counted from the source's first */
    GHashTable *early; /* the planes of frames that were decoded on the way to a later one */
};

headroom *headroom_new(const movie_original *source)
{
    headroom *self = g_new(headroom, 1);
    *self = (headroom){source, .position = -source->first_frame,
                       .early = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    g_mutex_init(&self->lock);
    return self;
}

void headroom_free(headroom *headroom)
{
    if (!headroom)
        return;
    movie_decoder_free(headroom->decoder);
    g_hash_table_unref(headroom->early);
    g_mutex_clear(&headroom->lock);
    g_free(headroom);
}

/* For g_free(). */
static void *take_planes(headroom *self, int index, GError **error)
{
    const movie_original *source = self->source;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    if (!self->decoder && !(self->decoder = movie_decoder_new(source->path, source->format, error)))
        return NULL;
    for (; self->position <= index; self->position++) {
        g_autofree void *planes = g_try_malloc(movie_stored_bytes(source->format));
        if (!planes || !movie_decoder_read(self->decoder, planes))
            break;
        if (self->position >= 0)
            g_hash_table_insert(self->early, GINT_TO_POINTER(self->position),
                                g_steal_pointer(&planes));
    }
    void *planes = NULL;
    if (!g_hash_table_steal_extended(self->early, GINT_TO_POINTER(index), NULL, &planes))
        (void)io_fail(error, "%s: frame %d could not be decoded again", source->path,
                      source->first_frame + index);
    return planes;
}

/* From 0 to 65535. */
static inline int sample_at(const fsy_image *image, size_t at)
{
    return image->depth == FSY_U8 ? ((const uint8_t *)image->pixels)[at] * 257
                                  : ((const uint16_t *)image->pixels)[at];
}

/* Converts a sample with headroom to that scale. The result may lie outside it. */
static inline int stretched(int sample)
{
    return 2 * sample - (UINT16_MAX + 1) / 2;
}

/* Returns whether any sample was restored. `slack` is the largest difference that rounding
 * explains. */
static bool merge(const fsy_image *frame, const fsy_image *footage, int slack, fsy_image *wide)
{
    size_t step = (size_t)frame->channels, count = io_sample_count(frame);
    const uint16_t *own = footage->pixels;
    uint16_t *merged = wide->pixels;
    bool is_restored = false;
    for (size_t at = 0; at < count; at += step, own += footage->channels) {
        bool is_same = true;
        if (step == 4) /* restore nothing under a fully transparent pixel */
            is_same = (merged[at + 3] = (uint16_t)sample_at(frame, at + 3)) > 0;
        for (size_t c = 0; c < 3; c++)
            is_same &=
                abs(CLAMP(stretched(own[c]), 0, UINT16_MAX) - sample_at(frame, at + c)) <= slack;
        for (size_t c = 0; c < 3; c++) {
            int value = stretched(own[c]);
            bool was_clipped = is_same && (value < -slack || value > UINT16_MAX + slack);
            merged[at + c] =
                was_clipped ? own[c] : (uint16_t)((sample_at(frame, at + c) + 32768) / 2);
            is_restored |= was_clipped;
        }
    }
    return is_restored;
}

bool headroom_restore(headroom *headroom, int index, const fsy_image *frame, fsy_image *wide,
                      GError **error)
{
    enum { DEEP_SLACK = 3, SLACK = 257 / 2 + DEEP_SLACK };
    const movie_format *format = headroom->source->format;
    plane_layout layout = format->storage.layout;
    layout.has_headroom = true;
    *wide = (fsy_image){0};
    g_autofree void *planes = take_planes(headroom, index, error);
    g_auto(fsy_image) footage = {0};
    if (!planes ||
        !io_alloc_image(&footage, frame->width, frame->height, format->shape.channels, FSY_U16,
                        error) ||
        !io_alloc_image(wide, frame->width, frame->height, frame->channels, FSY_U16, error))
        return false;
    planes_unpack(&layout, planes, &footage);
    if (!merge(frame, &footage, format->shape.depth == FSY_U8 ? SLACK : DEEP_SLACK, wide))
        fsy_image_free(wide);
    return true;
}
