#include "cli/clip/run.h"
#include "cli/commands/video/extract.h"
#include "cli/commands/video/flags.h"
#include "cli/commands/video/project.h"
#include "cli/common/phrases.h"
#include "cli/dispatch/command.h"

static bool check_project_flags(const clip_request *request, char **projects, GError **error)
{
    if (request->frames || request->keys->files->len > 0)
        return io_fail(error,
                       "unexpected '%s': -frames and -keys each take one folder, pattern or "
                       "file, and a project needs neither",
                       projects[0]);
    for (; *projects; projects++)
        if (movie_has_extension(*projects) || g_file_test(*projects, G_FILE_TEST_IS_DIR))
            return io_fail(error, "%s is not an .ebs project; put -frames before it", *projects);
    if (request->matches_colours && !request->output)
        return io_fail(error, "-match-colours: each interval has just one key; this flag goes "
                              "with -output");
    if (request->cuts.given && !request->output)
        return io_fail(error, "-cuts: a project's intervals say where its shots end; this flag "
                              "goes with -output");
    return true;
}

static bool check_flags(const clip_request *request, GError **error)
{
    if (!request->frames)
        return io_fail(error, "give -frames, -keys and -output, or an .ebs project; see -help");
    if (request->extract)
        return (!request->output && request->keys->files->len == 0) ||
               io_fail(error, "-extract renders nothing: leave out -keys and -output");
    if (request->motion_only)
        return true;
    if (request->keys->files->len == 0)
        return io_fail(error, "no painted frame: give -keys FOLDER or -key FRAME FILE");
    return request->output || io_fail(error, "no -output: give a folder or a movie");
}

/* The first that was given of the flags that only steer the synthesis of paint, or NULL. */
static char *flag_of_paint(const fsy_video_params *params)
{
    const fsy_video_params usual = fsy_default_video_params();
    const fsy_weight *weight;
    for (int i = 0; (weight = fsy_video_weight(i)); i++)
        if (G_STRUCT_MEMBER(float, params, weight->offset) !=
            G_STRUCT_MEMBER(float, &usual, weight->offset))
            return g_strconcat(weight->name, "-weight", NULL);
    return g_strdup(params->uniformity != usual.uniformity   ? "uniformity"
                    : params->patch_size != usual.patch_size ? "patchsize"
                                                             : NULL);
}

static bool choose_method(clip_request *request, char **projects, GError **error)
{
    if (!request->over)
        return !request->pass_paths[FSY_PASS_LAYER] || io_fail(error, "-pass layer needs -over");
    if (request->masks || request->guide_count || request->flow || request->backflow ||
        request->motion_only)
        return io_fail(error, "-over follows the edit by itself: leave out -masks, -guide, -flow, "
                              "-backflow and -motion-only");
    g_autofree char *idle = flag_of_paint(&request->params);
    if (idle)
        note_once("-over synthesises no paint, so -%s changes nothing", idle);
    if (request->params.camera != FSY_CAMERA_AUTO)
        return io_fail(error, "-over follows the edit wherever it moves: leave out -camera");
    if (*projects)
        return io_fail(error, "-over takes -frames and -keys, not a project");
    request->method = FSY_METHOD_RETOUCH;
    request->results_like = INPUT_FRAMES;
    return true;
}

static void describe(void *settings, char **projects, clip_job *job)
{
    clip_describe(settings, projects, job);
    for (; *projects; projects++)
        project_describe(*projects, settings, job);
}

static bool run(void *settings, char **projects, device *device, GError **error)
{
    clip_request *request = settings;
    if (request->no_masks && request->masks)
        return io_fail(error, "-no-masks and -masks contradict each other; give one");
    if (!choose_method(request, projects, error))
        return false;
    if (*projects && !request->extract ? !check_project_flags(request, projects, error)
                                       : !check_flags(request, error))
        return false;
    if (request->extract)
        return extract_frames(request, error);
    if (!*projects)
        return run_clip(request, device, error);

    g_autoptr(GPtrArray) tasks = g_ptr_array_new_with_free_func(task_free);
    if (!projects_add_tasks(projects, request, tasks, error))
        return false;
    if (tasks->len == 0)
        return io_fail(error, "-range: no interval has any of those frames");
    return run_clip_tasks(request, tasks, device, error);
}

const command video_command = {
    .name = "video",
    .summary = "Paint a whole video in the style of a few painted frames",
    .usage = "-frames PATH -keys PATH -output PATH [flags]\n"
             "PROJECT.ebs... [flags]\n"
             "-frames MOVIE -extract FOLDER [-range A-B]",
    .about = "Paint over one or more frames, and save each with its frame's number last in\n"
             "its name. The style spreads from each key in both directions, blends between\n"
             "keys, and stops at cuts. Movies need the ffmpeg program, and keep their rate\n"
             "and sound.\n"
             "\n"
             "  fragsynth video -frames shot/ -keys keys/ -output out/\n"
             "  fragsynth video -frames clip.mp4 -extract keys/ -range 12\n"
             "  fragsynth video -frames clip.mp4 -keys keys/ -output styled.mp4\n"
             "  fragsynth video -frames clip.mp4 -keys keys/ -over -output fixed.mp4\n"
             "  fragsynth video project.ebs more.ebs",
    .settings_size = sizeof(clip_request),
    .groups = video_flag_groups,
    .most_operands = INT_MAX,
    .init = video_request_init,
    .describe = describe,
    .prepare = clip_prepare,
    .repeat = run_in_rounds,
    .clear = clip_request_clear,
    .run = run,
};
