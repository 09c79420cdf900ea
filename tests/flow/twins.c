#include "flow/twins.h"

#include "base/maths.h"

#include <math.h>

static vec4 moved(float_image from, int x, int y, vec4 motion)
{
    return floats_between(from, (float)x + motion[0], (float)y + motion[1]);
}

static bool stays_in(float_image from, int x, int y, vec4 motion)
{
    return floats_holds(from, (float)x + motion[0], (float)y + motion[1]);
}

static float likeness(vec4 difference, int components, float scale)
{
    float squares = 0;
    for (int i = 0; i < components; i++)
        squares += difference[i] * difference[i];
    return 1 / (1 + squares / (scale * scale));
}

/* Of the flow and its reverse at a pixel, from 0 to 1. */
static float agreement(const twin_arguments *arguments, int x, int y)
{
    vec4 motion = floats_at(twin_input(arguments, "flow"), x, y);
    return likeness(motion + moved(twin_input(arguments, "reverse"), x, y, motion), 2, 1);
}

twin_output twin_flatten(const twin_arguments *arguments, int x, int y)
{
    vec4 stored = floats_at(twin_input(arguments, "frame"), x, y);
    int channels = (int)twin_uniform(arguments, "channels");
    vec4 colour = channels < 3 ? (vec4){stored[0], stored[0], stored[0]} : stored;
    return (twin_output){colour * (channels % 2 ? 1 : stored[channels - 1])};
}

twin_output twin_luma(const twin_arguments *arguments, int x, int y)
{
    vec4 colour = 255 * floats_at(twin_input(arguments, "frame"), x, y);
    float luma = 0.299f * colour[0] + 0.587f * colour[1] + 0.114f * colour[2];
    return (twin_output){{luma, colour[2] - luma, colour[0] - luma}};
}

twin_output twin_halve(const twin_arguments *arguments, int x, int y)
{
    static const float KERNEL[] = {0.125f, 0.375f, 0.375f, 0.125f};
    vec4 sum = {0};
    for (int j = 0; j < 4; j++)
        for (int i = 0; i < 4; i++)
            sum += KERNEL[i] * KERNEL[j] *
                   floats_at(twin_input(arguments, "finer"), 2 * x + i - 1, 2 * y + j - 1);
    return (twin_output){sum};
}

twin_output twin_coarsen(const twin_arguments *arguments, int x, int y)
{
    static const float KERNEL[] = {1, 2, 3, 3, 2, 1};
    vec4 sum = {0};
    for (int j = 0; j < 6; j++)
        for (int i = 0; i < 6; i++)
            sum += KERNEL[i] * KERNEL[j] *
                   floats_at(twin_input(arguments, "fine"), 2 * x + i - 2, 2 * y + j - 2);
    return (twin_output){sum / 144};
}

twin_output twin_gradients(const twin_arguments *arguments, int x, int y)
{
    float_image grey = twin_input(arguments, "grey");
    return (twin_output){{floats_at(grey, x, y)[0],
                          (floats_at(grey, x + 1, y) - floats_at(grey, x - 1, y))[0] / 2,
                          (floats_at(grey, x, y + 1) - floats_at(grey, x, y - 1))[0] / 2}};
}

twin_output twin_densify(const twin_arguments *arguments, int x, int y)
{
    float spacing = twin_uniform(arguments, "spacing"), scale = twin_uniform(arguments, "scale");
    float u = ((float)x - twin_uniform(arguments, "first_centre")) / spacing,
          v = ((float)y - twin_uniform(arguments, "first_centre")) / spacing;
    float_image cells = twin_input(arguments, "cells");
    vec4 mean = floats_between(cells, u, v), sum = {0};
    float total = 0, deviation = 0;
    for (int i = 0; i < 4; i++) {
        float column = floorf(u) + (float)(i & 1), row = floorf(v) + (float)(i >> 1);
        vec4 cell = floats_at(cells, (int)column, (int)row);
        vec4 difference = moved(twin_input(arguments, "to"), x, y, scale * cell) -
                          floats_at(twin_input(arguments, "from"), x, y) - (vec4){cell[2]};
        float weight = powf(likeness(difference, 3, 2), 2) *
                       ((1 - fabsf(u - column)) * (1 - fabsf(v - row)) + 0.1f);
        sum += weight * cell;
        total += weight;
        deviation = fmaxf(deviation, planar_length(cell - mean));
    }
    return (twin_output){(deviation > 0.3f ? sum / total : mean) * (vec4){scale, scale, 1, 1}};
}

