// Paints a pixel by reading the key through the NNF. Within a piece that takes one sample. At a
// seam the pieces vote, and one step of mean shift lets those nearest to the mean win. The mean
// itself would blur the strokes, and be a colour that the key may not have.
// Output: the premultiplied colour.
#include "common/robust.glsl"
#include "paint/cubic.glsl"
#include "paint/nnf.glsl"
#include "paint/piece.glsl"

uniform sampler2D nnf, linear_nnf; // the second is the first, sampled linearly
uniform sampler2D key, gain, seam_shift;
// Sampled linearly. It has twice the key's size if DOUBLED.
uniform sampler2D premultiplied_key;
#ifdef GRADED
#include "paint/grade.glsl"
uniform sampler2D frame, key_frame, base_layer;
#endif
#ifdef FEATHERED
uniform sampler2D feathers; // from feather.glsl, sampled linearly
#endif
uniform float node_size; // in pixels
uniform float relight;
uniform bool is_grey;

// Octaves of weight for each squared node of distance.
const float VOTE_FALL = 5.4 / float(SEAM_NODES);
const float VOTE_SCALE = 12.0 / 255.0; // of the Cauchy weight on a colour difference
const float LEAST_APART = 0.4;         // nodes

float size; // of a node, which llvmpipe would read lane by lane in a branch

vec4 quick_paint(vec2 source)
{
#ifdef DOUBLED
    return textureLod(premultiplied_key, (source + 0.25) * pixel_texel, 0.0);
#else
    return at_pixel(premultiplied_key, source);
#endif
}

vec4 shifted(vec4 colour, vec3 shift)
{
    return max(colour + coverage(colour) * vec4(shift, 0.0), min(colour, 0.0));
}

vec4 feathered(vec4 colour, vec2 position)
{
#ifdef FEATHERED
    return shifted(colour, at(feathers, position).rgb);
#else
    return colour;
#endif
}

#ifdef GRADED
vec3 footage; // the frame, with the gain divided out
response own_response;

// The key and its frame must be sampled alike, for their difference to cancel.
vec4 own_paint(vec2 source)
{
    return shifted(sample_cubic(key, source, true),
                   respond(own_response, footage - sample_cubic(key_frame, source, false).rgb));
}

vec4 other_paint(vec2 source)
{
    source = floor(source + 0.5);
    return shifted(quick_paint(source),
                   respond(own_response, footage - at_pixel(key_frame, source).rgb));
}

// Moves the colour to the base layer's, except in the direction that the footage's luma decides.
vec4 apply_base_layer(vec4 colour, vec2 position)
{
    vec4 wanted = at(base_layer, position);
    vec3 shift = wanted.a * (wanted.rgb - straightened(colour).rgb), luma = own_response.luma;
    return shifted(colour, shift - luma * dot(shift, luma) / (dot(luma, luma) + 1e-4));
}
#else
#define other_paint quick_paint
#ifdef DOUBLED
#define own_paint quick_paint
#else
#define own_paint(source) sample_cubic(key, source, true)
#endif
#endif

vec4 vote(vec2 pixel, vec2 position, vec2 offset, vec4 own)
{
    vec2 nearest = floor(position + 0.5);
    vec4 changes[SEAM_NODES], mean = vec4(0.0);
    float weights[SEAM_NODES], total = 0.0;
    for (int i = 0; i < SEAM_NODES; i++) {
        vec2 node = nearest + square_tap(i, SEAM_SIDE), apart = node - position,
             other = i == MIDDLE_NODE ? offset : at(nnf, node).xy;
        bool is_own = i == MIDDLE_NODE || is_one_piece(offset, other, max(abs(apart), LEAST_APART));
        changes[i] = feathered(is_own ? own : other_paint(pixel + size * other), node) - own;
        weights[i] = exp2(-VOTE_FALL * dot(apart, apart));
        mean += weights[i] * changes[i];
        total += weights[i];
    }
    mean /= total;
    vec4 sum = vec4(0.0);
    total = 0.0;
    for (int i = 0; i < SEAM_NODES; i++) {
        vec4 miss = min(abs(changes[i] - mean), 4.0) / VOTE_SCALE;
        float near = cauchy(squared(miss), 1.0), weight = weights[i] * near * near;
        sum += weight * changes[i];
        total += weight;
    }
    return own + sum / total;
}

vec4 shade(ivec2 whole)
{
    load_nodes(nnf);
    load_cubic(key);
    size = abs(node_size);
    vec2 pixel = vec2(whole), position = (pixel + 0.5) / size - 0.5;
    vec4 own = at(linear_nnf, position);
    bool is_near_seam = !IS_PLAIN && near_seam(own) > 0.0;
    vec2 among_seams = position;
    if (is_near_seam) {
        among_seams -= at(seam_shift, position).xy;
        own = sample_piece(nnf, position, floor(among_seams + 0.5));
    }
#ifdef GRADED
    footage = at_pixel(frame, pixel).rgb / at(gain, position).rgb;
    own_response = response_at(position + own.xy);
#endif
    vec4 colour = own_paint(pixel + size * own.xy);
    colour = is_near_seam ? vote(pixel, among_seams, own.xy, colour) : feathered(colour, position);
#ifdef GRADED
    colour = apply_base_layer(colour, position);
#endif
#ifndef NO_RELIGHT
    vec4 illumination = at(gain, position);
    illumination.rgb = is_grey ? vec3(dot(illumination.rgb, LUMA)) : illumination.rgb;
    colour *= mix(mix(vec4(1.0), illumination, relight), vec4(1.0), is_alpha());
#endif
    return colour;
}
