// Whether a cell of the key is a colour grade of its frame.

uniform sampler2D to_luma; // from grade_response.glsl

// A response of exactly 0 means that the key is not a grade there.
bool is_graded(ivec2 cell)
{
    return texelFetch(to_luma, cell, 0) != vec4(0.0);
}
