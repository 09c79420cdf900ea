// The seeds of a geodesic distance transform. A path may start wherever the cost of starting is
// low.

const float UNREACHED = 1e4; // more than any real path costs

// Seeds the top and the sides of the frame, which are taken to be background. The bottom is left
// out, since it often cuts a figure off.
float cost_at_border(ivec2 pixel, ivec2 size)
{
    return pixel.x == 0 || pixel.y == 0 || pixel.x == size.x - 1 ? 0.0 : UNREACHED;
}
