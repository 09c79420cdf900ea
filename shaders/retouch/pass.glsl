// One pass for compositing, from chart.glsl.
uniform sampler2D chart;
uniform int pass; // an fsy_pass

const int ERROR = 0, TRUST = 1;

vec4 shade(ivec2 pixel)
{
    vec4 found = texelFetch(chart, pixel, 0);
    vec2 share = (vec2(pixel) + 0.5 + found.xy) / vec2(textureSize(chart, 0));
    return pass == ERROR ? found.wwww : pass == TRUST ? found.zzzz : vec4(share.x, 1.0 - share.y, 0.0, 1.0);
}
