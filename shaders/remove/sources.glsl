// The source map says where a walk finds the background of each pixel: in one of a few earlier
// pictures, the references. Checkpoints store its four channels, so the special cases are values of
// `reference` and `cost`, which passes use only by the names below.
#include "remove/common.glsl"

struct Source {
    vec2 offset;     // from the pixel to its point in the reference
    float reference; // an index, THIS_FRAME or LAST_BACKDROP
    float cost;      // its age in frames, plus penalties for doubtful motion
};

const float THIS_FRAME = -1.0, LAST_BACKDROP = -2.0;

// Inpainted background is worse than any that was filmed, and better than none.
const float MOST_FILMED_COST = 1000.0, INPAINTED_COST = 2000.0, UNKNOWN_COST = 4000.0;

const Source VISIBLE = Source(vec2(0.0), THIS_FRAME, 0.0); // outside the hole
const Source SUSPECT = Source(vec2(0.0), THIS_FRAME, 300.0); // but near a traced one
const Source INPAINTED = Source(vec2(0.0), THIS_FRAME, INPAINTED_COST);
const Source UNKNOWN = Source(vec2(0.0), THIS_FRAME, UNKNOWN_COST);

uniform float replaced; // the reference that the last picture has just replaced
uniform vec2 dither;    // pixels

Source source_at(sampler2D sources, ivec2 pixel)
{
    vec4 texel = fetch_clamped(sources, pixel);
    return Source(texel.xy, texel.z, texel.w);
}

// Of a pixel outside the hole. What stands in for a black bar is made up.
Source shown_source(sampler2D mask, ivec2 pixel)
{
    return is_bar(mask, pixel) ? INPAINTED : VISIBLE;
}

vec4 source_texel(Source source)
{
    return vec4(source.offset, source.reference, source.cost);
}

// Whether a source of the last frame must now be read from that frame's own picture.
bool moves_to_last_picture(Source source)
{
    return source.reference < 0.0 || source.reference == replaced;
}

// For what cannot be interpolated. The rounding is dithered from step to step: otherwise a motion
// of under half a pixel would never move an index or a cost, while the offsets went on.
ivec2 pixel_near(vec2 position)
{
    return ivec2(floor(position + 0.5 + dither));
}
