/* Plans the renders of a shot. */
#include "base/maths.h"
#include "base/status.h"
#include "video/methods.h"

/* For a render that only helps the shot's own method. */
static fsy_video_params plain_params(const fsy_shot *shot)
{
    fsy_video_params params = fsy_default_video_params();
    params.preset = shot->params.preset;
    params.seed = shot->params.seed;
    return params;
}

/* A subject may be absent from a shot. What is to be removed is more likely to be forgotten. */
static fsy_planned_render plan_tracing(const fsy_shot *shot, const fsy_method_facts *facts)
{
    fsy_planned_render render = {FSY_METHOD_ROTO, plain_params(shot), FSY_KEYS_MATTES, -1};
    render.params.key_fit = facts->masks_are_holes ? FSY_FIT_LASSO : shot->params.key_fit;
    /* An outline that is painted around a shadow shows more than a lost fingertip. */
    render.params.is_tight = !facts->masks_are_holes;
    if (!facts->masks_are_holes || shot->params.unkeyed != FSY_UNKEYED_REFUSE)
        render.params.unkeyed = FSY_UNKEYED_CLEAR;
    return render;
}

/* The top layer comes first, so that each lower one knows what passes in front of it. */
static fsy_planned_render plan_layer(const fsy_shot *shot, const fsy_method_facts *facts, int layer)
{
    fsy_planned_render render = {shot->method, shot->params, layer, -1,
                                 shot->has_mattes ? FSY_INPUT_MASK : FSY_INPUT_FRONT};
    if (shot->has_mattes)
        render.params.key_fit = FSY_FIT_EXACT;
    render.params.masks_are_traced = shot->has_mattes && facts->masks_are_holes;
    render.params.has_front = layer < shot->layer_count - 1;
    if (layer > 0) {
        render.params.is_upper_layer = true;
        render.params.unkeyed = FSY_UNKEYED_CLEAR;
        render.params.background = FSY_BACKGROUND_NONE;
        render.params.background_colour = 0;
        render.params.passes &= FSY_PASS_BIT(FSY_PASS_LAYER);
    }
    return render;
}

static fsy_planned_render plan_fixes(const fsy_shot *shot)
{
    fsy_planned_render render = {FSY_METHOD_FIX, plain_params(shot), FSY_KEYS_FIXES,
                                 max_int(shot->layer_count, 1) - 1, FSY_INPUT_STYLED};
    render.params.relight = shot->params.relight;
    render.params.hold = shot->params.hold;
    render.params.hold_origin = shot->params.hold_origin;
    return render;
}

static fsy_status check_shot(const fsy_shot *shot, const clip_method *method)
{
    if (shot->layer_count < 0 || shot->layer_count > FSY_MAX_LAYERS)
        return status_fail(FSY_BAD_ARGUMENT, "there are %d layers; use up to %d", shot->layer_count,
                           FSY_MAX_LAYERS);
    if ((shot->layer_count > 1 || shot->has_fixes) && !(method->settings & CLIP_LAYER_SETTINGS))
        return status_fail(FSY_BAD_ARGUMENT, "only paint has layers and fixes");
    if (shot->has_mattes && !(method->facts.inputs & FSY_INPUT_BIT(FSY_INPUT_MASK)))
        return status_fail(FSY_BAD_ARGUMENT, "this method takes no masks, so no mattes to trace");
    if (shot->has_mattes && shot->layer_count > 1)
        return status_fail(FSY_BAD_ARGUMENT,
                           "layers take no subject: the alpha of a layer's keys is its matte");
    return clip_check_settings(&shot->params);
}

fsy_status fsy_plan_renders(const fsy_shot *shot, fsy_planned_render renders[FSY_MAX_RENDERS],
                            int *count)
{
    const clip_method *method = shot ? video_method(shot->method) : NULL;
    if (!method || !renders || !count)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_plan_renders needs a known method, and room");
    *count = 0;
    fsy_status status = check_shot(shot, method);
    if (status != FSY_OK)
        return status;
    if (shot->has_mattes)
        renders[(*count)++] = plan_tracing(shot, &method->facts);
    for (int layer = max_int(shot->layer_count, 1) - 1; layer >= 0; layer--)
        renders[(*count)++] = plan_layer(shot, &method->facts, layer);
    if (shot->has_fixes)
        renders[(*count)++] = plan_fixes(shot);
    return FSY_OK;
}
