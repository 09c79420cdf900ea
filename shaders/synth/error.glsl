// The error of one tap: the weighted squared difference of a target node and a source pixel.
// STYLE_CHANNELS lists (weight, component, offset, depth), and GUIDE_CHANNELS lists (weight, offset,
// depth, offset of its modulation or -1). A guide has the same offset in the source and the target.

#include "synth/grid.glsl"
#include "synth/packing.glsl"

#if SOURCE_LAYERS > 1
uniform usampler2DArray source;
#else
uniform usampler2D source;
#endif
#if TARGET_LAYERS > 1
uniform usampler2DArray target;
#else
uniform usampler2D target;
#endif
uniform sampler2D image, image_high; // the current output: channels 1 to 4, and 5 to 8
uniform float weights[CHANNEL_COUNT]; // for differences as unpack_biased() gives them

struct Tap {
    uvec4 guides[TARGET_LAYERS];
    vec4 style[2];
};

Tap target_tap(ivec2 node)
{
    Tap tap;
    node = node_at(node);
#if TARGET_LAYERS > 1
#define FETCH_TARGET(layer) tap.guides[layer] = texelFetch(target, ivec3(node, layer), 0);
    EACH_TARGET_LAYER(FETCH_TARGET)
#else
    tap.guides[0] = texelFetch(target, node, 0);
#endif
    tap.style[0] = texelFetch(image, node, 0);
#if STYLE_PLANES > 1
    tap.style[1] = texelFetch(image_high, node, 0);
#else
    tap.style[1] = vec4(0.0);
#endif
    return tap;
}

#define WORD(words, at) words[(at) / 16][(at) / 4 % 4]
#define UNPACK(words, at, depth) unpack_biased(WORD(words, at), at, depth)

float modulation(uint word, int offset)
{
    return float(int((word >> (8 * (offset % 4))) & 0xffu)) / 255.0;
}

float squared(float value)
{
    return value * value;
}

float tap_error(Tap tap, ivec2 position)
{
    uvec4 words[SOURCE_LAYERS];
#if SOURCE_LAYERS > 1
#define FETCH_SOURCE(layer) words[layer] = texelFetch(source, ivec3(position, layer), 0);
    EACH_SOURCE_LAYER(FETCH_SOURCE)
#else
    words[0] = texelFetch(source, position, 0);
#endif
    float error = 0.0;
#define STYLE(w, c, at, depth) error += weights[w] * squared(UNPACK(words, at, depth) - to_biased(tap.style[c / 4][c % 4], at, depth));
#define GUIDE_SQUARE(at, depth) squared(UNPACK(words, at, depth) - UNPACK(tap.guides, at, depth))
#define GUIDE(w, at, depth) error += weights[w] * GUIDE_SQUARE(at, depth);
#define MODULATED(w, at, depth, by) error += (weights[w] * modulation(WORD(tap.guides, by), by)) * GUIDE_SQUARE(at, depth);
    CHANNELS(STYLE, GUIDE, MODULATED)
    return error;
}
