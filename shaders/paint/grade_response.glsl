// Finds where the key is a colour grade of its frame. Around each cell, ridge regression predicts
// the paint's gradients from the footage's. The response is kept as far as it explains the paint:
// fully for a graded or recoloured frame, and not at all for a painter's own strokes.
// rgb: each channel's response to the footage's luma.
// Second output: its response to that channel's difference from luma.
#include "paint/alpha.glsl"
#include "track/cells.glsl"
#include "track/nodes.glsl"

uniform sampler2D key, key_frame;
uniform float node_size; // in pixels

const int SIDE = 10;
const float SPACING = 2.0; // nodes
const float RIDGE = 0.3 / (255.0 * 255.0);
const float UNEXPLAINED = 0.7, EXPLAINED = 0.9; // shares of the paint's variance
const float STEEPEST = 3.0;                     // the largest response

vec4 shade(ivec2 cell, out vec4 second)
{
    load_nodes(key);
    vec3 luma_luma = vec3(RIDGE), luma_chroma = vec3(0.0), chroma_chroma = vec3(RIDGE);
    vec3 paint_luma = vec3(0.0), paint_chroma = vec3(0.0), paint_paint = vec3(0.0);
    vec3 is_colour = vec3(not(is_alpha()).rgb);
    for (int i = 0; i < SIDE * SIDE; i++) {
        vec2 pixel = floor((cell_centre(cell) + SPACING * square_tap(i, SIDE)) * node_size);
        vec2 way = (i + i / SIDE) % 2 == 0 ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
        vec4 here = at(key, pixel), there = at(key, pixel + way);
        float weight = min(coverage(here), coverage(there)) / float(SIDE);
        vec3 paint = weight * is_colour * clamp(there.rgb - here.rgb, -1.0, 1.0);
        vec3 footage =
            weight * clamp(at(key_frame, pixel + way).rgb - at(key_frame, pixel).rgb, -1.0, 1.0);
        float luma = dot(footage, LUMA);
        vec3 chroma = footage - luma;
        luma_luma += luma * luma;
        luma_chroma += luma * chroma;
        chroma_chroma += chroma * chroma;
        paint_luma += paint * luma;
        paint_chroma += paint * chroma;
        paint_paint += paint * paint;
    }
    vec3 determinant = max(luma_luma * chroma_chroma - luma_chroma * luma_chroma, RIDGE * RIDGE);
    vec3 to_luma = (chroma_chroma * paint_luma - luma_chroma * paint_chroma) / determinant;
    vec3 to_chroma = (luma_luma * paint_chroma - luma_chroma * paint_luma) / determinant;
    float explained = (dot(to_luma, paint_luma) + dot(to_chroma, paint_chroma)) /
                      (dot(paint_paint, vec3(1.0)) + RIDGE);
    float share = smoothstep(UNEXPLAINED, EXPLAINED, explained);
    second = vec4(share * clamp(to_chroma, -STEEPEST, STEEPEST), 0.0);
    return vec4(share * clamp(to_luma, -STEEPEST, STEEPEST), 0.0);
}
