#include "video/paint/twins.h"

#include <math.h>

enum { CELLS = 16, SAMPLES = 8 };

static vec4 twin_premultiplied(const twin_arguments *arguments, vec4 colour)
{
    int alpha = (int)twin_uniform(arguments, "alpha");
    if (alpha < 0)
        return colour;
    vec4 result = colour * colour[alpha];
    result[alpha] = colour[alpha];
    return result;
}

static vec4 twin_straightened(const twin_arguments *arguments, vec4 colour)
{
    int alpha = (int)twin_uniform(arguments, "alpha");
    if (alpha < 0)
        return colour;
    if (colour[alpha] <= 1e-6f)
        return (vec4){0};
    vec4 result = colour / colour[alpha];
    result[alpha] = fminf(colour[alpha], 1);
    return result;
}

static float lattice(int x, int y)
{
    uint32_t bits = (uint32_t)x | (uint32_t)y << 16;
    bits = (bits ^ bits >> 16) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return (float)(bits >> 16) / 32767.5f - 1;
}

static float eased(float t)
{
    return t * t * (3 - 2 * t);
}

static float stagger(float x, float y)
{
    int left = (int)x, top = (int)y;
    vec4 corners[] = {{lattice(left, top)},
                      {lattice(left + 1, top)},
                      {lattice(left, top + 1)},
                      {lattice(left + 1, top + 1)}};
    return 2.5f * floats_between((float_image){2, 2, corners}, eased(x - (float)left),
                                 eased(y - (float)top))[0];
}

twin_output twin_choose(const twin_arguments *arguments, int x, int y)
{
    float t = twin_uniform(arguments, "fraction"), region = twin_uniform(arguments, "region");
    float earlier = t * exp2f(stagger((float)x / region, (float)y / region)), later = 1 - t;
    for (int v = y - 3; v <= y + 3; v += 3) {
        for (int u = x - 3; u <= x + 3; u += 3) {
            earlier *= exp2f(floats_at(twin_input(arguments, "earlier_error"), u, v)[0] * 16 / 9);
            later *= exp2f(floats_at(twin_input(arguments, "later_error"), u, v)[0] * 16 / 9);
        }
    }
    float wanted = earlier < later ? 0 : 1;
    float size = twin_uniform(arguments, "node_size");
    vec4 motion = floats_between(twin_input(arguments, "motion"), ((float)x + 0.5f) / size - 0.5f,
                                 ((float)y + 0.5f) / size - 0.5f);
    float choice = floats_between(twin_input(arguments, "previous"), (float)x + size * motion[0],
                                  (float)y + size * motion[1])[0];
    if (wanted > 0 || choice >= 0.3f)
        choice = fminf(choice + twin_uniform(arguments, "fade"), 1);
    choice += (1 - motion[2]) * (wanted - choice);
    return (twin_output){{fmaxf(choice, twin_uniform(arguments, "least"))}};
}

static vec4 mixed(const twin_arguments *arguments, int x, int y, float share)
{
    return (1 - share) *
               twin_premultiplied(arguments, floats_at(twin_input(arguments, "earlier"), x, y)) +
           share * twin_premultiplied(arguments, floats_at(twin_input(arguments, "later"), x, y));
}

static float choice_at(const twin_arguments *arguments, int x, int y)
{
    return floats_at(twin_input(arguments, "choice"), x, y)[0];
}

static vec4 mosaic(const twin_arguments *arguments, int x, int y)
{
    return mixed(arguments, x, y, choice_at(arguments, x, y));
}

twin_output twin_sample(const twin_arguments *arguments, int x, int y)
{
    float_image choice = twin_input(arguments, "choice");
    int statistic = x / CELLS, column = x % CELLS;
    vec4 sum = {0};
    for (int j = y * SAMPLES; j < (y + 1) * SAMPLES; j++) {
        for (int i = column * SAMPLES; i < (column + 1) * SAMPLES; i++) {
            int u = (int)((i + 0.5) * choice.width / (CELLS * SAMPLES)),
                v = (int)((j + 0.5) * choice.height / (CELLS * SAMPLES));
            vec4 colour = statistic < 2
                              ? mosaic(arguments, u, v)
                              : mixed(arguments, u, v, twin_uniform(arguments, "fraction"));
            sum += statistic % 2 ? colour * colour : colour;
        }
    }
    return (twin_output){sum / (SAMPLES * SAMPLES)};
}

