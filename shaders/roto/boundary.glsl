// What a pixel knows of the boundaries between objects, and how that is stored in an RGBA8 texel.
#include "common/colour.glsl"

struct Boundary {
    vec2 labels; // the pixel's own (x) and the nearest other (y), or its own again if none is near
    float inset; // how far inside its region it lies, from 0 to 1
};

vec4 pack_boundary(Boundary boundary)
{
    return vec4(boundary.labels / GREY_LEVELS, boundary.inset, 0.0);
}

Boundary unpack_boundary(vec4 texel)
{
    return Boundary(round(GREY_LEVELS * texel.xy), texel.z);
}
