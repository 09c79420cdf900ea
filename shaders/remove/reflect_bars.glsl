// Puts the picture's mirror image in place of its black bars, so that neither the flow nor a fill
// meets them. Output: the mask, with the bars marked and nothing removed from them. Second output:
// the frame.
uniform sampler2D frame, mask;
uniform ivec4 picture; // its first and last pixel

vec4 shade(ivec2 pixel, out vec4 second)
{
    ivec2 nearest = clamp(pixel, picture.xy, picture.zw);
    ivec2 mirrored = clamp(2 * nearest - pixel, picture.xy, picture.zw);
    second = texelFetch(frame, mirrored, 0);
    vec4 marks = texelFetch(mask, mirrored, 0);
    return nearest == pixel ? marks : vec4(0.0, marks.gb, 1.0);
}
