#include "cli/clip/plan.h"

#include "cli/common/phrases.h"
#include "io/image/fingerprint.h"

#define MOST_SHOTS_NAMED 8

GArray *plan_stretches(const clip_inputs *clip, GError **error)
{
    g_autoptr(GArray) stretches = g_array_new(FALSE, FALSE, sizeof(planned_stretch));
    g_autoptr(GString) keyless = g_string_new(NULL);
    int keyless_count = 0;
    fsy_clip plan = inputs_plan(clip, clip->wanted);
    planned_stretch next = {fsy_default_stretch()};
    for (int frame = plan.first_wanted; frame <= plan.last_wanted; frame = next.missing.last + 1) {
        fsy_status status = fsy_plan_stretch(&plan, frame, &next.stretch);
        next.missing = (range){true, next.stretch.first_wanted, next.stretch.last_wanted};
        if (next.stretch.is_blank && clip->params.unkeyed != FSY_UNKEYED_CLEAR &&
            clip->facts.results_like != FSY_INPUT_STYLED)
            note_once("the shot of %s has no key, so it stays as it is",
                      say_frames(next.stretch.key, next.stretch.end).text);
        if (status == FSY_OK)
            g_array_append_val(stretches, next);
        else if (++keyless_count <= MOST_SHOTS_NAMED)
            g_string_append_printf(keyless, "%s%s", keyless->len ? ", " : "",
                                   say_frames(next.stretch.key, next.stretch.end).text);
    }
    if (keyless_count == 0)
        return g_steal_pointer(&stretches);
    (void)io_fail(error, "no key in %s: %s%s. Paint a key in each shot%s%s",
                  say_count(keyless_count, "shot").text, keyless->str,
                  keyless_count > MOST_SHOTS_NAMED ? " and more" : "",
                  clip->cuts->len ? ", leave it out with -range, or correct the cuts with -cuts"
                                  : ", or give all the frames that lead to one",
                  clip->facts.passes & FSY_PASS_BIT(FSY_PASS_LAYER)
                      ? ". -unkeyed pass leaves such a shot as it is"
                      : "");
    return NULL;
}

int planned_steps(const planned_stretch *planned)
{
    fsy_stretch stretch = planned->stretch;
    stretch.first_wanted = planned->missing.first;
    stretch.last_wanted = planned->missing.last;
    return fsy_stretch_steps(&stretch);
}

/* From one key, a frame depends on the frames back to it and on those that the method looks ahead
 * to; otherwise on the whole stretch. */
uint64_t stretch_fingerprint(const fsy_stretch *stretch, const clip_inputs *clip, uint64_t settings,
                             int look_ahead, uint64_t *frames)
{
    int step = stretch->end < stretch->key ? -1 : 1;
    int ahead = MIN(look_ahead, ABS(stretch->end - stretch->key));
    range wanted = {true, stretch->first_wanted, stretch->last_wanted};
    uint64_t sum = settings;
    for (int frame = stretch->key; frame != stretch->end + step; frame += step) {
        const frame_fingerprints *at = inputs_fingerprints(clip, frame);
        uint64_t motion =
            frame == stretch->key ? 0 : inputs_fingerprints(clip, frame - (step > 0))->motion;
        uint64_t inputs[] = {(uint64_t)frame, at->key, at->images, motion};
        sum = fingerprint_bytes(sum, inputs, sizeof inputs);
        /* A held picture is made at the first frame that shows it. */
        int showing = step < 0 ? MIN(stretch->hold, MAX(stretch->key - frame, 1)) : 1;
        for (int shown = frame; frames && shown < frame + showing; shown++)
            if (range_has(wanted, shown))
                frames[shown - wanted.first] = sum;
        for (int i = 1; frame == stretch->key && i <= ahead; i++)
            sum = fingerprint_number(sum, inputs_fingerprints(clip, frame + i * step)->images);
    }
    for (int frame = wanted.first; frames && frame <= wanted.last; frame++)
        if (stretch->is_keyless || (stretch->end_is_key && frame != stretch->key))
            frames[frame - wanted.first] = fingerprint_number(sum, (uint64_t)frame);
    return sum;
}
