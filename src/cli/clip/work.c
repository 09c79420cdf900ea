#include "cli/clip/work.h"

#include "cli/clip/earlier.h"
#include "cli/clip/scratch.h"
#include "io/frames/mark.h"
#include "io/image/fingerprint.h"
#include "io/image/image.h"

#include <string.h>

#define SPOOL_HEADER_BYTES 256 /* of a frame, at most */

/* 1 more than the fsy_light that files of that format get. */
static unsigned written_light(const task *task, const destination *destination, int channels,
                              io_float_choice choice)
{
    fsy_image shape = {1, 1, channels, task->shape.depth};
    return 1 + io_written_light(&shape, task->clip->inputs[inputs_like(task->clip)].light,
                                destination->format, choice);
}

/* -floats and -alpha count only where they change how a file is written. */
static uint64_t add_written_light(uint64_t sum, const task *task, const destination *destination,
                                  int channels)
{
    unsigned light = written_light(task, destination, channels, task->clip->floats);
    bool is_usual = light == written_light(task, destination, channels, (io_float_choice){0});
    return is_usual ? sum : fingerprint_number(sum, light);
}

/* Stored frames hold this hash, so the order and types of what goes into it must never change. */
uint64_t task_fingerprint(const task *task, const char *revision)
{
    const fsy_video_params *params = &task->request.params;
    const input *like = &task->clip->inputs[inputs_like(task->clip)];
    fsy_video_params plain = *params;
    plain.passes = 0; /* they change no result */
    fsy_digest digest = fsy_digest_params(&plain);
    struct {
        double values[G_N_ELEMENTS(digest.values)], results[4];
    } settings = {
        .results = {like->channels, like->depth, task->shape.channels, task->request.cutout}};
    memcpy(settings.values, digest.values, sizeof digest.values);
    uint64_t sum = fingerprint_bytes(digest.hash, revision, strlen(revision));
    sum = fingerprint_bytes(sum, params->guide_weights, sizeof params->guide_weights);
    if (params->resizes_frames) /* to the size of a key that may lie in another stretch */
        sum =
            fingerprint_bytes(sum, (int[]){task->shape.width, task->shape.height}, 2 * sizeof(int));
    for (input_id id = 0; id < INPUT_COUNT; id++)
        if (task->clip->inputs[id].light.bits)
            sum = fingerprint_number(sum + id, task->clip->inputs[id].light.bits);
    sum = add_written_light(sum, task, &task->destination, task->shape.channels);
    for (const pass_output *at = task->passes.each; at < task->passes.each + task->passes.count;
         at++)
        if (at->pass == FSY_PASS_LAYER)
            sum = add_written_light(sum, task, &at->destination, 4);
    /* A movie gets its metadata as it is joined, and not from its frames. */
    if (task->clip->metadata != IO_METADATA_SAFE && !task->destination.movie)
        sum = fingerprint_number(sum, task->clip->metadata);
    return fingerprint_bytes(sum, &settings, sizeof settings);
}

void task_keep_shard(task *task, int *counter)
{
    guint kept = 0;
    for (guint i = 0; i < task->stretches->len; i++) {
        planned_stretch planned = *task_stretch(task, i);
        if (shard_has(task->request.shard, *counter))
            *task_stretch(task, kept++) = planned;
        /* One that only copies a key goes with the next, so that no shard gets just that. */
        *counter += planned_steps(&planned) > 0;
    }
    g_array_set_size(task->stretches, kept);
}

/* Marks the frames whose files are up to date under that revision of the method and that way of
 * reading movies. It leaves those fingerprints in the task. */
