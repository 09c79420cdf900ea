// A histogram has a bin for each 16-bit value, laid out in rows of 256.
const int BIN_ROW = 256;
const int LAST_BIN = 65535;

int bin_of_value(float value)
{
    return int(clamp(value, 0.0, 1.0) * float(LAST_BIN) + 0.5);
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
