#include "cli/clip/input/cuts.h"

#include "cli/common/phrases.h"

static bool has_cut_within(const GArray *cuts, int first, int last)
{
    for (guint i = 0; i < cuts->len; i++)
        if (g_array_index(cuts, int, i) >= first && g_array_index(cuts, int, i) <= last)
            return true;
    return false;
}

static int compare_frames(const void *a, const void *b)
{
    return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

static void add_cut(clip_inputs *clip, int frame)
{
    if (frame > clip->needed.first && frame <= clip->needed.last &&
        !has_cut_within(clip->cuts, frame, frame))
        g_array_append_val(clip->cuts, frame);
}

/* A dissolve only gets a note: whether to blend across it or to cut it is the user's choice. */
void cuts_gather(clip_inputs *clip, const GArray *listed, const fsy_cut_finder *finder)
{
    const fsy_transition *found;
    for (guint i = 0; i < listed->len; i++)
        add_cut(clip, g_array_index(listed, int, i));
    for (int i = 0; (found = fsy_cut_finder_result(finder, i)); i++)
        if (found->kind == FSY_TRANSITION_CUT)
            add_cut(clip, found->first);
    g_array_sort(clip->cuts, compare_frames);
    for (int i = 0; (found = fsy_cut_finder_result(finder, i)); i++)
        if (found->kind == FSY_TRANSITION_DISSOLVE &&
            !has_cut_within(clip->cuts, found->first, found->last + 1))
            note_once("found a dissolve or fade at about %s, which is not taken as a cut; put a "
                      "key on each side of it, or split it with -cuts auto,%d",
                      say_frames(found->first, found->last).text,
                      found->first + (found->last - found->first + 1) / 2);
}

bool cuts_check_listed(const clip_inputs *clip, const cut_choice *cuts, GError **error)
{
    for (guint i = 0; !clip->wanted.given && i < cuts->listed->len; i++) {
        int cut = g_array_index(cuts->listed, int, i);
        if (!range_has(clip->wanted, cut))
            return io_fail(error, "-cuts: there is no frame %d, only %s", cut,
                           say_frames(clip->wanted.first, clip->wanted.last).text);
    }
    return true;
}

void cuts_note(const clip_inputs *clip, const clip_request *request)
{
    g_autofree char *list = say_numbers(clip->cuts);
    if (clip->cuts->len > 0 && request->cuts.detects)
        note_once("found %s; new shots start at %s", say_count(clip->cuts->len, "cut").text, list);
}
