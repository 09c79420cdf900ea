// Joins the search's small pieces into large ones, which hold whole strokes. A searched tile continues
// the match of a seed on a coarse lattice, or else a finer one, if that fits nearly as well (after Sykora
// et al., "StyleBlit", 2019). Output: that offset, 1 in z if there is one, and its misfit.
#include "common/random.glsl"
#include "paint/misfit.glsl"

uniform sampler2D field, places, tracked, resting;

const int COARSEST = 32, LATTICES = 3; // nodes
const int TAPS = 8;
const float WORST_MISFIT = 400.0; // where nothing fits, the search knows best

vec2 chequer(int i)
{
    return square_tap(2 * i + (i >> 1 & 1), 4);
}

bool is_searched(vec2 node)
{
    return at(tracked, node).z < 0.5 && texelFetch(resting, ivec2(node) >> 2, 0).r == 0.0;
}

// The nearest of four jittered points, so that pieces are not squares.
vec2 seed_near(vec2 node, int spacing)
{
    ivec2 corner = ivec2(floor(node / float(spacing) - 0.5));
    vec2 best = vec2(1e6);
    for (int i = 0; i < 4; i++) {
        ivec2 cell = corner + ivec2(i & 1, i >> 1);
        uint state = random_start(uint(spacing), cell + 1);
        vec2 seed = floor((vec2(cell) + random_pair(state)) * float(spacing));
        best = distance(seed, node) < distance(best, node) ? seed : best;
    }
    return clamp(best, vec2(0.0), floor(1.0 / texel - 0.5));
}

vec4 shade(ivec2 tile)
{
    load_nodes(field);
    vec2 centre = vec2(4 * tile) + 1.5;
    if (texelFetch(resting, tile, 0).r > 0.0)
        return vec4(0.0);

    float limit = 0.0;
    for (int i = 0; i < TAPS; i++) {
        vec2 node = centre + chequer(i);
        limit += min(misfit(node, at(field, node).xy), WORST_MISFIT) + tolerance_at(node);
    }
    vec4 chosen = vec4(0.0);
    for (int lattice = 0; lattice < LATTICES && chosen.z == 0.0; lattice++) {
        int spacing = COARSEST >> lattice;
        vec2 seed = seed_near(centre, spacing);
        // Far enough inside the key for a whole piece.
        vec2 margin = min(vec2(spacing / 2), min(seed, 1.0 / texel - seed));
        vec2 place = clamp((is_searched(seed) ? at(field, seed) : at(places, seed)).xy, margin, 1.0 / texel - margin);
        vec2 offset = floor(place + 0.5) - seed;
        float sum = 0.0;
        for (int i = 0; i < TAPS; i++)
            sum += misfit(centre + chequer(i), centre + chequer(i) + offset);
        bool fits = sum < limit && is_on_grid(centre + offset - 1.5) && is_on_grid(centre + offset + 1.5);
        chosen = vec4(offset, float(fits && at(tracked, seed).z < 0.5), sum / float(TAPS));
    }
    return chosen;
}
