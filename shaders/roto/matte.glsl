// Draws the matte at the footage's size. Near a boundary it is matting with two colours: a pixel's
// share of each side is where its colour lies between their means. Where those are too alike, the
// shrunk outline is enlarged instead.
// Output: the objects' colours over black (rgb), and the opacity (a).
#include "common/sampling.glsl"
#include "roto/boundary.glsl"
#include "roto/common.glsl"

uniform sampler2D frame;
uniform sampler2D boundaries, shrunk;  // at the shrunk size
uniform vec4 colours[1 + MAX_OBJECTS]; // by label
uniform float scale;                   // the footage's pixels to a shrunk one

const int WINDOW_RADIUS = 3; // shrunk pixels
const float OUTLINE_SIGMA = 0.6, BAND_SIGMA = 1.5; // shrunk pixels
const float NOISE = 12.0 / GREY_LEVELS;
const float CLEAN_SHARE = 0.1; // this near to a side's colour, a pixel is wholly that side's
const float OUTLINE_SHARPNESS = 1.5; // of the enlarged outline
const float BAND = 0.15;             // of the window that each side needs for full matting
const float FAINT_EDGE = 0.6, CLEAR_EDGE = 0.9; // separabilities

struct Side {
    vec4 sum; // of the colours, and of their weights
    float squares;
};

void add_to_side(inout Side side, vec3 colour, float weight)
{
    side.sum += weight * vec4(colour, 1.0);
    side.squares += weight * dot(colour, colour);
}

// The mean colour and its variance.
vec4 end_side(Side side)
{
    float weight = max(side.sum.w, 1e-9);
    vec3 mean = side.sum.rgb / weight;
    return vec4(mean, max(side.squares / weight - dot(mean, mean), 0.0));
}

float own_share(vec3 colour, vec2 position, ivec2 centre, vec2 labels)
{
    const int SIDE = 2 * WINDOW_RADIUS + 1;
    const vec2 FALLOFF = -0.5 / vec2(OUTLINE_SIGMA * OUTLINE_SIGMA, BAND_SIGMA * BAND_SIGMA);
    vec2 texel = 1.0 / vec2(textureSize(boundaries, 0));
    Side own = Side(vec4(0.0), 0.0), other = own;
    vec2 shares = vec2(0.0), weights = vec2(0.0);
    for (int i = 0; i < SIDE * SIDE; i++) {
        vec2 at = vec2(centre + ivec2(i % SIDE, i / SIDE) - WINDOW_RADIUS);
        Boundary boundary = unpack_boundary(textureLod(boundaries, (at + 0.5) * texel, 0.0));
        vec3 seen = textureLod(shrunk, (at + 0.5) * texel, 0.0).rgb;
        vec2 near = exp(FALLOFF * dot(at - position, at - position));
        vec2 is = vec2(equal(boundary.labels.xx, labels));
        shares += near * is.x;
        weights += near;
        // Pixels at the boundary are mixtures themselves.
        float weight = near.y * boundary.inset * boundary.inset;
        add_to_side(own, seen, is.x * weight);
        add_to_side(other, seen, is.y * weight);
    }
    shares /= weights;
    vec4 inside = end_side(own), outside = end_side(other);
    vec3 across = inside.rgb - outside.rgb;
    float contrast = dot(across, across);
    float along = dot(colour - outside.rgb, across) / max(contrast, 1e-6);
    float by_colour = clamp((along - CLEAN_SHARE) / (1.0 - 2.0 * CLEAN_SHARE), 0.0, 1.0);
    float by_outline = clamp(0.5 + OUTLINE_SHARPNESS * scale * (shares.x - 0.5), 0.0, 1.0);
    float separability = contrast / (contrast + 2.0 * (inside.w + outside.w) + NOISE * NOISE);
    float in_band = smoothstep(0.0, BAND, min(shares.y, 1.0 - shares.y));
    return mix(by_outline, by_colour, in_band * smoothstep(FAINT_EDGE, CLEAR_EDGE, separability));
}

vec4 shade(ivec2 pixel)
{
    vec2 position = (vec2(pixel) + 0.5) / scale - 0.5;
    ivec2 centre = ivec2(position + 0.5);
    vec2 labels = unpack_boundary(fetch_clamped(boundaries, centre)).labels;
    vec3 colour = clamp(texelFetch(frame, pixel, 0).rgb, 0.0, 1.0);
    float share = 1.0;
    if (labels.x != labels.y)
        share = own_share(colour, position, centre, labels);
    return mix(colours[int(labels.y)], colours[int(labels.x)], share);
}
