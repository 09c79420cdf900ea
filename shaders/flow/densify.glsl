// Averages the motions of the four patches over a pixel, each by how well it explains that pixel.
#include "flow/patches.glsl"
#include "flow/sampling.glsl"

uniform sampler2D from, to, patches;

vec4 shade(ivec2 pixel)
{
    float grey = texelFetch(from, pixel, 0).r;
    ivec2 last_cell = (pixel + PATCH_MARGIN) / PATCH_STRIDE;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 motion = fetch_clamped(patches, last_cell - ivec2(i & 1, i >> 1)).xy;
        float difference = sample_at(to, vec2(pixel) + motion).r - grey;
        sum += vec3(motion, 1.0) / max(1.0, abs(difference));
    }
    return sum.xyxy / sum.z;
}
