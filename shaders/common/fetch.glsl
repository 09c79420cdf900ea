// texelFetch() for inner loops. There, llvmpipe works out the mipmap level lane by lane, which
// costs more than the fetch; sampling a texture that has no mipmaps skips that. GPUs do not mind.
// `texel` is TEXEL_SIZE() of the sampler, taken outside any loop or branch.

#define TEXEL_SIZE(image) (1.0 / vec2(textureSize(image, 0).xy))
#define CENTRE(pixel, texel) ((vec2(pixel) + 0.5) * (texel))
#define FETCH(image, pixel, texel) textureLod(image, CENTRE(pixel, texel), 0.0)
