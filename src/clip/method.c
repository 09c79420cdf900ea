#include "clip/method.h"

#include "base/maths.h"

static void add_compositing(const fsy_video_params *params, fsy_method_facts *facts)
{
    uint32_t inputs = 0;
    if (params->has_front)
        inputs |= FSY_INPUT_BIT(FSY_INPUT_FRONT);
    if (params->background == FSY_BACKGROUND_PICTURE)
        inputs |= FSY_INPUT_BIT(FSY_INPUT_BACKGROUND);
    if (params->background == FSY_BACKGROUND_FOOTAGE || params->unkeyed == FSY_UNKEYED_PASS)
        inputs |= FSY_INPUT_BIT(FSY_INPUT_FRAME);
    facts->inputs |= facts->composited_inputs = inputs;
    facts->results_are_opaque = params->background != FSY_BACKGROUND_NONE;
    bool needs_alpha = params->is_upper_layer || params->unkeyed == FSY_UNKEYED_CLEAR;
    facts->least_key_channels = needs_alpha ? 4 : inputs || facts->results_are_opaque ? 3 : 0;
    /* The footage's colour space is the one that all layers share. */
    facts->mixes_keys_with_frames |= inputs || params->is_upper_layer;
    facts->passes |= FSY_PASS_BIT(FSY_PASS_LAYER);
}

fsy_method_facts clip_facts(const clip_method *method, const fsy_video_params *params)
{
    fsy_method_facts facts = method->facts;
    facts.inputs |= FSY_INPUT_BIT(FSY_INPUT_FRAME);
    facts.idle_setting = clip_find_idle_setting(params, method->settings);
    if (method->adapt_facts)
        method->adapt_facts(params, &facts);
    if (method->settings & CLIP_LAYER_SETTINGS)
        add_compositing(params, &facts);
    if (facts.inputs & FSY_INPUT_BIT(FSY_INPUT_MASK))
        facts.passes |= FSY_PASS_BIT(FSY_PASS_MATTE);
    if (method->settings & CLIP_HOLD_SETTINGS && params->hold > 1) {
        facts.inputs &= ~FSY_INPUT_BIT(FSY_INPUT_FLOW);
        facts.reach += min_int(params->hold, FSY_MAX_HOLD) - 1;
    }
    facts.allows_keyless_shots |= facts.needs_keys && params->unkeyed != FSY_UNKEYED_REFUSE;
    return facts;
}

void clip_set_method(clip *clip, const clip_method *method)
{
    clip->facts = clip_facts(method, &clip->params);
    clip->frame_curve = method->frame_curve;
    clip->composites = method->settings & CLIP_LAYER_SETTINGS;
    clip->video.has_flow &= clip->params.hold == 1 || !(method->settings & CLIP_HOLD_SETTINGS);
}
