// Runs a scatter as one point an item.
// pass_region: xy is the target's size, and z the width of the grid of items.

uniform ivec4 pass_region;
flat out float pass_value;

void main()
{
    ivec2 position = scatter(ivec2(gl_VertexID % pass_region.z, gl_VertexID / pass_region.z));
    gl_Position = vec4((vec2(position) + 0.5) / vec2(pass_region.xy) * 2.0 - 1.0, 0.0, 1.0);
#ifdef KEEP_LAST
    pass_value = float(gl_VertexID + 1);
#else
    pass_value = 1.0;
#endif
}
