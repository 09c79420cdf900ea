// Rounds a texture as the motion cache stores it: each component to a whole number of its step, a
// power of two. A step of 0 leaves it as it is.
uniform sampler2D values;
uniform vec4 steps;

vec4 shade(ivec2 pixel)
{
    const int MOST_STEPS = 1 << 23; // a float holds every whole number up to here
    vec4 value = texelFetch(values, pixel, 0);
    bvec4 is_exact = equal(steps, vec4(0.0));
    vec4 count = floor(value / mix(steps, vec4(1.0), is_exact) + 0.5);
    // Through integers, which have no NaN and no negative zero.
    ivec4 whole = ivec4(clamp(count, -float(MOST_STEPS), float(MOST_STEPS)));
    return mix(vec4(clamp(whole, -MOST_STEPS, MOST_STEPS)) * steps, value, is_exact);
}
