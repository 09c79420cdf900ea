/* The effort of each preset. Random samples go to the coarser levels, where they are cheap, reach
 * far and seldom find a false match. */
#include "flow/flow.h"

enum {
    /* A clip's frames are halved until they have no more pixels than this, at the default preset.
     */
    CLIP_PIXELS = 240000,
    MOST_HALVINGS = 2,
};

/* Motions this close together are averaged, which is far cheaper than their median. */
#define AGREED_PIXELS 0.3f

static int halvings_to(int most_pixels, int width, int height)
{
    int halvings = 0;
    while (halvings < MOST_HALVINGS && ((int64_t)width * height >> 2 * halvings) > most_pixels)
        halvings++;
    return halvings;
}

flow_settings flow_plan_clip(fsy_preset preset, int width, int height)
{
    if (preset == FSY_PRESET_FAST)
        return (flow_settings){
            halvings_to(CLIP_PIXELS / 3, width, height), .finest = {.rounds = 2, .samples = 4},
            .coarser = {.rounds = 2, .samples = 16}, .agreed_pixels = AGREED_PIXELS};
    if (preset == FSY_PRESET_BEST)
        return (flow_settings){halvings_to(CLIP_PIXELS * 4, width, height),
                               .finest = {.rounds = 2, .samples = 4, .warps = 1, .sweeps = 8},
                               .coarser = {.rounds = 4, .samples = 16, .warps = 1, .sweeps = 8}};
    return (flow_settings){halvings_to(CLIP_PIXELS, width, height),
                           .finest = {.rounds = 2, .samples = 4},
                           .coarser = {.rounds = 3, .samples = 18}, .agreed_pixels = AGREED_PIXELS};
}

flow_settings flow_plan(fsy_preset preset, int width, int height)
{
    if (preset == FSY_PRESET_FAST)
        return flow_plan_clip(FSY_PRESET_DEFAULT, width, height);
    if (preset == FSY_PRESET_BEST)
        return (flow_settings){.finest = {.rounds = 3, .samples = 4, .warps = 4, .sweeps = 12},
                               .coarser = {.rounds = 5, .samples = 16, .warps = 3, .sweeps = 16}};
    return (flow_settings){.finest = {.rounds = 2, .samples = 4, .warps = 2, .sweeps = 6},
                           .coarser = {.rounds = 3, .samples = 18, .warps = 2, .sweeps = 12}};
}
