#include "cli/clip/task.h"

#include "cli/clip/scratch.h"
#include "cli/common/phrases.h"
#include "cli/common/report.h"
#include "io/base/file.h"
#include "io/base/path.h"
#include "io/image/fingerprint.h"
#include "io/image/image.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>

static bool open_clip(task *task, GError **error)
{
    const video_request *request = &task->request;
    g_autofree char *existing = path_existing_folder(task->destination.folder);
    /* It exists, so this only tries a file in it. */
    if (!io_make_folder(existing, error))
        return io_blame(error, request->output);
    if (request->scratch && !io_make_folder(request->scratch, error))
        return io_blame(error, "-scratch");
    task->clip = clip_open(request, request->scratch ? request->scratch : existing, error);
    if (!task->clip)
        return false;
    fsy_video video = task_video(task);
    return io_check(fsy_check_video(&video, &request->params), error) &&
           check_inputs(task->clip, request, error);
}

static fsy_image result_shape(const task *task)
{
    const clip *clip = task->clip;
    const input *keys = &clip->inputs[INPUT_KEYS];
    /* An alpha that is opaque throughout should not choose a movie's codec. */
    int channels = task->destination.movie ? keys->channels : clip->stored_key_channels;
    if (task->request.cutout)
        channels += channels % 2;
    bool is_float = keys->depth == FSY_F32 && task->destination.format != &io_png;
    return (fsy_image){clip->width, clip->height, channels,
                       is_float ? FSY_F32 : MIN(keys->depth, FSY_U16)};
}

static uint64_t fingerprint_settings(const task *task)
{
    const fsy_video_params *params = &task->request.params;
    const input *keys = &task->clip->inputs[INPUT_KEYS];
    double settings[] = {params->preset,        params->style_weight,
                         params->colour_weight, params->position_weight,
                         params->edge_weight,   params->temporal_weight,
                         params->mask_weight,   params->uniformity,
                         params->patch_size,    params->seed,
                         keys->channels,        keys->depth,
                         task->shape.channels,  task->request.cutout};
    uint64_t fingerprint = fingerprint_bytes(0, fsy_version(), strlen(fsy_version()));
    fingerprint =
        fingerprint_bytes(fingerprint, params->guide_weights, sizeof params->guide_weights);
    return fingerprint_bytes(fingerprint, settings, sizeof settings);
}

static void note_findings(const task *task)
{
    const GArray *cuts = task->clip->cuts;
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < cuts->len; i++)
        g_string_append_printf(list, "%s%d", i ? "," : "", g_array_index(cuts, int, i));
    if (cuts->len > 0 && task->request.cuts.detects)
        note_once("found %s; new shots start at %s", say_count(cuts->len, "cut").text, list->str);
    const char *loss = io_format_loss(task->destination.format, &task->shape);
    if (loss)
        note_once("%s: %s files drop the %s", task->request.output, task->destination.format->name,
                  loss);
}

static bool prepare(task *task, GError **error)
{
    const video_request *request = &task->request;
    if (!destination_init(&task->destination, request->output, error))
        return false;
    if (task->destination.movie && request->shard.count > 1)
        return io_fail(error, "-shard: shards cannot share a movie; render to a folder, then "
                              "give that as -keys to make the movie");
    if (request->cutout && !request->masks)
        return io_fail(error, "-cutout needs -masks");
    if (!open_clip(task, error))
        return false;
    task->shape = result_shape(task);
    task->settings_fingerprint = fingerprint_settings(task);
    note_findings(task);
    task->pieces = plan_pieces(task->clip, error);
    return task->pieces != NULL;
}

task *task_new(const video_request *request, GError **error)
{
    task *self = g_new0(task, 1);
    self->request = *request;
    if (prepare(self, error))
        return self;
    task_free(self);
    return NULL;
}

