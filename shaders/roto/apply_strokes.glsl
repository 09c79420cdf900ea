// Corrects an object's probability as far as the nearest stroke spreads.
// Output: the probability (x). Second output: the first matches, both the pixel itself.
uniform sampler2D probability;
uniform sampler2D to_adding, to_taking; // geodesic distances from the two kinds of stroke
uniform float reach;                    // pixels, over even colour

const float SURE_SHARE = 0.7; // of the reach

vec4 shade(ivec2 pixel, out vec4 second)
{
    float adding = texelFetch(to_adding, pixel, 0).x, taking = texelFetch(to_taking, pixel, 0).x;
    float kept = smoothstep(SURE_SHARE * reach, reach, min(adding, taking));
    second = vec2(pixel).xyxy;
    return vec4(mix(float(adding < taking), texelFetch(probability, pixel, 0).x, kept));
}
