#include "cli/clip/check_outputs.h"
#include "cli/clip/input/check_inputs.h"
#include "cli/clip/input/cuts.h"
#include "cli/clip/input/open_inputs.h"
#include "cli/clip/input/reader.h"
#include "cli/clip/output/destination.h"
#include "cli/clip/output/writer.h"
#include "cli/clip/scratch.h"
#include "cli/clip/steps.h"
#include "cli/common/cancel.h"
#include "cli/common/phrases.h"
#include "cli/common/report.h"
#include "cli/device/dump.h"
#include "io/base/file.h"
#include "io/base/path.h"

typedef struct keys_settings {
    clip_request request;
    int count;
} keys_settings;

typedef struct picking {
    callback_context context;
    const clip_inputs *clip;
    scratch *scratch;
    gint64 steps_done;
} picking;

static const flag input_flags[] = {
    {"range", "A-B", "Picks among these frames only", flag_range, REQUEST_FIELD(range)},
    {0},
};

static const flag output_flags[] = {
    {"count", "N", "How many to pick; each shot gets one at least []", flag_int,
     offsetof(keys_settings, count), 1, FSY_MAX_PICKED},
    {"output", "PATH", "A folder or a pattern. Its pictures are kept, as they may be painted",
     flag_text, REQUEST_FIELD(output)},
    {"scratch", "FOLDER", "Where scratch files go [the output's folder]", flag_text,
     REQUEST_FIELD(scratch)},
    {"dry-run", NULL, "Checks everything and picks nothing", flag_switch, REQUEST_FIELD(dry_run)},
    {0},
};

static const flag_group groups[] = {
    {"Input", clip_footage_flags},
    {"Input", input_flags},
    {"Output", output_flags},
    {0},
};

static void init(void *settings)
{
    keys_settings *self = settings;
    clip_request_init(&self->request);
    self->count = 1;
}

static bool spool_blob(void *user, int frame, fsy_blob blob)
{
    picking *self = context_owner(user);
    return scratch_put(self->scratch, frame - self->clip->needed.first, blob, &self->context.error);
}

static bool fetch_blob(void *user, int frame, fsy_blob *blob)
{
    picking *self = context_owner(user);
    return scratch_get(self->scratch, frame - self->clip->needed.first, blob, &self->context.error);
}

static bool count_step(void *user, G_GNUC_UNUSED int steps_done, G_GNUC_UNUSED int step_count)
{
    picking *self = context_owner(user);
    report_progress((double)++self->steps_done / 2 / range_length(self->clip->wanted),
                    "following the motion");
    return cancel_check(&self->context.error);
}

static int longest_shot(const clip_inputs *clip)
{
    int longest = 0, start = clip->needed.first;
    for (guint i = 0; i <= clip->cuts->len; i++) {
        int next = i < clip->cuts->len ? g_array_index(clip->cuts, int, i) : clip->needed.last + 1;
        longest = MAX(longest, next - start);
        start = next;
    }
    return longest;
}

/* NULL after a failure. */
static GArray *pick(const keys_settings *settings, const clip_inputs *clip, const char *folder,
                    fsy_session *session, GError **error)
{
    g_autoptr(reader) reader = reader_new(clip, READ_TO_RENDER, longest_shot(clip));
    g_autoptr(scratch) scratch = scratch_new(folder, SCRATCH_UNOWNED, 0, false);
    picking self = {{reader}, clip, scratch};
    self.context.owner = &self;
    fsy_video video = reader_video(clip, &self.context);
    video.spool = spool_blob;
    video.fetch = fetch_blob;
    video.progress = count_step;
    fsy_clip plan = inputs_plan(clip, clip->wanted);
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(int));
    g_array_set_size(keys, MAX((guint)settings->count, clip->cuts->len + 1));
    int count;
    float shown;
    fsy_status status = fsy_pick_keys(session, &video, &plan, settings->count,
                                      &g_array_index(keys, int, 0), &count, &shown);
    report_progress_end();
    if (!context_check(&self.context, status, error))
        return NULL;
    g_array_set_size(keys, (guint)count);
    if (count != settings->count && settings->count > 1)
        report_note("-count: there %s %s", count == 1 ? "is" : "are",
                    say_count(count, count > settings->count ? "shot" : "frame").text);
    g_autofree char *list = say_numbers(keys);
    report_note("picked %s: %s", say_count(count, "key").text, list);
    report_note("on average, about %.0f%% of a frame is in view in a key; some frames have less, "
                "and a render names its worst",
                100.0 * shown);
    clip_report_frames(&settings->request, "keys", keys);
    json_object_set_new(settings->request.job->facts, "shown", json_real(shown));
    return g_steal_pointer(&keys);
}

