#include "cli/clip/task.h"

#include "cli/clip/input/check_inputs.h"
#include "cli/clip/input/cuts.h"
#include "cli/clip/input/grades.h"
#include "cli/clip/input/open_inputs.h"
#include "cli/clip/input/reader.h"
#include "cli/clip/scratch.h"
#include "cli/common/phrases.h"
#include "cli/common/report.h"
#include "io/base/file.h"
#include "io/base/path.h"
#include "io/image/image.h"

#include <glib/gstdio.h>
#include <stdio.h>

/* Tests that the nearest folder that exists can be written. It makes no folder. */
static bool try_folder(const char *folder, const char *name, GError **error)
{
    g_autofree char *existing = path_existing_folder(folder);
    return io_make_folder(existing, error) || io_prefix_error(error, name);
}

static bool open_clip(task *task, GError **error)
{
    const clip_request *request = &task->request;
    g_autofree char *existing = path_existing_folder(task->destination.folder);
    if (!try_folder(existing, request->output, error))
        return false;
    for (const pass_output *at = task->passes.each; at < task->passes.each + task->passes.count;
         at++)
        if (!try_folder(at->destination.folder, request->pass_paths[at->pass], error))
            return false;
    if (request->scratch && !io_make_folder(request->scratch, error))
        return io_prefix_error(error, "-scratch");
    task->clip = inputs_open(request, request->scratch ? request->scratch : existing, error);
    if (!task->clip)
        return false;
    const clip_inputs *clip = task->clip;
    if (task->destination.movie && !request->motion_only &&
        !(task->movie_writer = movie_writer_new(&task->destination, clip, request, error)))
        return false;
    task->request.params = clip->params;
    fsy_video video = reader_video(task->clip, NULL);
    return io_check(fsy_check_clip(&video, &request->params, NULL), error) &&
           check_inputs(task->clip, request, error) &&
           (!request->matches_colours || match_colours(task->clip, error));
}

/* Mattes, and pictures that are only to be looked at, lose nothing as PNG files. */
static void choose_formats(task *task)
{
    const input *inputs = task->clip->inputs;
    if (task->request.interim_name && inputs[inputs_like(task->clip)].depth == FSY_F32)
        destination_set_format(&task->destination, &io_exr);
    const input_id sources[] = {INPUT_FRAMES, inputs_like(task->clip)};
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        if (!task->clip->facts.result_channels)
            destination_suit(&task->destination, inputs[sources[i]].footage);
        for (pass_output *at = task->passes.each; at < task->passes.each + task->passes.count; at++)
            if (at->pass == FSY_PASS_LAYER || at->pass == FSY_PASS_STMAP)
                destination_suit(&at->destination, inputs[sources[i]].footage);
    }
}

static fsy_image result_shape(const task *task)
{
    const clip_inputs *clip = task->clip;
    const input *like = &clip->inputs[inputs_like(task->clip)];
    /* An alpha that is opaque throughout should not choose a movie's codec. */
    int channels = task->destination.movie ? like->channels : like->stored_channels;
    if (task->clip->facts.result_channels)
        channels = task->clip->facts.result_channels;
    if (task->clip->facts.results_are_opaque)
        channels = 3;
    if (task->request.cutout || task->request.params.cuts_out)
        channels += channels % 2;
    bool is_float = like->depth == FSY_F32 && task->destination.format != &io_png;
    return (fsy_image){clip->width, clip->height, channels,
                       is_float ? FSY_F32 : MIN(like->depth, FSY_U16)};
}

static void note_findings(const task *task)
{
    cuts_note(task->clip, &task->request);
    const char *loss = io_format_loss(task->destination.format, &task->shape);
    if (loss)
        note_once("%s: %s files drop the %s", task->request.output, task->destination.format->name,
                  loss);
}

static bool prepare(task *task, GError **error)
{
    const clip_request *request = &task->request;
    if (!destination_init(&task->destination, request->output, error) ||
        !passes_init(&task->passes, request, error))
        return false;
    if (task->destination.movie && request->shard.count > 1)
        return io_fail(error, "-shard: shards cannot share a movie; render to a folder, then "
                              "give that as -keys to make the movie");
    if (!task->destination.movie && (request->encoding.codec || request->encoding.quality))
        return io_fail(error, "-codec and -quality are for a movie, and %s is not one",
                       request->output);
    if (task->destination.movie &&
        !movie_check_extension(request->output, request->encoding.codec, error))
        return false;
    if (request->matches_colours && request->over)
        return io_fail(error, "-match-colours would change all of each key, so -over could not "
                              "tell the edit");
    if (request->cutout && !request->masks && !request->masks_are_traced)
        return io_fail(error, "-cutout needs -masks or -subject");
    if (!open_clip(task, error))
        return false;
    choose_formats(task);
    task->shape = result_shape(task);
    if (task->movie_writer && !movie_writer_set_shape(task->movie_writer, &task->shape, error))
        return false;
    note_findings(task);
    task->stretches = plan_stretches(task->clip, error);
    fsy_video video = reader_video(task->clip, NULL);
    fsy_clip plan = inputs_plan(task->clip, task->clip->wanted);
    return task->stretches && io_check(fsy_check_clip(&video, &request->params, &plan), error);
}

task *task_new(const clip_request *request, GError **error)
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
    passes_clear(&self->passes);
    overwrite_rule_free(self->rule);
    inputs_free(self->clip);
    g_clear_pointer(&self->stretches, g_array_unref);
    g_free(self->confine_to);
    g_free(self->fingerprints);
    g_free(self->is_done);
    for (movie_reading reading = 0; reading < MOVIE_READING_COUNT; reading++)
        g_free(self->earlier[reading].frames);
    g_free(self);
}

char *task_output_path(const task *task, int frame)
{
    return destination_path(&task->destination, task->clip->inputs[INPUT_FRAMES].footage, frame);
}

uint32_t task_scratch_owner(const task *task, int frame)
{
    g_autofree char *path = task_output_path(task, frame);
    return scratch_owner(task_scratch_folder(task), path);
}

void task_print_plan(const task *task)
{
    printf("%s -> %s, %dx%d\n", task->request.frames, task_name(task), task->shape.width,
           task->shape.height);
    for (guint i = 0; i < task->stretches->len; i++) {
        const fsy_stretch *at = &task_stretch(task, i)->stretch;
        printf("  %s: ", say_frames(at->first_wanted, at->last_wanted).text);
        if (at->is_blank)
            printf("no key");
        else if (at->is_keyless)
            printf("in the shot from %d to %d", at->key, at->end);
        else if (at->end_is_key)
            printf("between keys %d and %d", at->key, at->end);
        else
            printf("%s key %d", at->end < at->key ? "backward from" : "from", at->key);
        puts(range_length(task_stretch(task, i)->missing) > 0 ? "" : ", done");
    }
}

bool task_open_output(task *task, GError **error)
{
    const destination *destination = &task->destination;
    if (task->stretches->len > 0 && !io_make_folder(destination->folder, error))
        return false;
    for (int i = 0; task->stretches->len > 0 && i < task->passes.count; i++)
        if (!io_make_folder(task->passes.each[i].destination.folder, error))
            return false;
    return !task->movie_writer || movie_writer_start(task->movie_writer, error);
}
