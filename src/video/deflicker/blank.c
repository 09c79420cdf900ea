#include "video/deflicker/blank.h"

#include "base/curve.h"
#include "base/image.h"

#include <math.h>

#define CODEC_NOISE (3.0f / 255)
#define LEAST_CONTRAST (32.0f / 255) /* with less, a style may well leave nothing */

/* Pixels between the samples of a first look, which is enough for nearly every picture. */
enum { GLANCE_STRIDE = 1009 };

static bool varies(const fsy_image *image, transfer_curve curve, size_t stride, float by)
{
    float first[4], own[4];
    curve_read_pixel(image, curve, 0, first);
    for (size_t i = stride; i < image_pixel_count(image); i += stride) {
        curve_read_pixel(image, curve, i, own);
        for (int c = 0; c < 4; c++)
            if (fabsf(own[c] - first[c]) > by)
                return true;
    }
    return false;
}

static bool shows_something(const clip *clip, fsy_request request, float contrast)
{
    fsy_image image;
    transfer_curve curve = clip_curve(clip, &request);
    return clip_borrow(clip, request, &image) &&
           (varies(&image, curve, GLANCE_STRIDE, contrast) || varies(&image, curve, 1, contrast));
}

bool deflicker_is_blank(const clip *clip, int frame, int step)
{
    return !shows_something(clip, (fsy_request){FSY_INPUT_STYLED, frame, .step = step},
                            CODEC_NOISE) &&
           shows_something(clip, (fsy_request){FSY_INPUT_FRAME, frame, .step = step},
                           LEAST_CONTRAST);
}
