// The backdrop is a walk's picture without its movers: where one passes, it keeps the background
// that was last seen there. A second texture says what is known of each of its pixels.
#include "remove/motion.glsl"
#include "remove/sources.glsl"

struct Backdrop {
    bool is_hidden;    // so it differs from the picture
    float cost;        // if hidden, the whole cost; else what the picture's source costs on top
    float mover_doubt; // what the picture costs on top as a mover's source
};

Backdrop backdrop_at(sampler2D costs, ivec2 pixel)
{
    vec4 texel = fetch_clamped(costs, pixel);
    return Backdrop(texel.x > 0.5, texel.y, texel.z);
}

vec4 backdrop_texel(Backdrop backdrop)
{
    return vec4(backdrop.is_hidden, backdrop.cost, backdrop.mover_doubt, 0.0);
}

// Of the background that the last frame had at `position`, one step later.
float background_cost(sampler2D last_sources, sampler2D last_costs, vec2 position)
{
    Backdrop last = backdrop_at(last_costs, pixel_near(position));
    float shown = last.is_hidden ? 0.0 : source_at(last_sources, pixel_near(position)).cost;
    if (!is_inside(position, textureSize(last_sources, 0)) || last.cost > MOST_FILMED_COST)
        return UNKNOWN_COST;
    return shown > MOST_FILMED_COST ? shown : min(shown + last.cost + 1.0, MOST_FILMED_COST);
}

// Likewise of a mover, whose place gets less certain the faster it goes.
float mover_cost(sampler2D last_sources, sampler2D last_costs, vec2 position, vec2 own)
{
    const float SPEED_COST = 0.2; // frames, for each tolerance
    ivec2 last = pixel_near(position);
    if (!is_inside(position, textureSize(last_sources, 0)))
        return UNKNOWN_COST;
    return source_at(last_sources, last).cost + backdrop_at(last_costs, last).mover_doubt + 1.0 +
           SPEED_COST * length(own) / tolerance;
}