twin_output twin_contrast(const twin_arguments *arguments, int x, int y)
{
    (void)y;
    vec4 means[4] = {{0}}, gain;
    for (int v = 0; v < CELLS; v++)
        for (int u = 0; u < 4 * CELLS; u++)
            means[u / CELLS] += floats_at(twin_input(arguments, "cells"), u, v) / (CELLS * CELLS);
    vec4 wanted = means[1] - means[0] * means[0], found = means[3] - means[2] * means[2];
    for (int c = 0; c < 4; c++) {
        float ratio = sqrtf((fmaxf(wanted[c], 0) + 1e-4f) / (fmaxf(found[c], 0) + 1e-4f));
        gain[c] = c == (int)twin_uniform(arguments, "alpha") ? 1 : clamp_float(ratio, 1, 1.4142f);
    }
    return (twin_output){x == 0 ? gain : means[2] - gain * means[2]};
}

twin_output twin_seams(const twin_arguments *arguments, int x, int y)
{
    float_image contrast = twin_input(arguments, "contrast");
    vec4 own = mosaic(arguments, x, y);
    vec4 wanted = mixed(arguments, x, y, twin_uniform(arguments, "fraction")) * contrast.texels[0] +
                  contrast.texels[1];
    vec4 source = twin_uniform(arguments, "screening") * (wanted - own);
    for (int side = 0; side < 4; side++) {
        int u = x + SIDE_X[side], v = y + SIDE_Y[side];
        float share = (choice_at(arguments, x, y) + choice_at(arguments, u, v)) / 2;
        vec4 chosen_gradient = mixed(arguments, u, v, share) - mixed(arguments, x, y, share);
        source += mosaic(arguments, u, v) - own - chosen_gradient;
    }
    return (twin_output){source};
}

static float restriction_weight(int tap, int position, int side)
{
    static const float KERNEL[] = {0.125f, 0.375f, 0.375f, 0.125f};
    return side % 2 && position >= side ? 0 : KERNEL[tap];
}

twin_output twin_restrict(const twin_arguments *arguments, int x, int y)
{
    float_image fine = twin_input(arguments, "fine");
    vec4 sum = {0};
    for (int j = 0, v = 2 * y - 1; j < 4; j++, v++)
        for (int i = 0, u = 2 * x - 1; i < 4; i++, u++)
            sum += restriction_weight(i, u, fine.width) * restriction_weight(j, v, fine.height) *
                   floats_at(fine, u, v);
    return (twin_output){sum};
}

twin_output twin_prolong(const twin_arguments *arguments, int x, int y)
{
    vec4 correction = floats_between(twin_input(arguments, "coarse"), ((float)x - 0.5f) / 2,
                                     ((float)y - 0.5f) / 2);
    return (twin_output){floats_at(twin_input(arguments, "solution"), x, y) + correction};
}

twin_output twin_residual(const twin_arguments *arguments, int x, int y)
{
    float_image solution = twin_input(arguments, "solution");
    vec4 own = floats_at(solution, x, y);
    vec4 residual = floats_at(twin_input(arguments, "source"), x, y) -
                    twin_uniform(arguments, "screening") * own;
    for (int side = 0; side < 4; side++)
        residual += twin_uniform(arguments, "coupling") *
                    (floats_at(solution, x + SIDE_X[side], y + SIDE_Y[side]) - own);
    return (twin_output){residual};
}

twin_output twin_smooth(const twin_arguments *arguments, int x, int y)
{
    float diagonal = twin_uniform(arguments, "screening") + 4 * twin_uniform(arguments, "coupling");
    vec4 change =
        twin_uniform(arguments, "weight") * twin_residual(arguments, x, y).first / diagonal;
    return (twin_output){floats_at(twin_input(arguments, "solution"), x, y) + change};
}

twin_output twin_join(const twin_arguments *arguments, int x, int y)
{
    vec4 colour = mosaic(arguments, x, y) + floats_at(twin_input(arguments, "correction"), x, y);
    int alpha = (int)twin_uniform(arguments, "alpha");
    vec4 a = mixed(arguments, x, y, 0), b = mixed(arguments, x, y, 1);
    float white = 1;
    if (alpha >= 0)
        white = colour[alpha] =
            clamp_float(colour[alpha], fminf(a[alpha], b[alpha]), fmaxf(a[alpha], b[alpha]));
    for (int c = 0; c < 4; c++) {
        float low = fminf(a[c], b[c]), high = fmaxf(a[c], b[c]);
        colour[c] =
            clamp_float(colour[c], low > 1.001f * white ? low : fminf(low, 0), fmaxf(high, white));
        if (alpha >= 0 && fmaxf(a[alpha], b[alpha]) > 1.251f * fminf(a[alpha], b[alpha])) {
            float share = (white - a[alpha]) / (b[alpha] - a[alpha]);
            float most = fmaxf(fabsf(a[c] + share * (b[c] - a[c])), white);
            colour[c] = clamp_float(colour[c], -most, most);
        }
    }
    return (twin_output){twin_straightened(arguments, colour)};
}
