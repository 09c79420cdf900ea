#include "cli/clip/run.h"
#include "cli/clip/steps.h"
#include "cli/common/phrases.h"
#include "cli/common/report.h"

static const flag input_flags[] = {
    {"styled", "PATH", "The same frames restyled: a folder, a pattern or a movie", flag_text,
     REQUEST_FIELD(styled)},
    {0},
};

static const flag look_flags[] = {
    {"window", "N", "About how many frames on each side count; more is steadier []", flag_int,
     REQUEST_FIELD(params.window), 1, FSY_MAX_WINDOW},
    {"strength", "S", "From 0, which changes nothing, to 1 []", flag_float,
     REQUEST_FIELD(params.strength), 0, 1},
    {0},
};

static const flag_group groups[] = {
    {"Input", input_flags},
    {"Input", clip_input_flags},
    {"Output", clip_output_flags},
    {"Long runs", clip_run_flags},
    {"The look", look_flags},
    {"The look", clip_preset_flags},
    {0},
};

static void init(void *settings)
{
    clip_request *request = settings;
    clip_request_init(request);
    request->method = FSY_METHOD_DEFLICKER;
}

static bool run(void *settings, G_GNUC_UNUSED char **operands, device *device, GError **error)
{
    clip_request *request = settings;
    if (!request->frames)
        return io_fail(error, "no -frames: give the original footage, which shows what is motion "
                              "and what is flicker");
    if (!request->styled)
        return io_fail(error, "no -styled: give the restyled frames");
    if (!request->output && !request->motion_only)
        return io_fail(error, "no -output: give a folder or a movie");
    g_autoptr(GArray) blank = request->doubtful = g_array_new(FALSE, FALSE, sizeof(int));
    if (!run_clip(request, device, error))
        return false;
    g_autofree char *list = say_numbers(blank);
    if (blank->len > 0 && request->params.strength > 0)
        report_note("%s: frame%s %s %s blank, and so made from the frames around", request->styled,
                    blank->len > 1 ? "s" : "", list, blank->len > 1 ? "are" : "is");
    if (!request->dry_run)
        clip_report_frames(request, "doubtful", blank);
    return true;
}

const command deflicker_command = {
    .name = "deflicker",
    .summary = "Steady frames that were restyled one by one",
    .usage = "-frames PATH -styled PATH -output PATH [flags]",
    .about = "Evens out the styled frames along the motion of the original footage, within\n"
             "each shot. The original is needed: it shows what moves and what really\n"
             "changes. With the styled frames in its place, flicker passes for real change\n"
             "and stays.\n"
             "\n"
             "  fragsynth deflicker -frames clip.mp4 -styled restyled/ -output steady.mp4",
    .settings_size = sizeof(clip_request),
    .groups = groups,
    .init = init,
    CLIP_COMMAND,
    .run = run,
};
