#include "cli/clip/input/ranges.h"

#include "cli/common/phrases.h"
#include "io/frames/numbering.h"
#include "io/frames/pattern.h"

/* The cut finder needs this many more frames to tell a cut from a flash or fast motion. */
#define CUT_CONTEXT 6

/* Widens a range to the nearest key on each side. */
static range reach_to_keys(range range, const sequence *keys)
{
    guint after_first = sequence_search(keys, range.first + 1);
    guint from_last = sequence_search(keys, range.last);
    if (after_first > 0)
        range.first = sequence_number(keys, after_first - 1);
    if (from_last < keys->files->len)
        range.last = sequence_number(keys, from_last);
    return range;
}

/* Widens a range that runs on from its first or last key by the frames that are read there. */
static range reach_ahead(range range, const sequence *keys, int look_ahead)
{
    guint first = sequence_search(keys, range.first), end = sequence_search(keys, range.last + 1);
    if (first == end)
        return range;
    int first_key = sequence_number(keys, first), last_key = sequence_number(keys, end - 1);
    if (range.first < first_key)
        range.first = MIN(range.first, MAX(first_key - look_ahead, MIN_FRAME_NUMBER));
    if (range.last > last_key)
        range.last = MAX(range.last, MIN(last_key, MAX_FRAME_NUMBER - look_ahead) + look_ahead);
    return range;
}

static range reach_further(range range, int frames)
{
    return (struct range){range.given, MAX(range.first - frames, MIN_FRAME_NUMBER),
                          MIN(range.last + frames, MAX_FRAME_NUMBER)};
}

/* Other programs number a movie's frames from 1. */
static const char *say_movie_start(const clip_inputs *clip)
{
    int movie_first = NO_FRAME, files_first = NO_FRAME;
    for (const input *at = clip->inputs; at < clip->inputs + INPUT_COUNT; at++) {
        if (at->footage && footage_movie(at->footage))
            movie_first = footage_first(at->footage);
        else if (at->footage && at->path && files_first == NO_FRAME)
            files_first = footage_first(at->footage);
    }
    if (movie_first == NO_FRAME || files_first < 0 || files_first == movie_first)
        return "";
    g_autofree char *hint = g_strdup_printf(". A movie's first frame counts as number %d; if it "
                                            "goes with file %d, add -start-number %d",
                                            movie_first, files_first, files_first);
    return g_intern_string(hint);
}

/* Names the file after a gap, which may be a stray picture with a number. */
static bool refuse_gap(const clip_inputs *clip, const input *input, range gap, GError **error)
{
    const footage *footage = input->footage;
    g_autofree char *next =
        footage_has(footage, gap.last + 1) ? footage_name(footage, gap.last + 1) : NULL;
    return io_fail(error, "%s: %s %s missing%s%s; the numbers run from %d to %d%s", input->path,
                   say_frames(gap.first, gap.last).text, gap.first == gap.last ? "is" : "are",
                   next ? " before " : "", next ? next : "", footage_first(footage),
                   footage_last(footage), say_movie_start(clip));
}

static bool check_inputs_cover(const clip_inputs *clip, range frames, GError **error)
{
    for (input_id id = 0; id < INPUT_COUNT; id++) {
        const input *input = &clip->inputs[id];
        range span = input_span(id, frames), gap;
        if (input->path &&
            footage_find_gap(input->footage, span.first, span.last, &gap.first, &gap.last))
            return refuse_gap(clip, input, gap, error);
    }
    return true;
}

static bool check_keys_have_frames(const clip_inputs *clip, const sequence *keys, GError **error)
{
    const input *frames = &clip->inputs[INPUT_FRAMES];
    for (guint i = 0; i < keys->files->len; i++) {
        int key = sequence_number(keys, i);
        if (!range_has(clip->wanted, key))
            return io_fail(
                error,
                "%s is a key for frame %d, but %s has %s%s. If its name is misread, " NAMING_ADVICE,
                sequence_path(keys, key), key, frames->path,
                say_frames(clip->wanted.first, clip->wanted.last).text,
                footage_movie(frames->footage) ? " (see -start-number)" : "");
    }
    return true;
}

