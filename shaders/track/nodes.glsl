// The tracker works on nodes, the pixels of one level of the pyramid. A field of offsets says which
// point of the key each node shows: its source coordinate is its position plus xy, in nodes.
#include "common/colour.glsl"
#include "common/sampling.glsl"

vec2 texel;

// A pass calls this first, with any texture of the nodes' size: in a loop or a branch, llvmpipe
// works out sizes lane by lane.
void load_nodes(sampler2D any)
{
    texel = 1.0 / vec2(textureSize(any, 0));
}

// Clamps at the border, and is bilinear if the sampler is.
vec4 at(sampler2D image, vec2 position)
{
    return textureLod(image, (position + 0.5) * texel, 0.0);
}

bool is_on_grid(vec2 position)
{
    vec2 share = (position + 0.5) * texel;
    return all(lessThanEqual(abs(share - 0.5), 0.5 + 0.25 * texel));
}

// Whether two nodes `apart` from each other show one piece of paint, at any rotation.
// Otherwise a seam lies between them.
bool continues(vec2 offset, vec2 other, vec2 apart)
{
    const float MOST_SQUEEZE = 2.6; // distance in the key over distance in the frame
    vec2 in_key = apart + other - offset;
    return dot(in_key, in_key) <= MOST_SQUEEZE * MOST_SQUEEZE * dot(apart, apart);
}

// Interpolates a field of offsets among the nodes that continue the nearest one. A plain bilinear
// tap at a seam would point halfway between two parts of the key.
vec4 sample_field(sampler2D field, vec2 position)
{
    vec2 nearest = floor(position + 0.5), rest = position - nearest;
    vec2 way = 2.0 * step(0.0, rest) - 1.0;
    vec4 own = at(field, nearest), change = vec4(0.0);
    for (int i = 1; i < 4; i++) {
        vec2 corner = vec2(i & 1, i >> 1), share = mix(1.0 - abs(rest), abs(rest), corner);
        vec4 other = at(field, nearest + corner * way);
        change += continues(own.xy, other.xy, corner * way) ? share.x * share.y * (other - own)
                                                            : vec4(0.0);
    }
    return own + change;
}
