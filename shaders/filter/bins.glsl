// A histogram has a bin for each 16-bit value, laid out in rows of 256.
const int BIN_ROW = 256;
const int LAST_BIN = 65535;

// With a `reach`, the bins span that far each side of 0 instead, and widen as a logarithm does.
const float FINEST = 1.0 / 256.0; // below this they are even
const int ZERO_BIN = LAST_BIN / 2;

float stops_of(float size)
{
    return log2(size + FINEST) - log2(FINEST);
}

int bin_of_value(float value, float reach)
{
    if (reach == 0.0)
        return int(clamp(value, 0.0, 1.0) * float(LAST_BIN) + 0.5);
    float share = min(stops_of(abs(value)) / stops_of(reach), 1.0);
    return ZERO_BIN + int(sign(value)) * int(share * float(ZERO_BIN) + 0.5);
}

vec4 value_of_bins(ivec4 bins, float reach)
{
    if (reach == 0.0)
        return vec4(bins) / float(LAST_BIN);
    vec4 shares = vec4(bins - ZERO_BIN) / float(ZERO_BIN);
    return sign(shares) * min(exp2(abs(shares) * stops_of(reach) + log2(FINEST)) - FINEST, reach);
}

int bin_at(ivec2 texel)
{
    return texel.y * BIN_ROW + texel.x;
}

ivec2 texel_of_bin(int bin)
{
    return ivec2(bin % BIN_ROW, bin / BIN_ROW);
}

// Zero before the first bin.
vec4 fetch_bin(sampler2D table, int bin)
{
    return bin < 0 ? vec4(0.0) : texelFetch(table, texel_of_bin(max(bin, 0)), 0);
}