/* A key beyond the range counts only if the footage goes all the way to it. */
static int reachable(const clip_inputs *clip, int key, int edge)
{
    g_autoptr(GError) cause = NULL;
    range way = {true, MIN(key, edge), MAX(key, edge)};
    if (key == edge || check_inputs_cover(clip, way, &cause))
        return key;
    note_once("the key at frame %d is not used (%s)", key, cause->message);
    return edge;
}

/* Moves `edge` toward `goal` for as long as every input has the frame. */
static int follow_footage(const clip_inputs *clip, int edge, int goal)
{
    for (int step = goal < edge ? -1 : 1; edge != goal; edge += step) {
        g_autoptr(GError) gap = NULL;
        if (!check_inputs_cover(clip, (range){true, MIN(edge, edge + step), MAX(edge, edge + step)},
                                &gap))
            break;
    }
    return edge;
}

static bool find_ranges(clip_inputs *clip, const sequence *keys, GError **error)
{
    if (!clip->wanted.given) {
        const footage *frames = clip->inputs[INPUT_FRAMES].footage;
        const footage *strokes = clip->inputs[INPUT_STROKES].footage;
        clip->wanted = clip->needed = (range){false, footage_first(frames), footage_last(frames)};
        return check_inputs_cover(clip, clip->wanted, error) &&
               check_keys_have_frames(clip, keys, error) &&
               (!strokes || check_keys_have_frames(clip, footage_files(strokes), error));
    }
    if (!check_inputs_cover(clip, clip->wanted, error))
        return false;
    range to_keys = reach_to_keys(clip->wanted, keys);
    clip->needed.first = reachable(clip, to_keys.first, clip->wanted.first);
    clip->needed.last = reachable(clip, to_keys.last, clip->wanted.last);
    range ahead =
        reach_further(reach_ahead(clip->needed, keys, clip->look_ahead), clip->facts.reach);
    clip->needed.first = follow_footage(clip, clip->needed.first, ahead.first);
    clip->needed.last = follow_footage(clip, clip->needed.last, ahead.last);
    return true;
}

/* Sequences of unequal length are out of step somewhere, or belong to another edit. */
static bool find_whole_range(clip_inputs *clip, const sequence *keys, GError **error)
{
    range wanted = clip->wanted;
    clip->wanted.given = false;
    if (!find_ranges(clip, keys, error))
        return false;
    clip->wanted = wanted.given ? wanted : clip->wanted;
    for (input_id id = 0; id < INPUT_COUNT; id++) {
        const input *input = &clip->inputs[id];
        if (!input->path || input_kinds[id].step)
            continue;
        int first = footage_first(input->footage), last = footage_last(input->footage);
        if (first < clip->needed.first || last > clip->needed.last)
            return io_fail(
                error, "%s has %s, but %s has only %s; they must be equally long%s", input->path,
                say_frames(first, last).text, clip->inputs[INPUT_FRAMES].path,
                say_frames(clip->needed.first, clip->needed.last).text, say_movie_start(clip));
    }
    return check_inputs_cover(clip, clip->wanted, error);
}

static bool needs_all(const clip_inputs *clip, const clip_request *request)
{
    return clip->facts.needs_whole_shots || request->matches_colours;
}

void ranges_plan(clip_inputs *clip, const clip_request *request)
{
    clip->wanted = request->range;
    clip->look_ahead = fsy_method_look_ahead(request->method, 0);
    if (clip->look_ahead > 0 && request->cuts.detects)
        clip->look_ahead += CUT_CONTEXT;
    clip->needed = (range){false, MIN_FRAME_NUMBER, MAX_FRAME_NUMBER};
    if (request->shots.given)
        clip->needed = request->shots;
    else if (request->range.given && !needs_all(clip, request))
        clip->needed = reach_further(reach_ahead(reach_to_keys(request->range, request->keys),
                                                 request->keys, clip->look_ahead),
                                     clip->facts.reach);
}

bool ranges_settle(clip_inputs *clip, const clip_request *request, GError **error)
{
    if (request->shots.given)
        return check_inputs_cover(clip, clip->needed, error);
    return needs_all(clip, request) ? find_whole_range(clip, request->keys, error)
                                    : find_ranges(clip, request->keys, error);
}
