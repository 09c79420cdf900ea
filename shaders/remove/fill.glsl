// A walk's picture of a frame: the resampled background wherever a reference has it.
// Second output: the source's cost over UNKNOWN_COST, which fits a texture of 0 to 1.
#include "remove/sources.glsl"

uniform sampler2D frame, resampled, sources;

vec4 shade(ivec2 pixel, out vec4 second)
{
    Source source = source_at(sources, pixel);
    second = vec4(source.cost / UNKNOWN_COST);
    return source.reference == THIS_FRAME ? texelFetch(frame, pixel, 0)
                                          : texelFetch(resampled, pixel, 0);
}
