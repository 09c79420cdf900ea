#include "cli/clip/input/check_inputs.h"
#include "cli/clip/run.h"
#include "cli/common/phrases.h"
#include "cli/common/report.h"
#include "cli/dispatch/command.h"

#define MOST_RUNS_NAMED 20

static const flag output_flags[] = {
    {"cutout", NULL, "Gives the footage with the matte as its alpha", flag_switch,
     REQUEST_FIELD(params.cuts_out)},
    {0},
};

static const flag_group groups[] = {
    {"Input", clip_input_flags},
    {"Input", clip_key_flags},
    {"Output", clip_output_flags},
    {"Output", output_flags},
    {"Output", clip_preset_flags},
    {"Long runs", clip_run_flags},
    {0},
};

static int compare_frames(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static void list_doubtful(GArray *frames)
{
    g_array_sort(frames, compare_frames);
    const int *numbers = (const int *)(void *)frames->data;
    g_autoptr(GString) list = g_string_new(NULL);
    guint at = 0;
    for (int runs = 0; at < frames->len && runs < MOST_RUNS_NAMED; runs++, at++) {
        int first = numbers[at];
        while (at + 1 < frames->len && numbers[at + 1] == numbers[at] + 1)
            at++;
        g_string_append_printf(list, "%s%d", runs ? ", " : "", first);
        if (numbers[at] > first)
            g_string_append_printf(list, "-%d", numbers[at]);
    }
    if (frames->len > 0)
        report_note("%s, with an object hidden or unsure: %s%s. If one is wrong, draw a key for it",
                    say_count(frames->len, "doubtful frame").text, list->str,
                    at < frames->len ? " and more" : "");
}

static bool run(void *settings, G_GNUC_UNUSED char **operands, device *device, GError **error)
{
    clip_request *request = settings;
    if (!request->frames)
        return io_fail(error, "give -frames, -keys and -output; see -help");
    if (request->keys->files->len == 0)
        return io_fail(error, "no matte: give -keys FOLDER or -key FRAME FILE");
    if (!request->output && !request->motion_only)
        return io_fail(error, "no -output: give a folder or a movie");
    fsy_input_check check = {FSY_METHOD_ROTO, request->params};
    if (!check_drawn_keys(request->keys, &check, NULL, error))
        return false;
    request->method = check.method;
    request->params = check.params;
    g_autoptr(GArray) doubtful = request->doubtful = g_array_new(FALSE, FALSE, sizeof(int));
    if (!run_clip(request, device, error))
        return false;
    list_doubtful(doubtful);
    if (!request->dry_run)
        clip_report_frames(request, "doubtful", doubtful);
    return true;
}

const command roto_command = {
    .name = "roto",
    .summary = "Make a matte for every frame from a few drawn ones",
    .usage = "-frames PATH -keys PATH -output PATH [flags]",
    .about = "Draw the subject in white on black, or on a clear layer, and save it with its\n"
             "frame's number last in its name. Each colour is an object of its own. A key\n"
             "holds exactly and spreads in both directions, so where the matte goes wrong,\n"
             "draw another. Doubtful frames are listed at the end.\n"
             "\n"
             "  fragsynth roto -frames clip.mp4 -keys mattes/ -output mattes-all/\n"
             "  fragsynth roto -frames shot/ -key 12 dog.png -cutout -output dog/",
    .settings_size = sizeof(clip_request),
    .groups = groups,
    .init = clip_request_init,
    CLIP_COMMAND,
    .run = run,
};
