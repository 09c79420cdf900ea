#include "clip/method.h"

fsy_method_facts clip_facts(const clip_method *method, const fsy_video_params *params)
{
    fsy_method_facts facts = method->facts;
    facts.inputs |= FSY_INPUT_BIT(FSY_INPUT_FRAME);
    facts.idle_setting = clip_find_idle_setting(params, method->settings);
    if (method->adapt_facts)
        method->adapt_facts(params, &facts);
    return facts;
}

void clip_set_method(clip *clip, const clip_method *method)
{
    clip->facts = clip_facts(method, &clip->params);
    clip->frame_curve = method->frame_curve;
}
