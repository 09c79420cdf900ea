// How channels lie in a packed texture: at byte offsets across the layers of one texel.
// The host's lists of channels pass constants for offset and depth, so the branches fold away.

#define U8 0
#define U16 1
#define F32 2

// A float whose last mantissa bit is worth 1. An integer ORed into it needs no conversion, which
// is slow on GPUs, and the bias cancels in a difference.
const uint BIAS_BITS = 0x4b000000u;
const float BIAS = 8388608.0;

// What unpack_biased() adds to its bias at full scale. Odd bytes are not shifted down.
float full_scale(int offset, int depth)
{
    return depth == F32 ? 1.0 : depth == U16 ? 65535.0 : offset % 2 == 0 ? 255.0 : 65280.0;
}

float unpack_biased(uint word, int offset, int depth)
{
    if (depth == F32)
        return uintBitsToFloat(word);
    uint half_word = offset % 4 < 2 ? word : word >> 16;
    uint mask = depth == U16 ? 0xffffu : offset % 2 == 0 ? 0xffu : 0xff00u;
    return uintBitsToFloat((half_word & mask) | BIAS_BITS);
}

// A 0..1 value as unpack_biased() would give it.
float to_biased(float value, int offset, int depth)
{
    return depth == F32 ? value : value * full_scale(offset, depth) + BIAS;
}

// The bits to OR into the channel's word.
uint pack_channel(float value, int offset, int depth)
{
    if (depth == F32)
        return floatBitsToUint(value);
    float top = depth == U16 ? 65535.0 : 255.0;
    return uint(clamp(value, 0.0, 1.0) * top + 0.5) << (8 * (offset % 4));
}
