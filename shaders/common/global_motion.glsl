// The camera's motion, as src/flow/global_motion.c fits it: a quadratic over a grid of cells.

uniform vec2 camera[6]; // as global_motion

// `cell` may be a fraction; `size` counts cells.
vec2 camera_at(vec2 cell, vec2 size)
{
    vec2 at = (cell + 0.5 - 0.5 * size) / max(size.x, size.y);
    return camera[0] + at.x * (camera[1] + at.x * camera[3] + at.y * camera[4]) +
           at.y * (camera[2] + at.y * camera[5]);
}
