/* Converts between planar YCbCr and RGB. We do it ourselves because ffmpeg's fast conversion
 * darkens by up to 2 levels, its accurate one differs between releases, and planes halve the bytes
 * in a pipe. Any thread may call these. */
#ifndef IO_MOVIE_PLANES_H
#define IO_MOVIE_PLANES_H

#include "io/image/tags.h"
#include "io/movie/chroma.h"

/* CICP, as in io_colour. */
enum { MATRIX_RGB = 0, MATRIX_BT709 = 1, MATRIX_BT601 = 6, MATRIX_YCGCO = 8, MATRIX_BT2020 = 9 };

/* Planes of Y, Cb, Cr and perhaps alpha. With MATRIX_RGB, a picture's own pixels instead. */
typedef struct plane_layout {
    int matrix;
    int bits; /* over 8, a sample takes two bytes */
    bool halves_x, halves_y, has_alpha, is_full_range;
    bool has_headroom; /* black and white lie at 1/4 and 3/4 of the picture's samples */
    chroma_site site_x, site_y;
} plane_layout;

/* Whether it is one of YCbCr that we convert. YCgCo is converted too, but few players know it. */
bool planes_know_matrix(int matrix);

/* By ffmpeg's names, such as "left". False, or NULL, where there is none. */
bool planes_parse_site(const char *name, plane_layout *layout);
const char *planes_site_name(const plane_layout *layout);

/* Fills all but the matrix from one of ffmpeg's names. False if it is not planar YCbCr. */
bool planes_parse_name(const char *name, plane_layout *layout);

/* ffmpeg's name for the layout, for g_free(). */
char *planes_name(const plane_layout *layout, const fsy_image *shape);

size_t planes_bytes(const plane_layout *layout, const fsy_image *shape);

/* Not for MATRIX_RGB. Packing an unpacked frame gives its samples back, if RGB can show them. */
void planes_unpack(const plane_layout *layout, const void *planes, const fsy_image *image);
void planes_pack(const plane_layout *layout, const fsy_image *image, void *planes);

#endif
