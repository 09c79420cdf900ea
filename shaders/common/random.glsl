// Randomness as an integer hash, so that it is the same on every driver and in the C twins.

uint scramble(uint bits)
{
    bits = (bits ^ (bits >> 16)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15)) * 0x846ca68bu;
    return bits ^ (bits >> 16);
}

uint random_start(uint seed, ivec2 pixel)
{
    return scramble(seed ^ (uint(pixel.x) | (uint(pixel.y) << 16)));
}

// Two numbers in [0, 1), in steps of 2^-16.
vec2 random_pair(inout uint state)
{
    state = scramble(state + 0x9e3779b9u);
    return vec2(ivec2(uvec2(state & 0xffffu, state >> 16))) / 65536.0;
}
