// The probability at a lasso's key. The margin between the lasso and the object found in it is left
// undecided, so that it is an example of neither side.
uniform sampler2D drawn, refined;

vec4 shade(ivec2 pixel)
{
    return vec4(max(texelFetch(refined, pixel, 0).x, 0.5 * texelFetch(drawn, pixel, 0).x));
}
