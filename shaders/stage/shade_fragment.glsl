// Runs a pass as a fragment shader.

layout(location = 0) out TARGET_TEXEL pass_target;
#ifdef SECOND_TEXEL
layout(location = 1) out SECOND_TEXEL pass_second;
#endif

void main()
{
#ifdef SECOND_TEXEL
    pass_target = shade(ivec2(gl_FragCoord.xy), pass_second);
#else
    pass_target = shade(ivec2(gl_FragCoord.xy));
#endif
}
