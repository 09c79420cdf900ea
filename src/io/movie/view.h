/* The metadata of 360-degree and stereoscopic video. */
#ifndef IO_MOVIE_VIEW_H
#define IO_MOVIE_VIEW_H

#include "io/movie/source.h"

/* The values are Matroska's ProjectionType and StereoMode. */
enum { PROJECTION_EQUIRECTANGULAR = 1, PROJECTION_CUBEMAP = 2 };
enum {
    STEREO_LEFT_RIGHT = 1,
    STEREO_RIGHT_ON_TOP = 2,
    STEREO_LEFT_ON_TOP = 3,
    STEREO_RIGHT_LEFT = 11
};

/* Zero is a flat picture for both eyes. */
typedef struct movie_view {
    unsigned projection, stereo;
    double pose[3];   /* yaw, pitch and roll, in degrees */
    double bounds[4]; /* the shares of the sphere that are missing: top, bottom, left and right */
    unsigned padding; /* pixels round each face of a cube */
    const char *unknown; /* ffmpeg's name for a projection or layout that it cannot write */
} movie_view;

movie_view view_of(const movie_source *source);

/* Appends the projection's bounds or the cube's layout, in the form that Matroska and MP4 share. */
void view_put_projection(GByteArray *bytes, const movie_view *view);

void view_add_notes(const movie_view *view, const container *container, GPtrArray *notes);

static inline void put_big_endian(GByteArray *bytes, uint64_t number, int size)
{
    while (size-- > 0)
        g_byte_array_append(bytes, &(uint8_t){(uint8_t)(number >> 8 * size)}, 1);
}

#endif
