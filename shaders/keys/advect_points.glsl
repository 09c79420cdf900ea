// Moves a point of the scene for each pixel along the flow, to find how long it stays in view.
// x: its age, in frames. yz: its offset from the pixel's centre, so that slow motion adds up.
// A pixel takes the point that lands nearest. If none comes close, something has come into view
// there, and a new point starts.

uniform sampler2D points, flow, onward;

const float REACH_PIXELS = 1.0;

vec4 shade(ivec2 pixel)
{
    ivec2 source = pixel + ivec2(floor(texelFetch(flow, pixel, 0).xy + 0.5));
    vec4 nearest = vec4(0.0);
    float least = REACH_PIXELS * REACH_PIXELS;
    for (int i = 0; i < 9; i++) {
        ivec2 from = clamp(source + ivec2(i % 3, i / 3) - 1, ivec2(0), textureSize(points, 0) - 1);
        vec4 point = texelFetch(points, from, 0);
        vec2 offset = vec2(from - pixel) + point.yz + texelFetch(onward, from, 0).xy;
        if (dot(offset, offset) < least) {
            least = dot(offset, offset);
            nearest = vec4(point.x + 1.0, offset, 0.0);
        }
    }
    return nearest;
}