static void find_finished(task *task, const fsy_stretch *stretch, int age, movie_reading reading,
                          progress *progress)
{
    clip_inputs view;
    if (!earlier_view(task, reading, &view))
        return;
    bool resumes = task->request.resume;
    int first = stretch->first_wanted - task->clip->wanted.first;
    uint64_t settings = task_fingerprint(task, fsy_method_revision(task->request.method, age));
    stretch_fingerprint(stretch, &view, settings, fsy_method_look_ahead(task->request.method, age),
                        &task->fingerprints[first]);
    for (int i = first, frame = stretch->first_wanted; resumes && frame <= stretch->last_wanted;
         i++, frame++) {
        g_autofree char *path = task_output_path(task, frame);
        if (task->is_done[i] ||
            !mark_is_current(path, task->destination.format, task->fingerprints[i]) ||
            !passes_are_done(&task->passes, task->clip, frame, task->fingerprints[i]))
            continue;
        task->is_done[i] = true;
        progress->frames_kept++;
        if (age > 0 || reading != MOVIE_READ_AS_NOW)
            note_changed_method();
    }
}

static void find_missing(task *task, planned_stretch *planned, progress *progress)
{
    const fsy_stretch *stretch = &planned->stretch;
    for (movie_reading reading = 0; task->request.resume && reading < MOVIE_READING_COUNT;
         reading++) {
        if (reading != MOVIE_READ_AS_NOW && !earlier_frames_may_exist(task, stretch))
            break;
        for (int age = 0; fsy_method_revision(task->request.method, age); age++)
            find_finished(task, stretch, age, reading, progress);
    }
    find_finished(task, stretch, 0, MOVIE_READ_AS_NOW, progress);
    planned->missing = (range){true, stretch->last_wanted + 1, stretch->first_wanted - 1};
    for (int frame = stretch->first_wanted; frame <= stretch->last_wanted; frame++) {
        if (!task->is_done[frame - task->clip->wanted.first]) {
            planned->missing = (range){true, MIN(planned->missing.first, frame), frame};
            progress->frame_count++;
        }
    }
    progress->step_count += planned_steps(planned);
}

/* About the most that a frame of a backward run takes. */
static int64_t spooled_bytes(const task *task)
{
    const input *like = &task->clip->inputs[inputs_like(task->clip)];
    int picture = like->depth == FSY_U8 ? 4 : like->depth == FSY_U16 ? 8 : 16;
    return SPOOL_HEADER_BYTES + (int64_t)task->shape.width * task->shape.height *
                                    (picture + task->clip->facts.spooled_bytes);
}

void task_find_work(task *task, progress *progress)
{
    task->fingerprints = g_new0(uint64_t, range_length(task->clip->wanted));
    task->is_done = g_new0(bool, range_length(task->clip->wanted));
    int64_t longest_spool = 0;
    for (guint i = 0; i < task->stretches->len; i++) {
        planned_stretch *planned = task_stretch(task, i);
        find_missing(task, planned, progress);
        if (is_walked_both_ways(&planned->stretch) && range_length(planned->missing) > 0)
            longest_spool = MAX(longest_spool, planned->stretch.end - planned->missing.first + 1);
    }
    int64_t need = longest_spool * spooled_bytes(task);
    scratch_note_if_short(task_scratch_folder(task), need);
    progress->scratch_bytes = MAX(progress->scratch_bytes, need);
}

static bool files_exist(const task *task, const destination *destination)
{
    if (destination->movie)
        return g_file_test(destination->movie, G_FILE_TEST_IS_REGULAR);
    for (guint i = 0; i < task->stretches->len; i++) {
        const fsy_stretch *at = &task_stretch(task, i)->stretch;
        for (int frame = at->first_wanted; frame <= at->last_wanted; frame++) {
            g_autofree char *path =
                destination_path(destination, task->clip->inputs[INPUT_FRAMES].footage, frame);
            if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
                return false;
        }
    }
    return true;
}

bool task_outputs_exist(const task *task)
{
    for (int i = 0; i < task->passes.count; i++)
        if (!files_exist(task, &task->passes.each[i].destination))
            return false;
    return files_exist(task, &task->destination);
}
