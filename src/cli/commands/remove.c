#include "cli/clip/input/check_inputs.h"
#include "cli/clip/run.h"
#include "cli/clip/shot.h"
#include "cli/clip/steps.h"

typedef struct removal {
    clip_request request;
    const char *plates;
} removal;

static const flag input_flags[] = {
    {"masks", "PATH", "What to remove, in white: a mask for each frame", flag_text,
     REQUEST_FIELD(masks)},
    {"plates", "PATH", "Clean plates: numbered frames with the object painted out", flag_text,
     offsetof(removal, plates)},
    {0},
};

static const flag output_flags[] = {
    {"pass", "NAME PATH", "With matte: also writes each frame's mask, as it was traced",
     clip_parse_pass},
    {0},
};

static const flag fill_flags[] = {
    {"grow", "N", "Widens the masks by N pixels [0; traced ones by 1% of the frame]", flag_int,
     REQUEST_FIELD(params.grow), 0, FSY_MAX_GROW},
    {"seed", "N", "Picks another fill for what never shows []", flag_int,
     REQUEST_FIELD(params.seed), 0, INT_MAX},
    {0},
};

static const flag_group groups[] = {
    {"Input", input_flags},        {"Input", clip_key_flags},       {"Input", clip_input_flags},
    {"Output", clip_output_flags}, {"Output", output_flags},        {"Long runs", clip_run_flags},
    {"The fill", fill_flags},      {"The fill", clip_preset_flags}, {0},
};

static void init(void *settings)
{
    clip_request *request = settings;
    clip_request_init(request);
    request->method = FSY_METHOD_REMOVE;
    request->params.grow = NOT_GIVEN;
}

static void describe(void *settings, char **operands, clip_job *job)
{
    clip_describe(settings, operands, job);
    clip_job_name(job->inputs, ((removal *)settings)->plates);
}

static bool remove_traced(clip_request *request, sequence *plates, device *device, GError **error)
{
    fsy_input_check check = {request->method, request->params, .is_traced = true};
    size2 size;
    if (!check_drawn_keys(request->keys, &check, &size, error))
        return false;
    if (request->params.grow == NOT_GIVEN)
        request->params.grow = fsy_traced_grow(size.width, size.height);
    clip_request filling = *request;
    filling.keys = plates;
    return run_shot(&filling, request->keys, device, error);
}

static bool run(void *settings, G_GNUC_UNUSED char **operands, device *device, GError **error)
{
    removal *self = settings;
    clip_request *request = &self->request;
    if (!request->frames)
        return io_fail(error, "give -frames, -masks and -output; see -help");
    if (!request->masks && request->keys->files->len == 0)
        return io_fail(error, "nothing marks what to remove: give -masks with one for each "
                              "frame, or -keys with one that you drew");
    if (!request->output && !request->motion_only)
        return io_fail(error, "no -output: give a folder or a movie");
    g_autoptr(sequence) plates = request->masks ? sequence_share(request->keys) : sequence_new();
    if (self->plates && !sequence_add_all(plates, self->plates, SEQUENCE_OF_IMAGES, error))
        return io_prefix_error(error, "-plates");
    if (!request->masks)
        return remove_traced(request, plates, device, error);
    request->params.grow = MAX(request->params.grow, 0);
    return run_clip(request, device, error);
}

const command remove_command = {
    .name = "remove",
    .summary = "Take an object out of a video",
    .usage = "-frames PATH -masks PATH -output PATH [flags]\n"
             "-frames PATH -keys PATH -output PATH [flags]",
    .about = "Fills the masked area with the background, from wherever in the shot it shows.\n"
             "What never shows is inpainted once and then tracked. Nothing outside the mask\n"
             "changes, so mask the object's shadow and blur too, or widen it with -grow.\n"
             "Alone, -keys are masks drawn on a few frames, which are traced as by roto.\n"
             "Beside -masks they are clean plates, like -plates.\n"
             "\n"
             "  fragsynth remove -frames clip.mp4 -masks masks/ -grow 4 -output clean.mp4\n"
             "  fragsynth remove -frames shot/ -key 12 dog.png -output clean/",
    .settings_size = sizeof(removal),
    .groups = groups,
    .init = init,
    .describe = describe,
    .prepare = clip_prepare,
    .repeat = run_in_rounds,
    .clear = clip_request_clear,
    .run = run,
};
