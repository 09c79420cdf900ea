// Adds to the mesh how far each cell moved while the shutter was open (zw), in pixels.
uniform sampler2D mesh, last_mesh;
uniform sampler2D shutter; // one texel

vec4 shade(ivec2 cell)
{
    vec2 now = texelFetch(mesh, cell, 0).xy, before = texelFetch(last_mesh, cell, 0).xy;
    return vec4(now, texelFetch(shutter, ivec2(0), 0).x * (now - before));
}
