/* Chroma upsampling and subsampling by two, along one axis. Subsampling undoes upsampling exactly,
 * so colours do not blur when a movie is read and written again.
 *
 * A sample that is sited between two pixels is their mean, and is upsampled along the gradient
 * between its neighbours. One that is sited on a pixel is interpolated linearly, and is subsampled
 * with the 5/3 filter of JPEG 2000. */
#ifndef IO_MOVIE_CHROMA_H
#define IO_MOVIE_CHROMA_H

#include <glib.h>

/* Where a sample of halved chroma lies: between its two pixels, on the left or upper one, or on the
 * other. */
typedef enum chroma_site { SITE_CENTRE, SITE_FIRST, SITE_SECOND } chroma_site;

#define CHROMA_REACH 2 /* pixels to each side of a sample that lies on one */
#define CHROMA_TAPS (2 * CHROMA_REACH + 1)

static const float chroma_weights[CHROMA_TAPS] = {-0.125f, 0.25f, 0.75f, 0.25f, -0.125f};

/* With an odd length the last sample has only one pixel, so it cannot be sited on the second. */
static inline chroma_site chroma_site_within(chroma_site site, int length)
{
    return site == SITE_SECOND && length % 2 ? SITE_CENTRE : site;
}

/* Pixels outside are those inside, mirrored about the first or the last. */
static inline int chroma_mirror(int pixel, int length)
{
    while (length > 1 && (pixel < 0 || pixel >= length))
        pixel = pixel < 0 ? -pixel : 2 * (length - 1) - pixel;
    return length > 1 ? pixel : 0;
}

/* A pixel has its own sample, plus `slope` times the step from the sample `from` to `to`. */
typedef struct chroma_blend {
    float slope;
    int from, to;
} chroma_blend;

static inline chroma_blend chroma_blend_at(chroma_site site, int pixel, int length)
{
    int own = pixel / 2, before = MAX(own - 1, 0), after = MIN(own + 1, (length - 1) / 2);
    if (site == SITE_CENTRE)
        return (chroma_blend){(pixel ^ 1) == length ? 0
                              : pixel % 2           ? 0.125f
                                                    : -0.125f,
                              before, after};
    if (pixel % 2 == (site == SITE_SECOND))
        return (chroma_blend){0, own, own};
    return (chroma_blend){0.5f, own, site == SITE_FIRST ? after : before};
}

/* Upsamples a row as chroma_blend_at() says. `narrow` needs one spare element at each end, and
 * `wide` one at its end. */
static inline void chroma_spread_row(chroma_site site, float *restrict narrow, int width,
                                     float *restrict wide)
{
    int count = (width + 1) / 2;
    narrow[-1] = narrow[0];
    narrow[count] = narrow[count - 1];
    for (int x = 0; site == SITE_CENTRE && x < count; x++) {
        float change = 0.125f * (narrow[x + 1] - narrow[x - 1]);
        wide[2 * x] = narrow[x] - change;
        wide[2 * x + 1] = narrow[x] + change;
    }
    for (int x = 0; site == SITE_FIRST && x < count; x++) {
        wide[2 * x] = narrow[x];
        wide[2 * x + 1] = 0.5f * (narrow[x] + narrow[x + 1]);
    }
    for (int x = 0; site == SITE_SECOND && x < count; x++) {
        wide[2 * x] = 0.5f * (narrow[x - 1] + narrow[x]);
        wide[2 * x + 1] = narrow[x];
    }
    if (width % 2)
        wide[width - 1] = narrow[count - 1];
}

/* `wide` needs room for CHROMA_REACH more at each end. */
static inline void chroma_halve_row(chroma_site site, float *restrict wide, int width,
                                    float *restrict narrow)
{
    int count = (width + 1) / 2;
    if (site == SITE_CENTRE) {
        wide[width] = wide[width - 1];
        for (int x = 0; x < count; x++)
            narrow[x] = 0.5f * (wide[2 * x] + wide[2 * x + 1]);
        return;
    }
    for (int i = 1; i <= CHROMA_REACH; i++) {
        wide[-i] = wide[chroma_mirror(-i, width)];
        wide[width - 1 + i] = wide[chroma_mirror(width - 1 + i, width)];
    }
    const float *at = wide + (site == SITE_SECOND);
    for (int x = 0; x < count; x++)
        narrow[x] = chroma_weights[0] * (at[2 * x - 2] + at[2 * x + 2]) +
                    chroma_weights[1] * (at[2 * x - 1] + at[2 * x + 1]) +
                    chroma_weights[2] * at[2 * x];
}

#endif
