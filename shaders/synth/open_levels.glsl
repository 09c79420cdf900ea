// Which nodes of a grid are searched, where most of a start field is to stay as it is.

uniform sampler2D open_levels; // at how many of the finest levels, out of 255
uniform ivec2 shift_and_level; // the log2 spacing of the nodes in its texels, and the grid's level

bool is_open(ivec2 node)
{
    return 255.0 *
        texelFetch(open_levels, node << shift_and_level.x, 0).x > float(shift_and_level.y) + 0.5;
}
