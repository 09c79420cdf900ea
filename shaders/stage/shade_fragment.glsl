// Runs a pass as a fragment shader.

layout(location = 0) out TARGET_TEXEL pass_target;
#ifdef SECOND_TEXEL
layout(location = 1) out SECOND_TEXEL pass_second;
#endif

void main()
{
#ifdef SOFTWARE_RENDERER
    // Never true. But llvmpipe compiles a shader that cannot discard twice, once for whole tiles.
    if (gl_FragCoord.x < 0.0)
        discard;
#endif
#ifdef SECOND_TEXEL
    pass_target = shade(ivec2(gl_FragCoord.xy), pass_second);
#else
    pass_target = shade(ivec2(gl_FragCoord.xy));
#endif
}
