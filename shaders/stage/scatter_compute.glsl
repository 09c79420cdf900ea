// Runs a scatter with atomics, over the items from pass_region.xy up to pass_region.zw.

layout(local_size_x = 16, local_size_y = 8) in;

uniform ivec4 pass_region;
layout(binding = 0, r32ui) uniform uimage2D pass_target;

void main()
{
    ivec2 item = pass_region.xy + ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(item, pass_region.zw)))
        imageAtomicAdd(pass_target, scatter(item), 1u);
}
