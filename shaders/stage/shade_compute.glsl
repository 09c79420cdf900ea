// Runs a pass as a compute shader, over the pixels from pass_region.xy up to pass_region.zw.

layout(local_size_x = 16, local_size_y = 8) in;

uniform ivec4 pass_region;
layout(binding = 0, TARGET_FORMAT) uniform TARGET_IMAGE pass_target;
#ifdef SECOND_TEXEL
layout(binding = 1, SECOND_FORMAT) uniform SECOND_IMAGE pass_second;
#endif

void main()
{
    ivec2 pixel = pass_region.xy + ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, pass_region.zw)))
        return;
#ifdef IS_MARKED
    if (IS_MARKED(pixel))
        return;
#endif
#ifdef SECOND_TEXEL
    SECOND_TEXEL second;
    TARGET_TEXEL texel = shade(pixel, second);
#ifdef ACCUMULATE_IN_TARGET
    second += imageLoad(pass_second, pixel);
#endif
    imageStore(pass_second, pixel, second);
#else
    TARGET_TEXEL texel = shade(pixel);
#endif
#ifdef ACCUMULATE_IN_TARGET
    texel += imageLoad(pass_target, pixel);
#endif
    imageStore(pass_target, pixel, texel);
}
