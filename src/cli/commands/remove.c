#include "cli/clip/check_outputs.h"
#include "cli/clip/run.h"
#include "cli/clip/steps.h"
#include "cli/clip/temporary_folder.h"
#include "cli/common/report.h"
#include "io/image/image.h"

/* A traced matte hugs its subject, so it is widened by this share of the frame's longer side. */
#define TRACED_GROW_SHARE 0.01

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
    request->results_like = INPUT_FRAMES;
    request->needs_whole_shots = request->masks_are_holes = true;
    request->params.grow = NOT_GIVEN;
}

static void describe(void *settings, char **operands, clip_job *job)
{
    clip_describe(settings, operands, job);
    clip_job_name(job->inputs, ((removal *)settings)->plates);
}

static bool check_drawn_masks(clip_request *request, GError **error)
{
    const GArray *files = request->keys->files;
    const char *path = NULL;
    double most = 0;
    for (guint i = 0; i < files->len; i++) {
        g_auto(fsy_image) mask = {0};
        uint32_t objects[FSY_MAX_OBJECTS] = {0};
        unsigned shown;
        double share;
        path = g_array_index(files, numbered_file, i).path;
        if (!io_read_image(path, &mask, error))
            return false;
        if (fsy_find_objects(&mask, objects, &shown, &share) != FSY_OK || share == 1)
            return io_fail(error,
                           "%s covers the whole frame, or is no mask; paint only what to remove, "
                           "white on black. A clean plate needs -masks beside it",
                           path);
        most = MAX(most, share);
        if (request->params.grow == NOT_GIVEN)
            request->params.grow = 1 + (int)(TRACED_GROW_SHARE * MAX(mask.width, mask.height));
    }
    return most > 0 || io_fail(error, "%s is empty; paint what to remove, white on black", path);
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
    tracing.results_like = INPUT_KEYS;
    tracing.result_channels = 1;
    tracing.needs_whole_shots = tracing.masks_are_holes = tracing.resume = tracing.motion_only =
        false;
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
    if (!check_drawn_masks(request, error))
        return false;
    clip_request filling = *request;
    filling.keys = plates;
    filling.masks_are_holes = false; /* the drawn ones have been checked */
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
