// Keeps the parts of the subject that are connected to its core, where the minimax distance is 0.
// Output: the label (x), 1 on those parts and -1 elsewhere.

uniform sampler2D labels, distances;

vec4 shade(ivec2 pixel)
{
    bool is_kept = texelFetch(labels, pixel, 0).x > 0.0 && texelFetch(distances, pixel, 0).x < 0.5;
    return vec4(is_kept ? 1.0 : -1.0);
}
