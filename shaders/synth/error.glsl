// The error of one tap: the weighted squared difference of a target node and a source pixel.
// CHANNELS lists STYLE(group, component, offset, depth) and GUIDE(group, offset, depth). A guide
// has the same offset in the source and the target. The channels of a group share a weight, and
// GROUPS lists STYLE(group), GUIDE(group) and MODULATED(group, offset of the modulation).

#include "synth/grid.glsl"
#include "synth/packing.glsl"

#if SOURCE_LAYERS > 1
uniform usampler2DArray source;
#define FETCH_SOURCE(layer) tap.words[layer] = textureLod(source, vec3(place, layer), 0.0);
#else
uniform usampler2D source;
#define FETCH_SOURCE(layer) tap.words[layer] = textureLod(source, place, 0.0);
#endif
#if TARGET_LAYERS > 1
uniform usampler2DArray target;
#define FETCH_TARGET(layer) tap.words[layer] = textureLod(target, vec3(place, layer), 0.0);
#else
uniform usampler2D target;
#define FETCH_TARGET(layer) tap.words[layer] = textureLod(target, place, 0.0);
#endif
uniform sampler2D image, image_high;  // the current output: channels 1 to 4, and 5 to 8
uniform float group_weights[GROUP_COUNT]; // for differences of unpack_biased() values
#ifdef TARGET_MASK
uniform sampler2D marked;
uniform float marked_trust; // how much the output counts where it is still a guess
float distrust;
#endif

float weights[GROUP_COUNT];
vec2 source_texel;
vec2 source_pitch; // from one tap of a patch to the next

// In place of load_grid(), and for the same reason.
void load_metric()
{
    load_grid();
    source_texel = TEXEL_SIZE(source);
    source_pitch = float(node_step) * source_texel;
#ifdef TARGET_MASK
    distrust = 1.0 - marked_trust;
#endif
#define LOAD(g) weights[g] = abs(group_weights[g]);
#define LOAD_MODULATED(g, by) LOAD(g)
    GROUPS(LOAD, LOAD, LOAD_MODULATED)
}

struct SourceTap {
    uvec4 words[SOURCE_LAYERS];
};

struct TargetTap {
    uvec4 words[TARGET_LAYERS];
    vec4 style[2];
    float trust, pull; // of the style; and 0 where no vote can change it
};

// Taps are asked for in texture coordinates, which a walk over a patch just adds to. Converting
// each from integers is slow on GPUs.
vec2 source_place(ivec2 match)
{
    return CENTRE(match, source_texel);
}

vec2 target_place(ivec2 node)
{
    return CENTRE(node, node_texel);
}

SourceTap source_tap(vec2 place)
{
    SourceTap tap;
    EACH_SOURCE_LAYER(FETCH_SOURCE)
    return tap;
}

TargetTap target_tap(vec2 place)
{
    TargetTap tap;
#ifdef WRAP
    place = fract(place);
#endif
    EACH_TARGET_LAYER(FETCH_TARGET)
    tap.style[0] = textureLod(image, place, 0.0);
#if STYLE_PLANES > 1
    tap.style[1] = textureLod(image_high, place, 0.0);
#else
    tap.style[1] = vec4(0.0);
#endif
#ifdef TARGET_MASK
    float is_marked = textureLod(marked, place, 0.0).x;
    tap.trust = 1.0 - distrust * is_marked;
#ifndef WRAP
    // Repeating the border would bend the pattern that a hole there has to continue.
    tap.trust = floor(place) == vec2(0.0) ? tap.trust : 0.0;
#endif
    tap.pull = tap.trust * is_marked;
#else
    tap.trust = tap.pull = 1.0;
#endif
    return tap;
}

float squared(float value)
{
    return value * value;
}

float modulation(uint word, int offset)
{
    return float(int((word >> (8 * (offset % 4))) & 0xffu)) / 255.0;
}

// GLSL 3.30 has no line continuation, hence the many small macros.
#define WORD(tap, at) tap.words[at / 16][at / 4 % 4]
#define VALUE(tap, at, depth) unpack_biased(WORD(tap, at), at, depth)
#define SQUARE(at, depth) squared(VALUE(a, at, depth) - VALUE(b, at, depth))
#define OUTPUT(c, at, depth) to_biased(a.style[c / 4][c % 4], at, depth)

#define CLEAR(g) sums[g] = 0.0;
#define CLEAR_MODULATED(g, by) CLEAR(g)

float tap_error(TargetTap a, SourceTap b)
{
    float sums[GROUP_COUNT], sum = 0.0;
#define ADD_STYLE(g, c, at, depth) sums[g] += squared(OUTPUT(c, at, depth) - VALUE(b, at, depth));
#define ADD_GUIDE(g, at, depth) sums[g] += SQUARE(at, depth);
#define WEIGH_STYLE(g) sum += a.trust * weights[g] * sums[g];
#define WEIGH(g) sum += weights[g] * sums[g];
#define WEIGH_MODULATED(g, by) sum += weights[g] * modulation(WORD(a, by), by) * sums[g];
    GROUPS(CLEAR, CLEAR, CLEAR_MODULATED)
    CHANNELS(ADD_STYLE, ADD_GUIDE)
    GROUPS(WEIGH_STYLE, WEIGH, WEIGH_MODULATED)
    return sum;
}

// The same measure between two source pixels, over the style alone.
float style_distance(SourceTap a, SourceTap b)
{
    float sums[GROUP_COUNT], sum = 0.0;
#define ADD_STYLES(g, c, at, depth) sums[g] += SQUARE(at, depth);
#define SKIP_CHANNEL(g, at, depth)
#define SKIP(g)
#define SKIP_MODULATED(g, by)
    GROUPS(CLEAR, CLEAR, CLEAR_MODULATED)
    CHANNELS(ADD_STYLES, SKIP_CHANNEL)
    GROUPS(WEIGH, SKIP, SKIP_MODULATED)
    return sum;
}

// Errors are scaled to the whole patch, however few of its pixels are nodes.
const float PATCH_AREA = float(PATCH_SIZE * PATCH_SIZE);