twin_output twin_confidence(const twin_arguments *arguments, int x, int y)
{
    vec4 motion = floats_at(twin_input(arguments, "flow"), x, y),
         match = floats_at(twin_input(arguments, "matched"), x, y);
    float rival = moved(twin_input(arguments, "reverse_matched"), x, y, motion)[3];
    float lead = clamp_float((rival / (rival + match[3] + 4) - 0.2f) / 0.4f, 0, 1);
    float confidence = fmaxf(agreement(arguments, x, y), lead * lead * (1.5f - lead));
    return (twin_output){{motion[0], motion[1], match[2], fmaxf(confidence, 0.005f)}};
}

twin_output twin_median(const twin_arguments *arguments, int x, int y)
{
    enum { TAPS = 13, FAR_TAPS = 5 };
    static const int TAP[TAPS][2] = {{0, 0},  {3, 2},  {-3, -2}, {-2, 3}, {2, -3}, {1, 1}, {-1, -1},
                                     {1, -1}, {-1, 1}, {2, 0},   {-2, 0}, {0, 2},  {0, -2}};
    float_image flow = twin_input(arguments, "flow"), colour = twin_input(arguments, "colour");
    int reach = floats_at(flow, x, y)[3] < 0.2f ? 3 : 1;
    vec4 taps[TAPS], median = {0};
    float deviation = 0;
    for (int i = 0; i < TAPS; i++) {
        int u = x + reach * TAP[i][0], v = y + reach * TAP[i][1];
        taps[i] = floats_at(flow, u, v);
        taps[i][3] *= likeness(floats_at(colour, u, v) - floats_at(colour, x, y), 3, 6);
        if (i < FAR_TAPS) {
            median += taps[i] / FAR_TAPS;
            deviation = fmaxf(deviation, planar_length(taps[i] - taps[0]));
        }
    }
    for (int step = 0; step < 4 && deviation > twin_uniform(arguments, "agreed_pixels"); step++) {
        vec4 sum = {0};
        for (int i = 0; i < TAPS; i++)
            sum += (vec4){taps[i][0], taps[i][1], taps[i][2], 1} * taps[i][3] /
                   (step == 0 ? 1 : hypotf(planar_length(taps[i] - median), 0.03f));
        sum /= sum[3];
        median = (vec4){sum[0], sum[1], step == 0 ? sum[2] : median[2]};
    }
    return (twin_output){median};
}

static vec4 constraint(float along_x, float along_y, float change, float noise)
{
    return (vec4){along_x, along_y, change} / sqrtf(along_x * along_x + along_y * along_y + noise);
}

static vec4 smoothness_weights(float_image from, float_image flow, int x, int y)
{
    vec4 weights;
    for (int side = 0; side < 4; side++) {
        int u = x + SIDE_X[side], v = y + SIDE_Y[side];
        float contrast = fabsf((floats_at(from, u, v) - floats_at(from, x, y))[0]);
        weights[side] =
            1 / hypotf(planar_length(floats_at(flow, u, v) - floats_at(flow, x, y)), 0.02f) /
            (1 + 0.03f * contrast);
    }
    return weights;
}

