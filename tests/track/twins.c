#include "video/paint/twins.h"

#include "base/maths.h"

#include <math.h>

#define SEAM 1.5f

static vec4 point(int x, int y)
{
    return (vec4){(float)x, (float)y};
}

static vec4 fetch(const twin_arguments *arguments, const char *name, int x, int y)
{
    return floats_at(twin_input(arguments, name), x, y);
}

static vec4 clamp_point(vec4 at, float low, float right, float bottom)
{
    return (vec4){clamp_float(at[0], low, right), clamp_float(at[1], low, bottom)};
}

static vec4 clamp_into(float_image picture, vec4 at)
{
    return clamp_point(at, 0, (float)picture.width - 1, (float)picture.height - 1);
}

vec4 twin_premultiplied(const twin_arguments *arguments, vec4 colour)
{
    int alpha = (int)twin_uniform(arguments, "alpha");
    if (alpha < 0)
        return colour;
    vec4 result = colour * colour[alpha];
    result[alpha] = colour[alpha];
    return result;
}

vec4 twin_straightened(const twin_arguments *arguments, vec4 colour)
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

twin_output twin_edge_guide(const twin_arguments *arguments, int x, int y)
{
    vec4 at = (point(x, y) + 0.5f) / twin_uniform(arguments, "scale") - 0.5f;
    vec4 blur = floats_between(twin_input(arguments, "blurred"), at[0], at[1]);
    return (twin_output){(fetch(arguments, "grey", x, y) - blur + 128) / 255};
}

twin_output twin_ramp(const twin_arguments *arguments, int x, int y)
{
    return (twin_output){point(x, y), point(x, y) * twin_uniform(arguments, "position_scale")};
}

twin_output twin_prime(const twin_arguments *arguments, int x, int y)
{
    vec4 colour = fetch(arguments, "key", x, y);
    return (twin_output){twin_premultiplied(arguments, colour), colour};
}

/* Interpolates the map's offsets from the identity, with the nearest's in place of any beyond a
 * seam. */
static vec4 follow(float_image map, vec4 at, float unit)
{
    vec4 inside = clamp_into(map, at), sum = {0};
    int near_x = (int)(inside[0] + 0.5f), near_y = (int)(inside[1] + 0.5f);
    vec4 own = floats_at(map, near_x, near_y) / unit - point(near_x, near_y);
    for (int i = 0; i < 4; i++) {
        int x = (int)inside[0] + i % 2, y = (int)inside[1] + i / 2;
        vec4 offset = floats_at(map, x, y) / unit - point(x, y), gap = inside - point(x, y);
        sum += (1 - fabsf(gap[0])) * (1 - fabsf(gap[1])) *
               (planar_length(offset - own) < SEAM ? offset : own);
    }
    return (at + sum) * unit;
}

twin_output twin_carry(const twin_arguments *arguments, int x, int y)
{
    vec4 at = point(x, y) + fetch(arguments, "flow", x, y);
    return (twin_output){
        follow(twin_input(arguments, "places"), at, 1),
        follow(twin_input(arguments, "positions"), at, twin_uniform(arguments, "position_scale"))};
}

static float cubic_kernel(float distance)
{
    const float a = -0.75f, t = fabsf(distance);
    return t < 1 ? ((a + 2) * t - (a + 3)) * t * t + 1 : a * (((t - 5) * t + 8) * t - 4);
}

static vec4 sample_cubic(const twin_arguments *arguments, const char *name, vec4 at)
{
    int left = (int)floorf(at[0]), top = (int)floorf(at[1]);
    float bounding_reach = twin_uniform(arguments, "alpha") < 0 ? 2 : 1;
    vec4 sum = {0}, low = sum + INFINITY, high = -low;
    for (int tap = 0; tap < 16; tap++) {
        int x = left - 1 + tap % 4, y = top - 1 + tap / 4;
        vec4 colour = twin_premultiplied(arguments, fetch(arguments, name, x, y)),
             gap = at - point(x, y);
        sum += cubic_kernel(gap[0]) * cubic_kernel(gap[1]) * colour;
        vec4 from_centre = point(x - left, y - top) - 0.5f;
        for (int c = 0;
             c < 4 && fmaxf(fabsf(from_centre[0]), fabsf(from_centre[1])) < bounding_reach; c++) {
            low[c] = fminf(low[c], colour[c]);
            high[c] = fmaxf(high[c], colour[c]);
        }
    }
    for (int c = 0; c < 4; c++)
        sum[c] = clamp_float(sum[c], low[c], high[c]);
    return sum;
}

