// Takes the matches or the errors out of a field, in the form that the caller gets them.

uniform sampler2D field;

TARGET_TEXEL shade(ivec2 pixel)
{
#ifdef ERRORS
    return texelFetch(field, pixel, 0).zzzz;
#else
    return uvec4(texelFetch(field, pixel, 0).xyxy);
#endif
}
