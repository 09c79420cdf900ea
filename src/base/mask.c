#include "base/mask.h"

#include "base/status.h"

#include <math.h>
#include <string.h>

#define LEVELS 256
#define LEAST_CHROMA 0.1f /* less is a grey that a codec has tinted */
#define SAME_AS_ALPHA 0.01f

/* Counts of pixels. */
typedef struct census {
    size_t clear, solid; /* by alpha */
    size_t black;        /* of the solid ones */
    size_t coloured;
    size_t unlike_alpha; /* whose stored grey is not their alpha, as it is in premultiplied white */
} census;

static float unit_sample(const fsy_image *image, size_t index)
{
    float value = fsy_image_get(image, index);
    return value < 0 ? 0 : value > 1 ? 1 : value;
}

static mask_paint paint_of(const fsy_image *mask, size_t pixel)
{
    size_t at = pixel * (size_t)mask->channels;
    mask_paint own = {.alpha = 1};
    if (mask->channels % 2 == 0)
        own.alpha = unit_sample(mask, at + (size_t)mask->channels - 1);
    for (size_t c = 0; c < 3; c++)
        own.colour[c] = own.alpha * unit_sample(mask, at + (mask->channels < 3 ? 0 : c));
    return own;
}

mask_paint mask_paint_at(const fsy_image *mask, int x, int y)
{
    size_t row = (size_t)clamp_int(y, 0, mask->height - 1) * (size_t)mask->width;
    return paint_of(mask, row + (size_t)clamp_int(x, 0, mask->width - 1));
}

static float brightness(const mask_paint *paint)
{
    return fmaxf(paint->colour[0], fmaxf(paint->colour[1], paint->colour[2]));
}

bool mask_is_visible(const mask_paint *paint)
{
    return brightness(paint) >= MASK_LEAST_BRIGHTNESS;
}

static size_t pixel_bytes(const fsy_image *image)
{
    return (size_t)image->channels * depth_bytes(image->depth);
}

/* Masks are mostly long runs of one value, and each is looked at once. */
static size_t run_length(const fsy_image *mask, size_t pixel)
{
    size_t size = pixel_bytes(mask), most = (image_pixel_count(mask) - pixel - 1) * size, same = 0;
    const uint8_t *bytes = (const uint8_t *)mask->pixels + pixel * size;
    while (same + sizeof(uint64_t) <= most &&
           memcmp(bytes + same, bytes + same + size, sizeof(uint64_t)) == 0)
        same += sizeof(uint64_t);
    while (same < most && bytes[same] == bytes[same + size])
        same++;
    return 1 + same / size;
}

static census take_census(const fsy_image *mask)
{
    census found = {0};
    for (size_t i = 0, run; i < image_pixel_count(mask); i += run) {
        run = run_length(mask, i);
        mask_paint own = paint_of(mask, i);
        float most = brightness(&own);
        float least = fminf(own.colour[0], fminf(own.colour[1], own.colour[2]));
        *(own.alpha < 0.5f ? &found.clear : &found.solid) += run;
        found.black += own.alpha >= 0.5f && !mask_is_visible(&own) ? run : 0;
        found.coloured += most - least >= LEAST_CHROMA ? run : 0;
        found.unlike_alpha += fabsf(least - own.alpha * own.alpha) > SAME_AS_ALPHA ? run : 0;
    }
    return found;
}

static bool is_same_pixel(const fsy_image *mask, size_t pixel, int right, int down)
{
    int x = (int)(pixel % (size_t)mask->width), y = (int)(pixel / (size_t)mask->width);
    const void *other = image_pixel(mask, clamp_int(x + right, 0, mask->width - 1),
                                    clamp_int(y + down, 0, mask->height - 1));
    return memcmp(image_pixel(mask, x, y), other, pixel_bytes(mask)) == 0;
}

