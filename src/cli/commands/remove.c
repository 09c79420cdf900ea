#include "cli/clip/check_outputs.h"
#include "cli/clip/input/check_inputs.h"
#include "cli/clip/run.h"
#include "cli/clip/steps.h"
#include "cli/clip/temporary_folder.h"
#include "cli/common/report.h"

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

static const flag fill_flags[] = {
    {"grow", "N", "Widens the masks by N pixels [0; traced ones by 1% of the frame]", flag_int,
     REQUEST_FIELD(params.grow), 0, FSY_MAX_GROW},
    {"seed", "N", "Picks another fill for what never shows []", flag_int,
     REQUEST_FIELD(params.seed), 0, INT_MAX},
    {0},
};

static const flag_group groups[] = {
    {"Input", input_flags},          {"Input", clip_key_flags},
    {"Input", clip_input_flags},     {"Output", clip_output_flags},
    {"Long runs", clip_run_flags},   {"The fill", fill_flags},
    {"The fill", clip_preset_flags}, {0},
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

/* The fill draws on all of a shot, so a range needs the masks of every shot that it touches. */
static range shots_around(const clip_inputs *clip)
{
    range shots = {true, clip->needed.first, clip->needed.last};
    for (guint i = 0; i < clip->cuts->len; i++) {
        int cut = g_array_index(clip->cuts, int, i);
        if (cut <= clip->wanted.first)
            shots.first = cut;
        else if (cut > clip->wanted.last)
            shots.last = MIN(shots.last, cut - 1);
    }
    return shots;
}

static bool trace_masks(const clip_request *filling, sequence *drawn, device *device,
                        GError **error)
{
    clip_request tracing = *filling;
    tracing.method = FSY_METHOD_ROTO;
    tracing.keys = drawn;
    tracing.resume = tracing.motion_only = false;
    tracing.is_interim = true;
    tracing.output = filling->masks;
    tracing.masks = NULL;
    tracing.encoding = (movie_encoding){0};
    tracing.range = filling->shots;
    tracing.shard = (shard){0};
    tracing.checkpoint_interval = 0;
    tracing.watch = NULL;
    if (!tracing.dry_run)
        report_note("first tracing the drawn mask through the clip");
    return run_clip(&tracing, device, error);
}

/* Finds the cuts, and a bad output, range or plate, before the tracing. */
static bool plan_filling(clip_request *filling, GArray *cuts, GError **error)
{
    if (filling->motion_only)
        return true;
    g_autoptr(GPtrArray) tasks = g_ptr_array_new_with_free_func(task_free);
    task *only = task_new(filling, error);
    if (!only)
        return false;
    g_ptr_array_add(tasks, only);
    g_array_append_vals(cuts, only->clip->cuts->data, only->clip->cuts->len);
    filling->cuts = (cut_choice){.given = true, .listed = cuts};
    if (filling->range.given)
        filling->shots = shots_around(only->clip);
    return check_outputs(tasks, error) &&
           (filling->job->run->skip_existing || check_old_frames(tasks, error));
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
    filling.masks_are_traced = true;
    g_autoptr(GArray) cuts = g_array_new(FALSE, FALSE, sizeof(int));
    g_auto(temporary_folder) masks = {0};
    if (!plan_filling(&filling, cuts, error) ||
        !temporary_folder_make(&masks, request->scratch, "masks", error))
        return false;
    filling.masks = masks.path;
    if (!trace_masks(&filling, request->keys, device, error))
        return false;
    if (request->dry_run) /* which has traced none */
        filling.masks = NULL;
    return run_clip(&filling, device, error);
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
