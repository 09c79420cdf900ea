// 1 on the subject where a flood has reached it, and -1 elsewhere.

uniform sampler2D labels, distances;

vec4 shade(ivec2 pixel)
{
    bool is_kept = texelFetch(labels, pixel, 0).x > 0.0 && texelFetch(distances, pixel, 0).x < 0.5;
    return vec4(is_kept ? 1.0 : -1.0);
}
