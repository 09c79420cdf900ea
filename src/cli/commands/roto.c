#include "cli/clip/doubtful.h"
#include "cli/clip/input/check_inputs.h"
#include "cli/clip/run.h"
#include "cli/clip/steps.h"
#include "cli/dispatch/command.h"

static const flag input_flags[] = {
    {"refine", NULL, "Snaps roughly drawn keys to the subject's edges", clip_parse_refine},
    {"strokes", "PATH", "Corrections on a clear layer: white adds to the matte, black takes away",
     clip_parse_key_set, 0, KEYS_STROKES},
    {0},
};

static const flag output_flags[] = {
    {"tight", NULL, "Leaves out doubtful parts, such as shadows", flag_switch,
     REQUEST_FIELD(params.is_tight)},
    {"grow", "N", "Moves the outline out by N pixels, or in if N is negative []", flag_int,
     REQUEST_FIELD(params.matte_grow), -FSY_MAX_GROW, FSY_MAX_GROW},
    {"feather", "N", "Fades the outline over N pixels []", flag_float,
     REQUEST_FIELD(params.feather), 0, FSY_MAX_GROW},
    {"cutout", NULL, "Gives the footage with the matte as its alpha", flag_switch,
     REQUEST_FIELD(params.cuts_out)},
    {0},
};

static const flag_group groups[] = {
    {"Input", clip_input_flags},   {"Input", clip_key_flags},
    {"Input", input_flags},        {"Output", clip_output_flags},
    {"Output", output_flags},      {"Output", clip_preset_flags},
    {"Long runs", clip_run_flags}, {0},
};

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
    g_autoptr(sequence) strokes = request->strokes = sequence_new();
    if (!check_drawn_keys(request->keys, &check, NULL, error) ||
        !clip_list_keys(request, KEYS_STROKES, strokes, error))
        return false;
    request->method = check.method;
    request->params = check.params;
    g_autoptr(GArray) doubtful = request->doubtful = g_array_new(FALSE, FALSE, sizeof(int));
    if (!run_clip(request, device, error))
        return false;
    doubtful_note(doubtful, "key or strokes");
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
             "draw another, or a few -strokes. Doubtful frames are listed at the end.\n"
             "\n"
             "  fragsynth roto -frames clip.mp4 -keys mattes/ -output mattes-all/\n"
             "  fragsynth roto -frames shot/ -key 12 dog.png -cutout -output dog/",
    .settings_size = sizeof(clip_request),
    .groups = groups,
    .init = clip_request_init,
    CLIP_COMMAND,
    .run = run,
};