/* A second file with a key's number would stop a render, so any name counts. */
static bool save(const clip_request *request, const destination *destination,
                 const clip_inputs *clip, const GArray *keys, const sequence *present,
                 const overwrite_rule *rule, GError **error)
{
    g_autoptr(reader) reader = reader_new(clip, READ_TO_RENDER, 0);
    g_autoptr(writer) writer = writer_new(
        &(writer_setup){destination->format, 1, .tags = {clip, TAGS_OF_FRAMES},
                        .light = clip->inputs[INPUT_FRAMES].light, .floats = clip->floats,
                        .name = request->output, .is_for_painting = true, .rule = rule});
    int saved = 0;
    for (guint i = 0; i < keys->len; i++) {
        int frame = g_array_index(keys, int, i);
        g_autofree char *path = destination_path(destination, NULL, frame);
        const char *twin = sequence_path(present, frame);
        bool is_there = g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
        if (is_there ? !request->job->run->overwrite : twin != NULL) {
            report_note("%s exists, and may be painted, so it is kept", twin ? twin : path);
            continue;
        }
        const reading *picked =
            cancel_check(error) ? reader_get(reader, INPUT_FRAMES, frame, 0, error) : NULL;
        if (!picked ||
            !writer_put_copy(writer, &(outgoing){frame, path, .image = picked->image}, error))
            return false;
        saved++;
    }
    json_object_set_new(request->job->facts, "frames", json_integer(saved));
    json_object_set_new(request->job->facts, "kept", json_integer((int)keys->len - saved));
    return writer_flush(writer, error);
}

static bool run(void *data, G_GNUC_UNUSED char **operands, device *device, GError **error)
{
    const keys_settings *settings = data;
    const clip_request *request = &settings->request;
    if (!request->frames || !request->output)
        return io_fail(error, "give -frames and -output; see -help");
    g_auto(destination) destination = {0};
    if (!destination_init(&destination, request->output, error))
        return false;
    if (destination.movie)
        return io_fail(error, "%s: keys cannot be a movie; give a folder", request->output);
    g_autofree char *existing = path_existing_folder(destination.folder);
    const char *folder = request->scratch ? request->scratch : existing;
    if (!io_make_folder(existing, error) || !io_make_folder(folder, error))
        return false;
    g_autoptr(sequence) present = sequence_new();
    if (!sequence_add_present(present, request->output, error))
        return false;
    if (!request->dry_run)
        device_open_early(device);
    g_autoptr(clip_inputs) clip = inputs_open(request, folder, error);
    if (!clip)
        return false;
    g_autoptr(overwrite_rule) rule =
        overwrite_rule_new(OVERWRITE_FOR_PAINTING, request->job->run->overwrite);
    add_clip_inputs(rule, clip, NULL);
    if (!overwrite_check_output(rule, destination.folder, error) ||
        !dump_check_folder(request->job->dump_dir, rule, error) ||
        !check_inputs(clip, request, error))
        return false;
    destination_suit(&destination, clip->inputs[INPUT_FRAMES].footage);
    cuts_note(clip, request);
    clip_report_frames(request, "cuts", clip->cuts);
    if (request->dry_run)
        return true;
    if (!device_open(device, error))
        return false;
    gint64 start = g_get_monotonic_time();
    g_autoptr(GArray) keys = pick(settings, clip, folder, device->session, error);
    request->job->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    return keys && io_make_folder(destination.folder, error) &&
           save(request, &destination, clip, keys, present, rule, error);
}

const command keys_command = {
    .name = "keys",
    .summary = "Pick the frames of a video that are best to paint",
    .usage = "-frames PATH -count N -output PATH [flags]",
    .about = "Picks the frames that together show the most of each shot, preferring sharp\n"
             "ones, and saves them under their numbers. Paint over them for `video`, or\n"
             "draw mattes on them for `roto`.\n"
             "\n"
             "  fragsynth keys -frames clip.mp4 -count 5 -output keys/",
    .settings_size = sizeof(keys_settings),
    .groups = groups,
    .init = init,
    CLIP_COMMAND,
    .run = run,
};
