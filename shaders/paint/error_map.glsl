// How badly the key explains each pixel, which decides between two keys. A target that is smaller
// than the frame gets an even sample of the pixels.
// All channels: the error, as encode_error() stores it.
#include "common/sampling.glsl"
#include "paint/error_code.glsl"
#include "paint/tracked.glsl"
#include "track/mismatch.glsl"

uniform sampler2D nnf, tracked, gain, frame, key_frame;
uniform float node_size; // in pixels
uniform vec2 spacing;    // of the target's texels, in pixels

vec4 shade(ivec2 texel_index)
{
    load_nodes(nnf);
    vec2 pixel = floor((vec2(texel_index) + 0.5) * spacing),
         position = (pixel + 0.5) / node_size - 0.5;
    vec2 offset = sample_field(nnf, position).xy, source = pixel + node_size * offset;
    float squared = squared_difference(sample_at(frame, pixel) / at(gain, position),
                                       sample_at(key_frame, source));
    return vec4(
        encode_error(COLOUR_ERROR * squared +
                     (is_tracked(offset, at(tracked, position).xyz) ? 0.0 : UNTRACKED_ERROR)));
}
