// The curve of src/base/curve.h, for a picture of one to four channels.
uniform bool is_linear;
uniform float knee, shoulder;
uniform int alpha;   // the component, which gets no curve, or -1
uniform bool divides; // by that alpha

const float GLOW_ALPHA = 1.0 / 16384.0;
const float LARGEST = 3.4028234e38;

bvec4 is_alpha()
{
    return equal(ivec4(0, 1, 2, 3), ivec4(alpha));
}

vec4 on_curve(vec4 value)
{
    vec4 size = min(abs(value), LARGEST);
    if (is_linear)
        size = mix(12.92 * size, 1.0 + 1.055 * (pow(max(size, 1e-3), vec4(1.0 / 2.4)) - 1.0),
                   greaterThan(size, vec4(0.0031308)));
    size = mix(size, knee * (1.0 + shoulder * log(max(size / knee, 1.0))),
               greaterThan(size, vec4(knee)));
    return sign(value) * size;
}

vec4 off_curve(vec4 value)
{
    vec4 size = abs(value);
    size = mix(size, min(knee * exp(min((size / knee - 1.0) / shoulder, 87.0)), LARGEST),
               greaterThan(size, vec4(knee)));
    if (is_linear)
        size = mix(size / 12.92, pow(1.0 + (min(size, 1.1e16) - 1.0) / 1.055, vec4(2.4)),
                   greaterThan(size, vec4(0.04045)));
    return sign(value) * min(size, LARGEST);
}
