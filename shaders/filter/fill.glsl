// One value everywhere.
uniform vec4 value;

vec4 shade(ivec2 pixel)
{
    return value;
}
