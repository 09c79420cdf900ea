// Counts the steps of z = z^2 + c before z leaves the circle of radius 2.
uniform vec2 corner, spacing, c;
uniform int steps;

vec4 shade(ivec2 pixel)
{
    vec2 z = corner + spacing * vec2(pixel);
    int taken = 0;
    for (; taken < steps && dot(z, z) <= 4.0; taken++)
        z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
    return vec4(taken);
}