/* Paint repeats its colour from pixel to pixel, and a photograph does not. */
static bool is_photograph(const fsy_image *mask)
{
    size_t even = 0, varied = 0;
    for (size_t i = 0; i < image_pixel_count(mask); i++) {
        float alpha = unit_sample(mask, (i + 1) * (size_t)mask->channels - 1);
        if (alpha < 0.5f)
            continue;
        int x = (int)(i % (size_t)mask->width), y = (int)(i / (size_t)mask->width);
        if (is_same_pixel(mask, i, MASK_FLAT_REACH, 1)) {
            even++;
        } else if (mask_paint_at(mask, x + MASK_FLAT_REACH, y + 1).alpha == alpha) {
            even++;
            varied++;
        }
    }
    return varied > even / 3;
}

static bool is_cutout(const fsy_image *mask, const census *found)
{
    return found->clear > 0 && (found->black == found->solid || is_photograph(mask));
}

bool mask_is_cutout(const fsy_image *mask)
{
    census found = mask->channels % 2 == 0 ? take_census(mask) : (census){0};
    return is_cutout(mask, &found);
}

/* Also so for a drawing on a clear layer, whose black is its outlines and no background. */
static bool only_alpha_counts(const fsy_image *mask, const census *found)
{
    bool is_drawing = found->coloured > 0 && found->black < found->solid / 2;
    return (found->clear > 0 && (is_drawing || found->unlike_alpha == 0)) || is_cutout(mask, found);
}

static bool is_flat(const fsy_image *mask, size_t pixel)
{
    const int reach = MASK_FLAT_REACH;
    return is_same_pixel(mask, pixel, reach, 0) && is_same_pixel(mask, pixel, -reach, 0) &&
           is_same_pixel(mask, pixel, 0, reach) && is_same_pixel(mask, pixel, 0, -reach);
}

/* The brightness of the darkest flat paint, or else of the brightest pixel. What is darker than
 * that is a soft edge. */
static float full_cover(const fsy_image *mask)
{
    int flat_counts[LEVELS] = {0};
    float darkest = INFINITY, brightest = MASK_LEAST_BRIGHTNESS;
    for (size_t i = 0, run; i < image_pixel_count(mask); i += run) {
        run = run_length(mask, i);
        mask_paint own = paint_of(mask, i);
        float value = brightness(&own);
        int *count = &flat_counts[(int)(value * (LEVELS - 1))];
        brightest = fmaxf(brightest, value);
        for (size_t at = i; mask_is_visible(&own) && value < darkest && at < i + run; at++)
            if (is_flat(mask, at) && ++*count >= MASK_LEAST_FLAT_PIXELS)
                darkest = value;
    }
    return fminf(darkest, brightest);
}

static void fill(fsy_image *cover, size_t first, size_t count, float value)
{
    if (value == 0)
        return; /* as it was allocated */
    fsy_image_set(cover, first, value);
    size_t size = pixel_bytes(cover);
    uint8_t *bytes = (uint8_t *)cover->pixels + first * size;
    for (size_t done = size, total = count * size; done < total; done *= 2)
        memcpy(bytes + done, bytes, done < total - done ? done : total - done);
}

fsy_status mask_read(const fsy_image *mask, fsy_image *cover)
{
    fsy_status status = fsy_image_alloc(cover, mask->width, mask->height, 1, mask->depth);
    if (status != FSY_OK)
        return status;
    census found = mask->channels > 1 ? take_census(mask) : (census){0};
    bool is_alpha = only_alpha_counts(mask, &found);
    /* With no black or clear, a dark colour is the background. */
    bool is_palette = !is_alpha && found.coloured > 0 && found.black + found.clear > 0;
    float full = is_palette ? full_cover(mask) : 1;
    for (size_t i = 0, run; i < image_pixel_count(mask); i += run) {
        run = run_length(mask, i);
        mask_paint own = paint_of(mask, i);
        fill(cover, i, run, is_alpha ? own.alpha : fminf(brightness(&own) / full, 1));
    }
    return FSY_OK;
}

fsy_status fsy_read_mask(const fsy_image *mask, fsy_image *cover)
{
    if (!cover)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_read_mask needs a place for its result");
    fsy_status status = image_check_picture(mask, "the mask");
    *cover = (fsy_image){0};
    return status == FSY_OK ? mask_read(mask, cover) : status;
}
