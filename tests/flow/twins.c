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

static twin_output doubled(vec4 motion)
{
    return (twin_output){{motion[0], motion[1], motion[0], motion[1]}};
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
    return (twin_output){{0.299f * colour[0] + 0.587f * colour[1] + 0.114f * colour[2]}};
}

twin_output twin_halve(const twin_arguments *arguments, int x, int y)
{
    static const float KERNEL[] = {0.125f, 0.375f, 0.375f, 0.125f};
    vec4 sum = {0};
    for (int j = 0; j < 4; j++)
        for (int i = 0; i < 4; i++)
            sum += KERNEL[i] * KERNEL[j] *
                   floats_at(twin_input(arguments, "fine"), 2 * x + i - 1, 2 * y + j - 1);
    return (twin_output){sum};
}

twin_output twin_slopes(const twin_arguments *arguments, int x, int y)
{
    float_image grey = twin_input(arguments, "grey");
    return (twin_output){{floats_at(grey, x, y)[0],
                          (floats_at(grey, x + 1, y) - floats_at(grey, x - 1, y))[0] / 2,
                          (floats_at(grey, x, y + 1) - floats_at(grey, x, y - 1))[0] / 2}};
}

typedef struct patch_fit {
    vec4 motion, step;
    float cost;
} patch_fit;

static float covariance(const vec4 *terms, int count, int a, int b)
{
    double sum_a = 0, sum_b = 0, products = 0;
    for (int i = 0; i < count; i++) {
        sum_a += terms[i][a];
        sum_b += terms[i][b];
        products += terms[i][a] * terms[i][b];
    }
    return (float)((products - sum_a * sum_b / count) / count);
}

static patch_fit fit_patch(const twin_arguments *arguments, int cell_x, int cell_y, vec4 motion)
{
    float_image from = twin_input(arguments, "from"), to = twin_input(arguments, "to");
    int left = clamp_int(4 * cell_x - 2, 0, from.width - 8),
        top = clamp_int(4 * cell_y - 2, 0, from.height - 8);
    vec4 terms[32]; /* the difference, and the two slopes */
    int count = 0;
    for (int y = top; y < top + 8; y++) {
        for (int x = left + (y - top) % 2; x < left + 8; x += 2) {
            vec4 own = floats_at(from, x, y);
            if (stays_in(to, x, y, motion))
                terms[count++] = (vec4){moved(to, x, y, motion)[0] - own[0], own[1], own[2]};
        }
    }
    if (count < 8)
        return (patch_fit){motion, .cost = INFINITY};
    float xx = covariance(terms, count, 1, 1) + 0.05f, yy = covariance(terms, count, 2, 2) + 0.05f;
    float xy = covariance(terms, count, 1, 2);
    float along_x = covariance(terms, count, 0, 1), along_y = covariance(terms, count, 0, 2);
    vec4 step =
        (vec4){xy * along_y - yy * along_x, xy * along_x - xx * along_y} / (xx * yy - xy * xy);
    return (patch_fit){motion, step, covariance(terms, count, 0, 0)};
}

twin_output twin_patch_search(const twin_arguments *arguments, int x, int y)
{
    static const int AROUND[][2] = {{4, 0}, {0, 4}, {-4, 0}, {0, -4}};
    float_image coarse = twin_input(arguments, "coarse");
    patch_fit best = fit_patch(arguments, x, y, 2 * floats_at(coarse, 2 * x + 1, 2 * y + 1));
    if (isinf(best.cost))
        return (twin_output){best.motion};
    for (int i = 0; i < 4; i++) {
        vec4 guess = 2 * floats_at(coarse, 2 * x + 1 + AROUND[i][0], 2 * y + 1 + AROUND[i][1]);
        patch_fit tried = fit_patch(arguments, x, y, guess);
        if (planar_length(guess - best.motion) >= 0.25f && tried.cost < best.cost)
            best = tried;
    }
    for (int i = 0; i < (int)twin_uniform(arguments, "descents"); i++) {
        float length = planar_length(best.step);
        patch_fit tried =
            fit_patch(arguments, x, y, best.motion + best.step * fminf(1, 2 / length));
        if (length > 0.03f && tried.cost < best.cost)
            best = tried;
    }
    return (twin_output){best.motion};
}

static float difference(const twin_arguments *arguments, int x, int y, vec4 motion)
{
    return fabsf(moved(twin_input(arguments, "to"), x, y, motion)[0] -
                 floats_at(twin_input(arguments, "from"), x, y)[0]);
}

twin_output twin_densify(const twin_arguments *arguments, int x, int y)
{
    vec4 sum = {0};
    float total = 0;
    for (int i = 0; i < 4; i++) {
        vec4 motion =
            floats_at(twin_input(arguments, "patches"), (x + 2) / 4 - i % 2, (y + 2) / 4 - i / 2);
        float weight = 1 / fmaxf(1, difference(arguments, x, y, motion));
        sum += weight * motion;
        total += weight;
    }
    return doubled(sum / total);
}

twin_output twin_enlarge(const twin_arguments *arguments, int x, int y)
{
    float_image coarse = twin_input(arguments, "coarse");
    vec4 motion = 2 * floats_between(coarse, (float)x / 2 - 0.25f, (float)y / 2 - 0.25f),
         rival = motion;
    for (int side = 0; side < 4; side++) {
        vec4 other = 2 * floats_at(coarse, x / 2 + SIDE_X[side], y / 2 + SIDE_Y[side]);
        if (planar_length(other - motion) > planar_length(rival - motion))
            rival = other;
    }
    float gain = 0;
    for (int i = -1; i <= 1; i++)
        gain += difference(arguments, x + i, y + i, motion) -
                difference(arguments, x + i, y + i, rival);
    return doubled(planar_length(rival - motion) > 1 && gain > 0 ? rival : motion);
}

static vec4 constraint(float along_x, float along_y, float change)
{
    return (vec4){along_x, along_y, change} / sqrtf(along_x * along_x + along_y * along_y + 1);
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
    vec4 rows[] = {constraint(mean[1], mean[2], change[0]),
                   constraint(across[1], across[2], change[1]),
                   constraint(down[1], down[2], change[2])};
    float gradient_weight = 2 / hypotf(hypotf(rows[1][2], rows[2][2]), 0.2f);
    float weights[] = {1 / hypotf(rows[0][2], 0.2f), gradient_weight, gradient_weight};

    /* (A + I) flow = mean of the neighbours + b */
    float xx = 1, xy = 0, yy = 1;
    vec4 b = {0};
    for (int i = 0; i < 3 && stays_in(to, x, y, motion); i++) {
        vec4 weighted = rows[i] * weights[i] / total;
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
                 (0.75f + 0.05f * planar_length(motion));
    return (twin_output){{stays_in(reverse, x, y, motion) ? fminf(fmaxf(miss - 1, 0), 1) : 1}};
}
