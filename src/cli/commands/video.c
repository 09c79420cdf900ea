#include "cli/clip/run.h"
#include "cli/clip/shot.h"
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
        return io_fail(error,
                       "no painted frame: give -keys FOLDER, -key FRAME FILE or -layer FOLDER");
    return request->output || io_fail(error, "no -output: give a folder or a movie");
}

/* The name of the flag that sets the parameter at that offset. */
static const char *flag_of_setting(int offset)
{
    for (const flag_group *group = video_flag_groups; group->title; group++)
        for (const flag *flag = group->flags; flag->name; flag++)
            if (flag->offset == REQUEST_FIELD(params) + (size_t)offset)
                return flag->name;
    return "weight";
}

static bool has_idle_input(const clip_request *request, const fsy_method_facts *facts)
{
    for (input_id id = 0; id < INPUT_COUNT; id++)
        if (input_path(request, id) && !(facts->inputs & FSY_INPUT_BIT(input_kinds[id].serves)))
            return true;
    return false;
}

static bool has_keys(const clip_request *request, int set)
{
    for (guint i = 0; i < request->key_sources->len; i++)
        if (g_array_index(request->key_sources, key_source, i).set == set)
            return true;
    return false;
}

static bool check_paint_flags(const clip_request *request, GError **error)
{
    if (request->holdout)
        return io_fail(error,
                       "-holdout goes with -over; for paint, give -masks, -subject or a -layer");
    if (request->masks && has_keys(request, FSY_KEYS_MATTES))
        return io_fail(error, "-subject makes the masks, so leave out -masks");
    if ((request->masks || has_keys(request, FSY_KEYS_MATTES)) && clip_top_layer(request) > 0)
        return io_fail(
            error,
            "layers take neither -masks nor -subject: the alpha of a layer's keys is its matte");
    if (request->params.hold > 1 && (request->flow || request->backflow))
        note_once("-hold finds the motion between its own pictures, so -flow and -backflow do not "
                  "guide the paint");
    return true;
}

static bool choose_method(clip_request *request, char **projects, GError **error)
{
    bool is_layered = request->has_layer_flag || has_keys(request, FSY_KEYS_MATTES) ||
                      has_keys(request, FSY_KEYS_FIXES);
    if (is_layered && *projects)
        return io_fail(error, "-layer, -subject and -fixes take -frames and keys, not a project");
    if (request->params.key_fit && !has_keys(request, FSY_KEYS_MATTES))
        return io_fail(error, "-refine goes with -subject");
    if (!request->over)
        return check_paint_flags(request, error);
    if (is_layered || request->params.background || request->params.hold > 1 ||
        request->params.unkeyed == FSY_UNKEYED_CLEAR)
        return io_fail(error, "-over keeps the footage: leave out -layer, -subject, -fixes, "
                              "-background, -hold and -unkeyed");
    request->method = FSY_METHOD_RETOUCH;
    fsy_method_facts facts = fsy_method_info(request->method, &request->params);
    if (has_idle_input(request, &facts) || request->masks || request->motion_only)
        return io_fail(error,
                       "-over follows the edit by itself: leave out -masks, -guide, -flow, "
                       "-backflow and -motion-only. -holdout takes masks of what passes in front");
    request->masks = request->holdout;
    if (request->params.camera != FSY_CAMERA_AUTO)
        return io_fail(error, "-over follows the edit wherever it moves: leave out -camera");
    if (facts.idle_setting >= 0)
        note_once("-over synthesises no paint, so -%s changes nothing",
                  flag_of_setting(facts.idle_setting));
    return !*projects || io_fail(error, "-over takes -frames and -keys, not a project");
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
        return run_shot(request, NULL, device, error);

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
    .about =
        "Paint over one or more frames, and save each with its frame's number last in\n"
        "its name. The style spreads from each key in both directions, blends between\n"
        "keys, and stops at cuts. Movies need the ffmpeg program, and keep their rate\n"
        "and sound.\n"
        "\n"
        "  fragsynth video -frames shot/ -keys keys/ -output out/\n"
        "  fragsynth video -frames clip.mp4 -extract keys/ -range 12\n"
        "  fragsynth video -frames clip.mp4 -keys keys/ -output styled.mp4\n"
        "  fragsynth video -frames clip.mp4 -keys keys/ -over -output fixed.mp4\n"
        "  fragsynth video -frames clip.mp4 -layer set/ -layer actor/ -hold 2 -output out.mp4\n"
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
