// Gives each pixel to the object that is surest of it: that probability (x) and the object's label (y).
uniform sampler2D labels, probability;
uniform float label;

vec4 shade(ivec2 pixel)
{
    vec2 best = texelFetch(labels, pixel, 0).xy;
    float own = texelFetch(probability, pixel, 0).x;
    return vec4(own > best.x ? vec2(own, label) : best, 0.0, 0.0);
}
