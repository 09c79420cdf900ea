// What is known of the subject before its looks: from about -1 to 1. Second output: the part of
// that which comes from motion.
#include "subject/figure.glsl"

uniform sampler2D evidence; // of any size
uniform vec2 by_figure;     // what is added outside and inside the figure; 0 if there is none

vec4 shade(ivec2 pixel, out vec4 second)
{
    vec2 moves = textureLod(evidence, (vec2(pixel) + 0.5) / vec2(textureSize(enclosure, 0)), 0.0).xy;
    float figure = figure_at(pixel);
    // Beside a figure, whatever else moves is not the subject.
    float motion = by_figure.y > 0.0 ? mix(min(moves.x, 0.0), moves.y, figure) : moves.x;
    // Before a plain backdrop, the parts that keep still belong to those that move.
    motion = is_all_plain ? max(motion, 0.0) : motion;
    second = vec4(motion);
    float is_backdrop = has_backdrop ? max(-fetch_clamped(difference, pixel).x, 0.0) : 0.0;
    return vec4(motion - is_backdrop + mix(by_figure.x, by_figure.y, figure));
}
