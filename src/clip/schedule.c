#include "clip/schedule.h"

#include "base/maths.h"

static int hold_of(const fsy_stretch *stretch)
{
    return stretch->is_keyless ? 1 : clamp_int(stretch->hold, 1, FSY_MAX_HOLD);
}

int clip_group_start(const fsy_stretch *stretch, int frame)
{
    int hold = hold_of(stretch), rest = (frame - stretch->hold_origin % hold) % hold;
    return frame - (rest < 0 ? rest + hold : rest);
}

/* Of a forward walk. One without a key steps onto its first frame too. */
static int first_stepped(const fsy_stretch *stretch)
{
    return stretch->is_keyless ? stretch->key
                               : clip_group_start(stretch, stretch->key) + hold_of(stretch);
}

/* The last frame whose picture a forward walk makes. */
static int last_walked(const fsy_stretch *stretch)
{
    return stretch->end_is_key ? clip_group_start(stretch, stretch->end) - 1 : stretch->end;
}

/* To the farthest wanted frame that shows no key. */
int clip_outward_steps(const fsy_stretch *stretch)
{
    bool is_backward = stretch->end < stretch->key;
    int own = clip_group_start(stretch, stretch->key), first = first_stepped(stretch);
    int low = max_int(is_backward ? stretch->end : first, stretch->first_wanted);
    int high = min_int(is_backward ? own - 1 : last_walked(stretch), stretch->last_wanted);
    if (low > high || stretch->is_blank)
        return 0;
    return is_backward ? (own - clip_group_start(stretch, low)) / hold_of(stretch)
                       : (high - first) / hold_of(stretch) + 1;
}

/* Joining a frame depends on those before it, so the way back cannot stop early. */
int clip_storing_steps(const fsy_stretch *stretch)
{
    if (clip_outward_steps(stretch) == 0 || !(stretch->end_is_key || stretch->is_keyless))
        return 0;
    return (last_walked(stretch) + 1 - first_stepped(stretch)) / hold_of(stretch);
}

int clip_frame_of_step(const fsy_stretch *stretch, bool is_storing, int step)
{
    int hold = hold_of(stretch);
    if (is_storing)
        return last_walked(stretch) + 1 - (step + 1) * hold;
    if (stretch->end < stretch->key)
        return max_int(clip_group_start(stretch, stretch->key) - (step + 1) * hold, stretch->end);
    return first_stepped(stretch) + step * hold;
}

clip_span clip_frames_showing(const fsy_stretch *stretch, int frame)
{
    bool is_backward = stretch->end < stretch->key;
    int low = clip_group_start(stretch, frame), high = low + hold_of(stretch) - 1;
    /* Two keys in one group part it at the later one. */
    if (stretch->end_is_key && frame == stretch->end && low <= stretch->key)
        low = frame;
    if (stretch->end_is_key && frame != stretch->end)
        high = min_int(high, stretch->end - 1);
    low = max_int(max_int(low, min_int(stretch->key, stretch->end)), stretch->first_wanted);
    high = min_int(min_int(high, max_int(stretch->key, stretch->end)), stretch->last_wanted);
    return (clip_span){is_backward ? high : low, max_int(high - low + 1, 0), is_backward ? -1 : 1};
}
