// Fills the target with zeros.

TARGET_TEXEL shade(ivec2 pixel)
{
    return TARGET_TEXEL(0);
}
