/* The engine's weights and thresholds suit values as a display shows them. So floats go on to a
 * curve as they come in, and results come off it. shaders/filter/curve.glsl is the same curve. */
#ifndef BASE_CURVE_H
#define BASE_CURVE_H

#include "fragsynth.h"

/* The alpha that carries a glow, which has none, through work on straight alpha. */
#define GLOW_ALPHA (1.0f / 16384)

/* sRGB's curve if `is_linear`, then a logarithm from the `knee` on, so that nothing overflows. */
typedef struct transfer_curve {
    bool is_linear;
    bool divides;         /* premultiplied alpha is taken out first */
    float knee, shoulder; /* the latter is the slope just past the knee */
} transfer_curve;

/* Highlights weigh little more than white, so that they do not decide every match. */
transfer_curve curve_for_matching(fsy_light light);

/* For pictures that are cut up and averaged. It keeps more of their highlights' contrast. */
transfer_curve curve_for_mixing(fsy_light light);

/* A power, on which a gain is a gain in highlights too. */
transfer_curve curve_for_relighting(fsy_light light);

/* For work that takes alpha as one more channel, and never multiplies by it. */
static inline transfer_curve curve_undivided(transfer_curve curve)
{
    curve.divides = false;
    return curve;
}

/* Integers have none. */
static inline fsy_light light_of(const fsy_image *image, fsy_light light)
{
    return image->depth == FSY_F32 ? light : 0;
}

fsy_status light_check(fsy_light light);

/* The samples of one pixel, in place. */
void curve_encode_pixel(transfer_curve curve, float *pixel, int channels);
void curve_decode_pixel(transfer_curve curve, float *pixel, int channels);

/* One pixel of a picture of up to four channels, as straight RGBA on the curve. */
void curve_read_pixel(const fsy_image *image, transfer_curve curve, size_t index, float colour[4]);

/* From 0 to 1, and as far beyond as a picture goes. */
typedef struct value_range {
    float low, high;
} value_range;

#define UNIT_RANGE ((value_range){0, 1})

value_range value_range_widened(value_range range, const fsy_image *image);

/* An input, and its copy on the curve. */
typedef struct encoded_input {
    fsy_image given;
    fsy_image encoded; /* for fsy_image_free(); has no pixels where the curve changes none */
} encoded_input;

/* Points `image`, which may be absent, at that copy if one is needed. */
fsy_status curve_encode(fsy_image *image, transfer_curve curve, encoded_input *copy);

/* Takes a result of floats off the curve, in place, and keeps it to `range`. `under` is optional: a
 * pixel that still equals its encoded copy gets the exact value that was given. */
void curve_decode(fsy_image *result, transfer_curve curve, value_range range,
                  const encoded_input *under);

#endif
