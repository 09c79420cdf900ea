// Luma, grey levels, and pictures of one to four channels.

const vec3 LUMA = vec3(0.299, 0.587, 0.114); // BT.601
const float GREY_LEVELS = 255.0;             // from black to white
const float LEVEL = 1.0 / GREY_LEVELS;

// A texel of a picture with that many channels, as RGB and straight alpha.
vec4 unpacked(vec4 stored, int channels)
{
    return vec4(channels < 3 ? stored.rrr : stored.rgb,
                channels == 2 ? stored.g : channels == 4 ? stored.a : 1.0);
}

vec4 repacked(vec4 colour, int channels)
{
    return channels == 2 ? colour.raaa : colour;
}

vec3 over_black(vec4 stored, int channels)
{
    vec4 colour = unpacked(stored, channels);
    return colour.rgb * colour.a;
}
