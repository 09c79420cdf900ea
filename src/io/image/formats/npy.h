/* NumPy's .npy files, versions 1 to 3, in either byte order and either axis order. */
#ifndef IO_IMAGE_FORMATS_NPY_H
#define IO_IMAGE_FORMATS_NPY_H

#include "io/image/format.h"

/* An image is shaped (height, width) or (height, width, channels), and is written as float32. */
extern const io_format io_npy;

#define NPY_MAX_AXES 8

typedef struct npy_floats {
    int axes;
    int shape[NPY_MAX_AXES];
    float *values; /* the last axis varies fastest; for g_free() */
} npy_floats;

/* Refuses any type but float32. */
bool npy_read_floats(const char *path, npy_floats *array, GError **error);

/* As NumPy prints it: "(3,)" or "(8, 3, 5, 5)". For g_free(). */
char *npy_shape_text(const int *shape, int axes);

#endif
