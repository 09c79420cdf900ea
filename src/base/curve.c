#include "base/curve.h"

#include "base/image.h"
#include "base/platform.h"
#include "base/status.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define PLAIN_KNEE 65536.0f /* past every half float, and any position in pixels */
/* Half a million times white; the largest float then fits a half. */
#define RELIGHTING_KNEE 256.0f
#define MATCHING_SHOULDER 0.25f /* a thousand times white is then 1.7 */
#define LEAST_SHARED_SAMPLES ((size_t)1 << 17)

static transfer_curve curve_of(fsy_light light, float knee, float shoulder)
{
    bool is_linear = light & FSY_LIGHT_LINEAR;
    return (transfer_curve){is_linear, light & FSY_LIGHT_PREMULTIPLIED,
                            is_linear ? knee : PLAIN_KNEE, is_linear ? shoulder : 1};
}

transfer_curve curve_for_matching(fsy_light light)
{
    return curve_of(light, 1, MATCHING_SHOULDER);
}

transfer_curve curve_for_mixing(fsy_light light)
{
    return curve_of(light, 1, 1);
}

transfer_curve curve_for_relighting(fsy_light light)
{
    return curve_of(light, RELIGHTING_KNEE, 1);
}

fsy_status light_check(fsy_light light)
{
    if (light & ~(fsy_light)(FSY_LIGHT_LINEAR | FSY_LIGHT_PREMULTIPLIED))
        return status_fail(FSY_BAD_ARGUMENT, "the light %.0f is unknown; use FSY_LIGHT_ bits",
                           (double)light);
    return FSY_OK;
}

