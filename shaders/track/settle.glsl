// Gives the field back its fractions of a pixel. Where the search kept about the match that the
// flow carried in, the carried place stands, so that paint glides instead of stepping.
// Second output: the match's error.
#include "flow/sampling.glsl"
#include "track/error.glsl"
#include "track/seam.glsl"

uniform sampler2D field, carried;
uniform sampler2D slopes;   // this frame's grey and its derivatives
uniform sampler2D key_grey; // the key's frame
uniform int patch_size;
uniform float colour_share; // as in render.glsl

const float SLACK = 0.4; // a match that moved by one pixel draws its place just inside that pixel
const int TAP_SPACING = 2;
const float DAMPING = 8.0; // the squared slope, in grey levels a pixel, that earns half a step
const float LONGEST_STEP = 0.3;

// A Gauss-Newton step that lines the key's frame up with this one, so that the flow's small errors
// do not add up.
vec2 realign(ivec2 pixel, vec2 place)
{
    vec2 pull = vec2(0.0);
    vec3 tensor = vec3(0.0);
    for (int tap = 0; tap < 9; tap++) {
        ivec2 offset = TAP_SPACING * (ivec2(tap % 3, tap / 3) - 1);
        vec3 own = fetch_clamped(slopes, pixel + offset).xyz;
        pull += (own.x - sample_at(key_grey, place + vec2(offset)).r) * own.yz;
        tensor += own.yyz * own.yzz;
    }
    pull *= colour_share / 9.0;
    vec3 h = tensor * (colour_share / 9.0) + vec3(DAMPING, 0.0, DAMPING);
    vec2 solved = mat2(h.z, -h.y, -h.y, h.x) * pull / (h.x * h.z - h.y * h.y);
    return clamp(solved, -LONGEST_STEP, LONGEST_STEP);
}

vec4 shade(ivec2 pixel, out vec4 second)
{
    // A patch that hangs over the border cannot match its own place, so it follows one that fits.
    int radius = patch_size / 2;
    ivec2 inner = clamp(pixel, ivec2(radius), textureSize(field, 0) - 1 - radius);
    vec3 match = texelFetch(field, inner, 0).xyz;
    second = vec4(encode_error(match.z / float(patch_size * patch_size)));

    vec2 place = match.xy + vec2(pixel - inner);
    vec2 gap = texelFetch(carried, pixel, 0).xy - place;
    if (max(abs(gap.x), abs(gap.y)) < SEAM_PIXELS)
        place += mix(gap, SLACK * sign(gap), greaterThan(abs(gap), vec2(0.5)));
    return vec4(place + realign(pixel, place), 0.0, 0.0);
}
