// Where a key is a colour grade of its frame, its paint follows changes in the footage. This
// applies the linear response that grade_response.glsl has fitted.
#include "track/cells.glsl"
#include "track/nodes.glsl"

uniform sampler2D to_luma, to_chroma; // sampled linearly

struct response {
    vec3 luma, chroma;
};

response response_at(vec2 source)
{
    return response(between_cells(to_luma, source).rgb, between_cells(to_chroma, source).rgb);
}

// The change of paint for a change of the footage.
vec3 respond(response self, vec3 change)
{
    change = clamp(change, -1.0, 1.0);
    float luma = dot(change, LUMA);
    return self.luma * luma + self.chroma * (change - luma);
}
