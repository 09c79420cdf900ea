/* ICC profiles, through Little CMS. */
#ifndef IO_IMAGE_ICC_H
#define IO_IMAGE_ICC_H

#include "io/image/tags.h"

#define ICC_CURVE_POINTS 15

/* From a sample v to light: (a v + b) ^ exponent, or below the knee, slope v. */
typedef struct icc_curve {
    double exponent, a, b, slope, knee;
} icc_curve;

/* What a profile does, whichever way it is written. */
typedef struct icc_response {
    io_chromaticities primaries;    /* adapted to D50; unknown for a grey profile */
    double curve[ICC_CURVE_POINTS]; /* the luminance of evenly spaced greys */
} icc_response;

/* 1 for grey, 3 for RGB, and 0 for any other or for what is no profile. */
int icc_channels(GBytes *icc);

bool icc_measure(GBytes *icc, icc_response *response);

/* The profile's own name, for g_free(); or NULL. */
char *icc_name(GBytes *icc);

/* A grey profile if `primaries` is NULL. The same arguments give the same bytes. May fail. */
GBytes *icc_new(const io_chromaticities *primaries, const icc_curve *curve, const char *name);

/* The same with a curve of `count` evenly spaced values from 0 to 1. */
GBytes *icc_new_with_table(const io_chromaticities *primaries, const float *table, size_t count,
                           const char *name);

/* The same with the curve and name of another profile. NULL if that has tables for a curve. */
GBytes *icc_new_with_curve_of(const io_chromaticities *primaries, GBytes *icc);

typedef struct icc_transform icc_transform;

/* From floats with an RGB profile to those with another, by the relative colorimetric intent. May
 * fail. */
icc_transform *icc_transform_new(GBytes *from, GBytes *to);

/* From 16-bit inks, with a CMYK profile, to 16-bit sRGB. May fail. */
icc_transform *icc_ink_transform_new(GBytes *from);

void icc_transform_free(icc_transform *transform);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(icc_transform, icc_transform_free)

/* `count` pixels. For RGB both pointers may be the same. */
void icc_transform_apply(icc_transform *transform, const void *from, void *to, size_t count);

#endif
