// Joins the strokes that a seam cuts, by a coherence-enhancing shock filter (Weickert, 2003).
// Pieces meet to within a pixel at best, so an edge that crosses several is notched and soft. It is
// averaged along its length, and steepened within the colours on its two sides.
// Output: the colour, with straight alpha.
#include "common/sampling.glsl"
#include "paint/alpha.glsl"

uniform sampler2D voted;      // from render.glsl, sampled linearly
uniform sampler2D directions; // from edge_direction.glsl, sampled linearly
uniform float node_size;      // in pixels

const float ALONG = 1.1, ACROSS = 1.3; // pixels
const float SIDE_SPACING = 0.7;        // of ALONG, for the taps on either side
const float STEEPENING = 2.4;          // the gain of the unsharp mask across the edge
const float CLEAR_DIRECTION = 0.3;     // the coherence from which the filter acts in full

vec4 shade(ivec2 whole)
{
    vec4 own = texelFetch(voted, whole, 0);
    if (IS_PLAIN)
        return straightened(own);
    vec2 pixel = vec2(whole);
    vec3 direction = sample_at(directions, (pixel + 0.5) / node_size - 0.5).xyz;
    float coherence = length(direction.xy);
    // Half of the tensor's angle.
    vec2 halves = sqrt(max(0.5 + vec2(0.5, -0.5) * direction.x / (coherence + 1e-9), 0.0));
    vec2 normal = vec2(halves.x, direction.y < 0.0 ? -halves.y : halves.y),
         along = ALONG * vec2(-normal.y, normal.x);
    vec4 middle =
        own + (sample_at(voted, pixel + along) - own + sample_at(voted, pixel - along) - own) / 3.0;
    vec2 ahead = pixel + ACROSS * normal, behind = pixel - ACROSS * normal;
    vec4 front = 0.5 * (sample_at(voted, ahead + SIDE_SPACING * along) +
                        sample_at(voted, ahead - SIDE_SPACING * along));
    vec4 back = 0.5 * (sample_at(voted, behind + SIDE_SPACING * along) +
                       sample_at(voted, behind - SIDE_SPACING * along));
    vec4 steep = middle + STEEPENING * (middle - 0.5 * (front + back));
    steep = without_fireflies(
        clamp(steep, min(min(front, back), middle), max(max(front, back), middle)), middle);
    return straightened(own + direction.z * min(coherence / CLEAR_DIRECTION, 1.0) * (steep - own));
}
