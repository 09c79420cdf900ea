// Changes a picture's colours by an fsy_grade, and keeps its alpha. It takes no light below 0.

uniform sampler2D picture;
uniform vec4 red, green, blue;
uniform int channels;

vec4 shade(ivec2 pixel)
{
    vec4 texel = texelFetch(picture, pixel, 0);
    vec4 colour = vec4(channels < 3 ? texel.rrr : texel.rgb, 1.0);
    vec3 graded = vec3(dot(red, colour), dot(green, colour), dot(blue, colour));
    vec4 result = channels < 3 ? vec4(dot(graded, vec3(1.0 / 3.0)), texel.gba) :
        vec4(graded, texel.a);
    return max(result, min(texel, 0.0));
}
