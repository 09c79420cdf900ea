// An ST map's texel for a point in a picture of `size` pixels, where pixels have their centres at
// halves. Compositors count from 0 to 1, with the origin at the bottom left.

vec4 st_coordinates(vec2 point, ivec2 size)
{
    vec2 share = point / vec2(size);
    return vec4(share.x, 1.0 - share.y, 0.0, 1.0);
}
