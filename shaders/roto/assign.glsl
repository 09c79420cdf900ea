// Gives each pixel to its likeliest object. It runs once for each object, on the result so far.
// Output: the highest probability (x), and the label of the object that has it (y).
uniform sampler2D labels, probability;
uniform float label;

vec4 shade(ivec2 pixel)
{
    vec2 best = texelFetch(labels, pixel, 0).xy;
    float own = texelFetch(probability, pixel, 0).x;
    return vec4(own > best.x ? vec2(own, label) : best, 0.0, 0.0);
}
