// Turns a frame of 1, 2 or 4 channels into RGB over black, so that nothing hidden by alpha counts.
uniform sampler2D frame;
uniform int channels;

vec4 shade(ivec2 pixel)
{
    vec4 stored = texelFetch(frame, pixel, 0);
    vec3 colour = channels < 3 ? stored.rrr : stored.rgb;
    float alpha = channels == 2 ? stored.g : channels == 4 ? stored.a : 1.0;
    return vec4(colour * alpha, 1.0);
}
