// Results are stored with straight alpha, and mixed premultiplied.
// `alpha` is the component that holds it, or -1. A costly pass gets it as a constant.
#ifdef ALPHA
const int alpha = ALPHA;
#else
uniform int alpha;
#endif

bvec4 is_alpha()
{
    return equal(ivec4(0, 1, 2, 3), ivec4(alpha));
}

float coverage(vec4 colour)
{
    return alpha < 0 ? 1.0 : dot(colour, vec4(is_alpha()));
}

vec4 premultiplied(vec4 colour)
{
    return mix(colour * coverage(colour), colour, is_alpha());
}

// Where alpha changes, colour and alpha may be clamped separately, and dividing them then gives
// bright specks. This limits the quotient to white, or to that of `mixed`, a plain mix of the
// paint.
vec4 without_fireflies(vec4 colour, vec4 mixed)
{
    vec4 most = coverage(colour) * max(abs(mixed) / max(coverage(mixed), 1e-6), 1.0);
    return clamp(colour, -most, most);
}

vec4 straightened(vec4 colour)
{
    float covered = coverage(colour);
    return covered > 1e-6 ? mix(colour / covered, vec4(min(covered, 1.0)), is_alpha()) : vec4(0.0);
}
