// A texel of rectify.glsl: the colour (rgb), and the tracker's trust (w), which is negative where
// the node lies outside the window.
const float OUTSIDE_WINDOW = -1.0;

bool is_outside_window(vec4 rectified)
{
    return rectified.w < 0.0;
}

float trust_of(vec4 rectified)
{
    return max(rectified.w, 0.0);
}
