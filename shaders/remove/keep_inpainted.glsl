// Where a walk knew nothing, or the other has a better inpainting, it takes over the blended
// picture, which is then tracked from here on.
// Output: the source map. Second output: the walk's picture.
#include "remove/sources.glsl"

uniform sampler2D sources, picture, blended, other_cost;

vec4 shade(ivec2 pixel, out vec4 second)
{
    Source source = source_at(sources, pixel);
    float other = UNKNOWN_COST * texelFetch(other_cost, pixel, 0).r;
    bool is_new = source.cost == UNKNOWN_COST ||
                  (source.cost == INPAINTED_COST && abs(other - INPAINTED_COST) < 0.5);
    second = is_new ? texelFetch(blended, pixel, 0) : texelFetch(picture, pixel, 0);
    return source_texel(is_new ? INPAINTED : source);
}
