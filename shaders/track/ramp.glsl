// At a key each pixel shows itself. Second output: the position guide.
uniform float position_scale;

vec4 shade(ivec2 pixel, out vec4 second)
{
    vec4 place = vec4(pixel, 0.0, 0.0);
    second = place * position_scale;
    return place;
}
