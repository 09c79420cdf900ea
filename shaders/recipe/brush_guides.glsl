// The guides that lay a painting's brushwork on a photo: edges (x), so that strokes run along them,
// and roughness (y), which the photo asks to be middling. Second output: their modulation, which
// leaves the brush free where the photo has no edge.
uniform sampler2D bands, energies;
uniform float edge_scale; // of this picture's edges
uniform bool is_photo;

const float ROUGHNESS = 0.5;    // of the brushwork's usual contrast
const float STRONG_EDGE = 0.07; // of white

vec4 shade(ivec2 pixel, out vec4 second)
{
    float edge = texelFetch(bands, pixel, 0).a;
    vec2 energy = texelFetch(energies, pixel, 0).xy;
    second = vec4(min(energy.y / (STRONG_EDGE * STRONG_EDGE), 1.0), 1.0, 0.0, 0.0);
    return vec4(0.5 + 0.4 * edge / length(vec2(edge, edge_scale)),
                0.5 * (is_photo ? ROUGHNESS : sqrt(energy.x)), 0.0, 0.0);
}
