// Turns a square texture about its centre, leaving the wrapping and interpolation to the sampler.
uniform sampler2D source;
uniform vec2 turn; // cosine, sine

vec4 shade(ivec2 pixel)
{
    vec2 offset = (vec2(pixel) + 0.5) / vec2(textureSize(source, 0)) - 0.5;
    return textureLod(source, mat2(turn.x, -turn.y, turn.y, turn.x) * offset + 0.5, 0.0);
}
