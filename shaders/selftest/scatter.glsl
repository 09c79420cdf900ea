// Sends each item to a place from -1 to 62, so that some miss the target on every side.
uniform sampler2D places;

ivec2 scatter(ivec2 item)
{
    return ivec2(round(texelFetch(places, item, 0).xy * 255.0)) / 4 - 1;
}
