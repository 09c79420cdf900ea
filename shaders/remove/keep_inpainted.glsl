// Where the forward walk knew nothing, it takes over the blended picture, so that what was
// inpainted is tracked from here on. Output: the source map. Second output: the walk's picture.
#include "remove/sources.glsl"

uniform sampler2D sources, picture, blended;

vec4 shade(ivec2 pixel, out vec4 second)
{
    Source source = source_at(sources, pixel);
    bool is_new = source.cost == UNKNOWN_COST;
    second = is_new ? texelFetch(blended, pixel, 0) : texelFetch(picture, pixel, 0);
    return source_texel(is_new ? INPAINTED : source);
}
