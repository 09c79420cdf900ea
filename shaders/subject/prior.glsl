// GrabCut's first estimate of the subject, from motion and the figure, before any colour model.
// Output (x): positive on the subject, and about 1 where that is certain. Second output (x): the
// part of it that comes from motion.
#include "subject/figure.glsl"

uniform sampler2D evidence; // of any size: of salient motion (x), and of any motion (y)
// From 0 to 1: how far the figure has all of the motion, and how far all of it moves.
uniform vec2 figure_fit;

const float BESIDE_FIGURE = -0.6, IN_FIGURE = 0.5, BEFORE_BACKDROP = 1.5;
const float ON_LINE_SHARE = 0.4;

vec4 shade(ivec2 pixel, out vec4 second)
{
    vec2 moves = sample_over(evidence, pixel, textureSize(enclosure, 0)).xy;
    vec3 figure = figure_at(pixel);
    // In a figure any motion will do, and beside it none. Before a plain backdrop, the parts that
    // keep still belong to those that move.
    float motion = mix(mix(moves.x, min(moves.x, 0.0), figure_fit.x),
                       mix(moves.x, moves.y, figure_fit.y), figure.x);
    motion = is_all_plain ? max(motion, 0.0) : motion;
    second = vec4(motion);
    vec2 gains = figure_fit * vec2(BESIDE_FIGURE, is_all_plain ? BEFORE_BACKDROP : IN_FIGURE);
    float prior = motion - figure.z + mix(gains.x, gains.y, figure.x);
    // A line is drawn astride the outline, so the prior is weak there and the footage decides.
    return vec4(prior * mix(1.0, ON_LINE_SHARE, figure.y));
}
