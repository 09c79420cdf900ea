// A round of PatchMatch for two matches at once: the most similar patch of the key's subject, and
// that of its background. Which of them is better is the segmenter's main cue.
// Output: the key's pixels of the subject's match (xy) and of the background's (zw).
// Second output: the resemblance (x), log odds that are positive if the subject's match is the
// better, and that match's RMS error in grey levels (y).
#include "common/fetch.glsl"
#include "common/random.glsl"
#include "subject/descriptor.glsl"

uniform usampler2D key; // labelled descriptors
uniform sampler2D matches, motion;
uniform float carry;  // 1 if `matches` are the last frame's, and else 0
uniform ivec4 bounds; // the first and last pixel of `matches` that may be read
uniform vec4 subject; // the corner and size of a box around the key's subject
uniform int stride;   // to the neighbours whose matches are tried
uniform uint seed;

const vec4 WEIGHTS = vec4(1.0, 1.0, 1.0, 1.4); // of each row of a descriptor
const float NO_MATCH = 32.0 * GREY_LEVELS * GREY_LEVELS;
const float NOISE = 2.0; // grey levels
const float FAR_PIXELS = 16.0, NEAR_PIXELS = 2.0; // radii of the random search

mat4 own;
vec2 key_size, key_texel;
vec4 best;
vec2 least = vec2(NO_MATCH);

// A candidate counts for whichever of the two it lands on.
void try_match(vec2 position)
{
    vec2 at = clamp(floor(position + 0.5), vec2(0.0), key_size - 1.0);
    uvec4 stored = FETCH(key, at, key_texel);
    vec4 a = own[0] - unpack_column(stored.x), b = own[1] - unpack_column(stored.y);
    vec4 c = own[2] - unpack_column(stored.z), d = own[3] - unpack_column(stored.w);
    float cost = dot(a * a + b * b + c * c + d * d, WEIGHTS * WEIGHTS);
    uint label = label_of(stored);
    // Not as one mix() with a swizzled bvec, which NVIDIA's compiler gets wrong.
    if (label == SUBJECT && cost < least.x) {
        least.x = cost;
        best.xy = at;
    }
    if (label == BACKGROUND && cost < least.y) {
        least.y = cost;
        best.zw = at;
    }
}

vec4 matches_at(ivec2 pixel)
{
    return texelFetch(matches, clamp(pixel, bounds.xy, bounds.zw), 0);
}

void try_both(vec4 pair)
{
    try_match(pair.xy);
    try_match(pair.zw);
}

vec4 random_offsets(inout uint state, float reach)
{
    vec2 first = random_pair(state);
    return reach * (2.0 * vec4(first, random_pair(state)) - 1.0);
}

vec4 shade(ivec2 pixel, out vec4 second)
{
    own = describe(pixel);
    key_size = vec2(textureSize(key, 0));
    key_texel = 1.0 / key_size;
    ivec2 from = pixel + ivec2(floor(carry * texelFetch(motion, pixel, 0).xy + 0.5));
    best = matches_at(from);
    try_both(best);
    // Propagation: two neighbours give their offset, for rigid parts, and two their match.
    try_both(matches_at(from + stride * LEFT) - vec2(stride * LEFT).xyxy);
    try_both(matches_at(from + stride * UP) - vec2(stride * UP).xyxy);
    try_both(matches_at(from + stride * RIGHT));
    try_both(matches_at(from + stride * DOWN));
    uint state = random_start(scramble(seed), pixel);
    try_match(subject.xy + subject.zw * random_pair(state));
    try_match(key_size * random_pair(state));
    try_both(best + random_offsets(state, FAR_PIXELS));
    try_both(best + random_offsets(state, NEAR_PIXELS));
    vec2 rms = sqrt(least / 16.0);
    second = vec4(distance_log_odds(rms.x, rms.y, NOISE), rms.x, 0.0, 0.0);
    return best;
}
