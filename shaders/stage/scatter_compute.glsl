// Runs a scatter with atomics, over the items from pass_region.xy up to pass_region.zw.

layout(local_size_x = 16, local_size_y = 8) in;

uniform ivec4 pass_region;
layout(binding = 0, r32ui) uniform uimage2D pass_target;

void main()
{
    // Backwards, so that most items of a crowded texel find a later one there and need no atomic.
    ivec2 item = pass_region.zw - 1 - ivec2(gl_GlobalInvocationID.xy);
    if (any(lessThan(item, pass_region.xy)))
        return;
    ivec2 position = scatter(item);
#ifdef KEEP_LAST
    uint number = uint(item.y * pass_region.z + item.x + 1);
    if (imageLoad(pass_target, position).x < number)
        imageAtomicMax(pass_target, position, number);
#else
    imageAtomicAdd(pass_target, position, 1u);
#endif
}
