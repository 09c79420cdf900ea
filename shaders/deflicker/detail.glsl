// The detail layer of a picture: a pixel less a small blur. Needs a linear sampler.

vec4 detail_at(sampler2D image, ivec2 pixel)
{
    const float REACH = 0.9; // pixels
    vec2 at = vec2(pixel);
    return fetch_clamped(image, pixel) -
           0.25 * (sample_at(image, at - REACH) + sample_at(image, at + REACH) +
                   sample_at(image, at + vec2(REACH, -REACH)) +
                   sample_at(image, at + vec2(-REACH, REACH)));
}