twin_output twin_warp(const twin_arguments *arguments, int x, int y)
{
    vec4 at =
        clamp_into(twin_input(arguments, "flow"), point(x, y) + fetch(arguments, "flow", x, y));
    return (twin_output){sample_cubic(arguments, "previous", at),
                         1 - fetch(arguments, "occlusion", x, y)};
}

static vec4 realign(const twin_arguments *arguments, int x, int y, vec4 place)
{
    float share = twin_uniform(arguments, "colour_share") / 9, xx = 8, xy = 0, yy = 8, u = 0, v = 0;
    for (int j = -2; j <= 2; j += 2) {
        for (int i = -2; i <= 2; i += 2) {
            vec4 own = fetch(arguments, "slopes", x + i, y + j), at = place + point(i, j);
            float change =
                own[0] - floats_between(twin_input(arguments, "key_grey"), at[0], at[1])[0];
            xx += share * own[1] * own[1];
            xy += share * own[1] * own[2];
            yy += share * own[2] * own[2];
            u += share * own[1] * change;
            v += share * own[2] * change;
        }
    }
    return clamp_point((vec4){yy * u - xy * v, xx * v - xy * u} / (xx * yy - xy * xy), -0.3f, 0.3f,
                       0.3f);
}

twin_output twin_settle(const twin_arguments *arguments, int x, int y)
{
    float_image field = twin_input(arguments, "field");
    int side = (int)twin_uniform(arguments, "patch_size"), radius = side / 2;
    int inner_x = clamp_int(x, radius, field.width - 1 - radius),
        inner_y = clamp_int(y, radius, field.height - 1 - radius);
    vec4 match = floats_at(field, inner_x, inner_y),
         place = match + point(x - inner_x, y - inner_y);
    vec4 gap = fetch(arguments, "carried", x, y) - place;
    if (fabsf(gap[0]) < SEAM && fabsf(gap[1]) < SEAM)
        for (int c = 0; c < 2; c++)
            place[c] += fabsf(gap[c]) > 0.5f ? copysignf(0.4f, gap[c]) : gap[c];
    return (twin_output){place + realign(arguments, x, y, place),
                         {log2f(1 + match[2] / (float)(8 * side * side)) / 16}};
}

static float likeness(const twin_arguments *arguments, vec4 a, vec4 b)
{
    vec4 difference = (a - b) * 255 / 4, squares = difference * difference;
    return 1 /
           (1 + twin_uniform(arguments, "colour_share") * (squares[0] + squares[1] + squares[2]));
}

twin_output twin_render(const twin_arguments *arguments, int x, int y)
{
    float_image places = twin_input(arguments, "places"),
                key_frame = twin_input(arguments, "key_frame");
    vec4 seen = fetch(arguments, "frame", x, y), place = {0}, colour = {0};
    vec4 own = floats_at(places, x, y);
    vec4 own_paint = fetch(arguments, "key", (int)(own[0] + 0.5f), (int)(own[1] + 0.5f));
    int alpha = (int)twin_uniform(arguments, "alpha");
    float agreeing = 0, total = 0;
    for (int tap = 0; tap < 25; tap += 2) {
        int u = clamp_int(x + tap % 5 - 2, 0, places.width - 1),
            v = clamp_int(y + tap / 5 - 2, 0, places.height - 1);
        vec4 proposed = floats_at(places, u, v) + point(x - u, y - v);
        if (planar_length(proposed - own) < SEAM) {
            place += proposed;
            agreeing++;
            continue;
        }
        int key_x = (int)(proposed[0] + 0.5f), key_y = (int)(proposed[1] + 0.5f);
        float weight = likeness(arguments, floats_at(key_frame, key_x, key_y), seen);
        vec4 paint = fetch(arguments, "key", key_x, key_y);
        weight *= alpha < 0 ? 1 : 1 - fabsf(paint[alpha] - own_paint[alpha]);
        colour += weight * twin_premultiplied(arguments, paint);
        total += weight;
    }
    place /= agreeing;
    float weight =
        agreeing * likeness(arguments, floats_between(key_frame, place[0], place[1]), seen);
    colour += weight * sample_cubic(arguments, "key", place);
    return (twin_output){twin_straightened(arguments, colour / (total + weight)), place};
}

twin_output twin_anchor(const twin_arguments *arguments, int x, int y)
{
    if (fetch(arguments, "trust", x, y)[0] > 0)
        return (twin_output){fetch(arguments, "carried", x, y)};
    return (twin_output){fetch(arguments, "places", x, y) *
                         twin_uniform(arguments, "position_scale")};
}