twin_output twin_linearise(const twin_arguments *arguments, int x, int y)
{
    float_image from = twin_input(arguments, "from"), to = twin_input(arguments, "to");
    float_image flow = twin_input(arguments, "flow");
    vec4 links = smoothness_weights(from, flow, x, y);
    float total = links[0] + links[1] + links[2] + links[3];
    vec4 motion = floats_at(flow, x, y), own = floats_at(from, x, y),
         other = moved(to, x, y, motion);
    vec4 across = (floats_at(from, x + 1, y) - floats_at(from, x - 1, y)) / 2;
    vec4 down = (floats_at(from, x, y + 1) - floats_at(from, x, y - 1)) / 2;
    vec4 change = other - own, mean = (other + own) / 2;
    vec4 match = floats_at(twin_input(arguments, "matched"), x, y);
    float noise = 1 + 0.05f * match[3];
    vec4 rows[] = {constraint(mean[1], mean[2], change[0] - match[2], noise),
                   constraint(across[1], across[2], change[1], noise),
                   constraint(down[1], down[2], change[2], noise)};
    float gradient_weight = 2 / hypotf(hypotf(rows[1][2], rows[2][2]), 0.2f);
    float weights[] = {1 / hypotf(rows[0][2], 0.2f), gradient_weight, gradient_weight};

    /* (A + I) flow = mean of the neighbours + b */
    float xx = 1, xy = 0, yy = 1;
    vec4 b = {0};
    for (int i = 0; i < 3 && stays_in(to, x, y, motion); i++) {
        vec4 weighted = rows[i] * weights[i] * agreement(arguments, x, y) / total;
        xx += weighted[0] * rows[i][0];
        xy += weighted[0] * rows[i][1];
        yy += weighted[1] * rows[i][1];
        b += weighted * (rows[i][0] * motion[0] + rows[i][1] * motion[1] - rows[i][2]);
    }
    vec4 m = (vec4){yy, -xy, xx} / (xx * yy - xy * xy);
    return (twin_output){
        {m[0], m[1], m[2], links[0] / total},
        {m[0] * b[0] + m[1] * b[1], m[1] * b[0] + m[2] * b[1], links[1] / total, links[2] / total}};
}

twin_output twin_relax(const twin_arguments *arguments, int x, int y)
{
    float_image flow = twin_input(arguments, "flow");
    vec4 m = floats_at(twin_input(arguments, "matrix"), x, y),
         rest = floats_at(twin_input(arguments, "links"), x, y);
    vec4 weights = {m[3], rest[2], rest[3], 1 - m[3] - rest[2] - rest[3]}, mean = {0};
    for (int side = 0; side < 4; side++)
        mean += weights[side] * floats_at(flow, x + SIDE_X[side], y + SIDE_Y[side]);
    vec4 own = floats_at(flow, x, y), older = {own[2], own[3]};
    vec4 solved = rest + (vec4){m[0] * mean[0] + m[1] * mean[1], m[1] * mean[0] + m[2] * mean[1]};
    vec4 next = older + twin_uniform(arguments, "momentum") * (solved - older);
    return (twin_output){{next[0], next[1], own[0], own[1]}};
}

twin_output twin_invert(const twin_arguments *arguments, int x, int y)
{
    vec4 motion = {0};
    for (int i = 0; i < 6; i++)
        motion = -moved(twin_input(arguments, "flow"), x, y, motion);
    return (twin_output){motion};
}

twin_output twin_occlusion(const twin_arguments *arguments, int x, int y)
{
    float_image reverse = twin_input(arguments, "reverse");
    vec4 motion = floats_at(twin_input(arguments, "flow"), x, y);
    float miss = planar_length(motion + moved(reverse, x, y, motion)) /
                 (0.75f / exp2f(twin_uniform(arguments, "level")) + 0.05f * planar_length(motion));
    return (twin_output){{stays_in(reverse, x, y, motion) ? fminf(fmaxf(miss - 1, 0), 1) : 1}};
}
