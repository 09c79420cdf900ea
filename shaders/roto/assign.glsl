// Gives each pixel to its likeliest object. It runs once for each object, on the result so far.
// Where two objects touch, each may be unlikely though one of them is certain, so it adds them up.
// Output: the probability of any object (x), the likeliest's label (y), and its probability (z).
uniform sampler2D labels, probability;
uniform float label;
uniform bool is_tight;

const float TIGHT_ODDS = 2.0; // that then count as even

vec4 shade(ivec2 pixel)
{
    vec3 last = texelFetch(labels, pixel, 0).xyz;
    float own = texelFetch(probability, pixel, 0).x;
    if (is_tight)
        own /= own + TIGHT_ODDS * (1.0 - own);
    return vec4(min(last.x + own, 1.0), own > last.z ? vec2(label, own) : last.yz, 0.0);
}
