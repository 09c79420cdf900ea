#include "io/image/transfer.h"

#include <math.h>

#define WHITE_NITS 203.0f
#define USUAL_PEAK_NITS 1000.0f /* of HLG's display, and of PQ that names none */

#define PQ_PEAK (10000 / WHITE_NITS)
#define PQ_M1 (2610.0f / 16384)
#define PQ_M2 (2523.0f / 32)
#define PQ_C1 (3424.0f / 4096)
#define PQ_C2 (2413.0f / 128)
#define PQ_C3 (2392.0f / 128)

#define HLG_PEAK (USUAL_PEAK_NITS / WHITE_NITS)
#define HLG_A 0.17883277f
#define HLG_B 0.28466892f
#define HLG_C 0.55991073f
#define HLG_SYSTEM_GAMMA 1.2f

/* In codes of 10 bits. A code is a density of 0.002 on a negative whose gamma is 0.6. */
#define CINEON_TOP 1023.0f
#define CINEON_WHITE 685.0f
#define CINEON_CODES_A_DECADE 300.0f
#define CINEON_FLARE 0.010797752f /* what black, code 95, would have without this offset */

static float pq_to_light(float signal)
{
    float root = powf(CLAMP(signal, 0, 1), 1 / PQ_M2);
    return PQ_PEAK * powf(fmaxf(root - PQ_C1, 0) / (PQ_C2 - PQ_C3 * root), 1 / PQ_M1);
}

static float pq_from_light(float light)
{
    float root = powf(CLAMP(light / PQ_PEAK, 0, 1), PQ_M1);
    return powf((PQ_C1 + PQ_C2 * root) / (1 + PQ_C3 * root), PQ_M2);
}

static float hlg_to_scene(float signal)
{
    signal = CLAMP(signal, 0, 1);
    return signal <= 0.5f ? signal * signal / 3 : (expf((signal - HLG_C) / HLG_A) + HLG_B) / 12;
}

static float hlg_from_scene(float light)
{
    return light <= 1.0f / 12 ? sqrtf(3 * fmaxf(light, 0))
                              : HLG_A * logf(12 * light - HLG_B) + HLG_C;
}

static float cineon_to_light(float signal)
{
    float exposure = powf(10, (signal * CINEON_TOP - CINEON_WHITE) / CINEON_CODES_A_DECADE);
    return (exposure - CINEON_FLARE) / (1 - CINEON_FLARE);
}

static float cineon_from_light(float light)
{
    float exposure = fmaxf(light * (1 - CINEON_FLARE) + CINEON_FLARE, G_MINFLOAT);
    return fmaxf(CINEON_WHITE + CINEON_CODES_A_DECADE * log10f(exposure), 0) / CINEON_TOP;
}

static void scale(float *pixel, float gain)
{
    for (int c = 0; c < 3; c++)
        pixel[c] *= gain;
}

/* HLG's system gamma works on luminance, so that it changes no hue. */
static void raise_luminance(float *rgb, size_t count, float before, float gamma, float after)
{
    for (float *pixel = rgb; pixel < rgb + 3 * count; pixel += 3) {
        float luminance = before * (0.2627f * pixel[0] + 0.6780f * pixel[1] + 0.0593f * pixel[2]);
        scale(pixel, luminance > 0 ? before * powf(luminance, gamma - 1) * after : 0);
    }
}

void transfer_to_light(const io_colour *colour, float *rgb, size_t count)
{
    float (*curve)(float) = colour->is_log                       ? cineon_to_light
                            : colour->transfer == IO_TRANSFER_PQ ? pq_to_light
                                                                 : hlg_to_scene;
    for (size_t i = 0; i < 3 * count; i++)
        rgb[i] = curve(rgb[i]);
    if (curve == hlg_to_scene)
        raise_luminance(rgb, count, 1, HLG_SYSTEM_GAMMA, HLG_PEAK);
}

void transfer_from_light(const io_colour *colour, float *rgb, size_t count)
{
    float (*curve)(float) = colour->is_log                       ? cineon_from_light
                            : colour->transfer == IO_TRANSFER_PQ ? pq_from_light
                                                                 : hlg_from_scene;
    if (curve == hlg_from_scene)
        raise_luminance(rgb, count, 1 / HLG_PEAK, 1 / HLG_SYSTEM_GAMMA, 1);
    for (size_t i = 0; i < 3 * count; i++)
        rgb[i] = curve(rgb[i]);
}

static float peak_of(const io_colour *colour)
{
    const io_hdr_levels *hdr = &colour->hdr;
    double nits = hdr->max_cll_nits > 0 ? hdr->max_cll_nits : hdr->display_max_nits;
    return colour->transfer == IO_TRANSFER_PQ && nits > 0 ? (float)nits / WHITE_NITS : HLG_PEAK;
}

void transfer_tone_map(const io_colour *colour, float *rgb, size_t count)
{
    if (peak_of(colour) <= 1)
        return;
    float peak = pq_from_light(peak_of(colour)), white = pq_from_light(1);
    float knee = 1.5f * white - 0.5f * peak, knee_light = pq_to_light(knee);
    for (float *pixel = rgb; pixel < rgb + 3 * count; pixel += 3) {
        float brightest = fmaxf(pixel[0], fmaxf(pixel[1], pixel[2]));
        if (brightest <= knee_light)
            continue;
        /* With that knee, the standard's Hermite spline is this cubic. */
        float rest = fmaxf(peak - pq_from_light(brightest), 0) / (peak - knee);
        scale(pixel, pq_to_light(white - (white - knee) * rest * rest * rest) / brightest);
    }
}
