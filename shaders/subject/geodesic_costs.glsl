// Where the background is taken for granted. A figure is often cut off at the bottom, and seldom
// elsewhere.

const float UNREACHED = 1e4;

float cost_at_border(ivec2 pixel, ivec2 size)
{
    return pixel.x == 0 || pixel.y == 0 || pixel.x == size.x - 1 ? 0.0 : UNREACHED;
}