static float within(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

/* IEC 61966-2-1, in a form that leaves white exact. */
static float encode(transfer_curve curve, float value)
{
    float size = within(fabsf(value), 0, FLT_MAX);
    if (curve.is_linear)
        size = size <= 0.0031308f ? 12.92f * size : 1 + 1.055f * (powf(size, 1 / 2.4f) - 1);
    if (size > curve.knee)
        size = curve.knee * (1 + curve.shoulder * logf(size / curve.knee));
    return copysignf(size, value);
}

static float decode(transfer_curve curve, float value)
{
    float size = fabsf(value);
    if (size > curve.knee)
        size = curve.knee * expf((size / curve.knee - 1) / curve.shoulder);
    if (curve.is_linear)
        size = size <= 0.04045f ? size / 12.92f : powf(1 + (size - 1) / 1.055f, 2.4f);
    return copysignf(within(size, 0, FLT_MAX), value);
}

static bool has_alpha(int channels)
{
    return channels == 2 || channels == 4;
}

/* Without a light, a last channel may be data as large as any other. */
static int colour_count(transfer_curve curve, int channels)
{
    return channels - (has_alpha(channels) && (curve.is_linear || curve.divides));
}

void curve_encode_pixel(transfer_curve curve, float *pixel, int channels)
{
    int colours = colour_count(curve, channels);
    float alpha = 1;
    if (curve.divides && colours < channels) {
        bool is_black = true;
        for (int c = 0; c < colours; c++)
            is_black &= pixel[c] == 0;
        alpha = within(pixel[colours], GLOW_ALPHA, FLT_MAX);
        pixel[colours] = is_black ? pixel[colours] : alpha;
    }
    for (int c = 0; c < colours; c++)
        pixel[c] = encode(curve, pixel[c] / alpha);
}

void curve_decode_pixel(transfer_curve curve, float *pixel, int channels)
{
    int colours = colour_count(curve, channels);
    float alpha = 1;
    if (curve.divides && colours < channels) {
        alpha = within(pixel[colours], 0, 1);
        pixel[colours] = alpha < 2 * GLOW_ALPHA ? 0 : alpha;
    }
    for (int c = 0; c < colours; c++)
        pixel[c] = alpha * decode(curve, pixel[c]);
}

static void read_samples(const fsy_image *image, size_t index, float *pixel)
{
    size_t channels = (size_t)image->channels, first = index * channels;
    for (size_t c = 0; c < channels; c++)
        pixel[c] = image->depth == FSY_U8 ? (float)((const uint8_t *)image->pixels)[first + c] / 255
                   : image->depth == FSY_F32 ? ((const float *)image->pixels)[first + c]
                                             : fsy_image_get(image, first + c);
}

void curve_read_pixel(const fsy_image *image, transfer_curve curve, size_t index, float colour[4])
{
    float pixel[4] = {0};
    int channels = image->channels;
    read_samples(image, index, pixel);
    if (image->depth == FSY_F32)
        curve_encode_pixel(curve, pixel, channels);
    for (int c = 0; c < 3; c++)
        colour[c] = pixel[channels < 3 ? 0 : c];
    colour[3] = has_alpha(channels) ? pixel[channels - 1] : 1;
}

/* Whole images */

typedef struct pixel_map {
    void (*change)(const struct pixel_map *map, float *pixel, int channels);
    const fsy_image *from;
    fsy_image *to;
    transfer_curve curve;
    value_range range;
    const encoded_input *under;
    fsy_light old_light, new_light;
} pixel_map;

static bool restore(const encoded_input *under, size_t index, float *pixel)
{
    if (!under || !under->encoded.pixels)
        return false;
    size_t bytes = (size_t)under->given.channels * sizeof *pixel;
    if (memcmp(pixel, (const char *)under->encoded.pixels + index * bytes, bytes) != 0)
        return false;
    memcpy(pixel, (const char *)under->given.pixels + index * bytes, bytes);
    return true;
}

static void map_part(void *user, int part)
{
    const pixel_map *map = user;
    size_t count = image_pixel_count(map->from), channels = (size_t)map->from->channels;
    size_t end = count * (size_t)(part + 1) / PLATFORM_PARTS;
    float pixel[FSY_MAX_CHANNELS] = {0};
    for (size_t i = count * (size_t)part / PLATFORM_PARTS; i < end; i++) {
        read_samples(map->from, i, pixel);
        if (!restore(map->under, i, pixel))
            map->change(map, pixel, (int)channels);
        for (size_t c = 0; c < channels; c++)
            fsy_image_set(map->to, i * channels + c, pixel[c]);
    }
}

static void map_pixels(pixel_map map)
{
    if (image_pixel_count(map.from) * (size_t)map.from->channels >= LEAST_SHARED_SAMPLES) {
        platform_share_work(map_part, &map);
        return;
    }
    for (int part = 0; part < PLATFORM_PARTS; part++)
        map_part(&map, part);
}

value_range value_range_widened(value_range range, const fsy_image *image)
{
    const float *samples = image->depth == FSY_F32 ? image->pixels : NULL;
    for (size_t i = 0, count = samples ? fsy_image_bytes(image) / sizeof *samples : 0; i < count;
         i++) {
        range.low = samples[i] < range.low ? samples[i] : range.low;
        range.high = samples[i] > range.high ? samples[i] : range.high;
    }
    return range;
}

static void encode_mapped(const pixel_map *map, float *pixel, int channels)
{
    curve_encode_pixel(map->curve, pixel, channels);
}

fsy_status curve_encode(fsy_image *image, transfer_curve curve, encoded_input *copy)
{
    *copy = (encoded_input){*image};
    if (!image->pixels || image->depth != FSY_F32)
        return FSY_OK;
    if (!curve.is_linear && !curve.divides) {
        value_range range = value_range_widened(UNIT_RANGE, image);
        if (range.low >= -curve.knee && range.high <= curve.knee)
            return FSY_OK;
    }
    fsy_status status =
        fsy_image_alloc(&copy->encoded, image->width, image->height, image->channels, FSY_F32);
    if (status != FSY_OK)
        return status;
    map_pixels((pixel_map){encode_mapped, image, &copy->encoded, curve});
    *image = copy->encoded;
    return FSY_OK;
}

static void decode_mapped(const pixel_map *map, float *pixel, int channels)
{
    curve_decode_pixel(map->curve, pixel, channels);
    int colours = colour_count(map->curve, channels);
    for (int c = 0; c < channels; c++) {
        value_range range = c < colours ? map->range : UNIT_RANGE;
        pixel[c] = within(pixel[c], range.low, range.high);
    }
}

void curve_decode(fsy_image *result, transfer_curve curve, value_range range,
                  const encoded_input *under)
{
    if (result->depth == FSY_F32)
        map_pixels((pixel_map){decode_mapped, result, result, curve, range, under});
}

static void convert_mapped(const pixel_map *map, float *pixel, int channels)
{
    const transfer_curve srgb = {.is_linear = true, .knee = INFINITY};
    int colours = colour_count(srgb, channels);
    float alpha = colours < channels ? pixel[colours] : 1;
    bool divides = map->old_light & FSY_LIGHT_PREMULTIPLIED;
    bool multiplies = map->new_light & FSY_LIGHT_PREMULTIPLIED;
    /* A glow keeps its colour under its clear pixel. */
    float before = divides && alpha > 0 ? alpha : 1;
    float after = !multiplies ? 1 : divides ? before : alpha;
    for (int c = 0; c < colours && map->old_light != map->new_light; c++) {
        float value = pixel[c] / before;
        if ((map->old_light ^ map->new_light) & FSY_LIGHT_LINEAR)
            value = map->new_light & FSY_LIGHT_LINEAR ? decode(srgb, value) : encode(srgb, value);
        pixel[c] = within(value * after, -FLT_MAX, FLT_MAX);
    }
}

fsy_status fsy_convert_light(const fsy_image *image, fsy_light from, fsy_light to,
                             fsy_image *converted)
{
    if (!converted)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_convert_light needs a place for the result");
    fsy_status status = image_check(image, "the image");
    if (status == FSY_OK)
        status = light_check(from | to);
    if (status == FSY_OK)
        status = image_prepare(converted, image->width, image->height, image->channels,
                               converted->depth);
    if (status == FSY_OK)
        map_pixels(
            (pixel_map){convert_mapped, image, converted, .old_light = from, .new_light = to});
    return status;
}