void task_free(void *task)
{
    struct task *self = task;
    movie_writer_free(self->movie_writer);
    if (self->destination.movie)
        g_rmdir(self->destination.folder); /* unless it holds frames for -resume */
    destination_clear(&self->destination);
    clip_free(self->clip);
    g_clear_pointer(&self->pieces, g_array_unref);
    g_free(self->confine_to);
    g_free(self->fingerprints);
    g_free(self->is_done);
    g_free(self);
}

char *task_output_path(const task *task, int frame)
{
    return destination_path(&task->destination, task->clip->inputs[INPUT_FRAMES].footage, frame);
}

void task_keep_shard(task *task, int *counter)
{
    piece *pieces = &g_array_index(task->pieces, piece, 0);
    guint kept = 0;
    for (guint i = 0; i < task->pieces->len; i++) {
        /* A piece that only copies a key goes with the next, so that no shard gets just that. */
        fsy_stretch stretch = piece_stretch(&pieces[i], pieces[i].owned);
        if (shard_has(task->request.shard, *counter))
            pieces[kept++] = pieces[i];
        *counter += fsy_stretch_steps(&stretch) > 0;
    }
    g_array_set_size(task->pieces, kept);
}

static void find_missing(task *task, piece *piece, progress *progress)
{
    int offset = task->clip->wanted.first;
    piece->fingerprint = piece_fingerprints(piece, task->clip, task->settings_fingerprint,
                                            &task->fingerprints[piece->owned.first - offset]);
    piece->missing = (range){true, piece->owned.last + 1, piece->owned.first - 1};
    for (int frame = piece->owned.first; frame <= piece->owned.last; frame++) {
        g_autofree char *path = task_output_path(task, frame);
        if (task->request.resume &&
            file_has_fingerprint(path, task->fingerprints[frame - offset])) {
            task->is_done[frame - offset] = true;
            progress->frames_kept++;
            continue;
        }
        piece->missing = (range){true, MIN(piece->missing.first, frame), frame};
        progress->frame_count++;
    }
    fsy_stretch stretch = piece_stretch(piece, piece->missing);
    if (range_length(piece->missing) > 0)
        progress->step_count += fsy_stretch_steps(&stretch);
}

void task_find_work(task *task, progress *progress)
{
    task->fingerprints = g_new0(uint64_t, range_length(task->clip->wanted));
    task->is_done = g_new0(bool, range_length(task->clip->wanted));
    int64_t longest_blend = 0;
    for (guint i = 0; i < task->pieces->len; i++) {
        piece *piece = &g_array_index(task->pieces, struct piece, i);
        find_missing(task, piece, progress);
        if (piece->end_is_key && range_length(piece->missing) > 0)
            longest_blend = MAX(longest_blend, piece->end - piece->missing.first);
    }
    g_autofree char *folder = path_existing_folder(task_scratch_folder(task));
    scratch_note_if_short(folder, longest_blend * task->shape.width * task->shape.height);
}

void task_print_plan(const task *task)
{
    printf("%s -> %s, %dx%d\n", task->request.frames, task->request.output, task->shape.width,
           task->shape.height);
    for (guint i = 0; i < task->pieces->len; i++) {
        const piece *piece = &g_array_index(task->pieces, struct piece, i);
        printf("  %s: ", say_frames(piece->owned.first, piece->owned.last).text);
        if (piece->end_is_key)
            printf("between keys %d and %d", piece->key, piece->end);
        else
            printf("%s key %d", piece->end < piece->key ? "backward from" : "from", piece->key);
        puts(range_length(piece->missing) > 0 ? "" : ", done");
    }
}

bool task_open_output(task *task, GError **error)
{
    const destination *destination = &task->destination;
    if (task->pieces->len > 0 && !io_make_folder(destination->folder, error))
        return false;
    if (destination->movie)
        task->movie_writer =
            movie_writer_new(destination, task->clip, &task->shape, task->request.rate, error);
    return !destination->movie || task->movie_writer;
}
