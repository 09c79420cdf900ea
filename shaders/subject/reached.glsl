// 1 on the subject where a flood has reached it, and -1 elsewhere.

uniform sampler2D labels, paths;

vec4 shade(ivec2 pixel)
{
    return vec4(texelFetch(labels, pixel, 0).x > 0.0 && texelFetch(paths, pixel, 0).x < 0.5 ? 1.0 : -1.0);
}
