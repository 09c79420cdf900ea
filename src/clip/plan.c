#include "clip/plan.h"

#include "base/maths.h"
#include "base/status.h"

/* How many of the ascending numbers are at most `frame`. */
static int count_up_to(const int *numbers, int count, int frame)
{
    int low = 0;
    while (low < count) {
        int middle = low + (count - low) / 2;
        if (numbers[middle] <= frame)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

int clip_keys_up_to(const fsy_clip *plan, int frame)
{
    return count_up_to(plan->keys, plan->key_count, frame);
}

bool clip_has_key(const fsy_clip *plan, int frame)
{
    int count = clip_keys_up_to(plan, frame);
    return count > 0 && plan->keys[count - 1] == frame;
}

/* Narrows a shot to the frames between the stops around `frame`, or to that frame if it is one. */
static void keep_between_stops(const fsy_clip *plan, int frame, int *first, int *last)
{
    int next = count_up_to(plan->stops, plan->stop_count, frame), before = next - 1;
    while (before >= 0 && clip_has_key(plan, plan->stops[before]))
        before--;
    while (next < plan->stop_count && clip_has_key(plan, plan->stops[next]))
        next++;
    if (before >= 0 && plan->stops[before] == frame) {
        *first = *last = frame;
        return;
    }
    *first = before >= 0 ? max_int(*first, plan->stops[before] + 1) : *first;
    *last = next < plan->stop_count ? min_int(*last, plan->stops[next] - 1) : *last;
}

fsy_status clip_plan_stretch(const fsy_clip *plan, bool needs_keys, int frame, fsy_stretch *stretch)
{
    int cut = count_up_to(plan->cuts, plan->cut_count, frame);
    int first = cut > 0 ? max_int(plan->cuts[cut - 1], plan->first) : plan->first;
    int last = cut < plan->cut_count ? min_int(plan->cuts[cut] - 1, plan->last) : plan->last;
    keep_between_stops(plan, frame, &first, &last);
    int key = count_up_to(plan->keys, plan->key_count, frame);
    bool follows_key = needs_keys && key > 0 && plan->keys[key - 1] >= first;
    bool precedes_key = needs_keys && key < plan->key_count && plan->keys[key] <= last;
    first = follows_key ? plan->keys[key - 1] : first;
    last = precedes_key ? plan->keys[key] : last;

    bool is_backward = precedes_key && !follows_key;
    stretch->key = is_backward ? last : first;
    stretch->end = is_backward ? first : last;
    stretch->end_is_key = follows_key && precedes_key;
    stretch->is_keyless = !needs_keys;
    stretch->first_wanted = max_int(first, plan->first_wanted);
    stretch->last_wanted = min_int(last - precedes_key, plan->last_wanted);
    if (needs_keys && !follows_key && !precedes_key)
        return status_fail(
            FSY_BAD_ARGUMENT,
            "the shot from %d to %d has no key; give each shot one, or correct the cuts", first,
            last);
    return FSY_OK;
}
