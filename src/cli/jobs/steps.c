#include "cli/jobs/steps.h"

#include "cli/common/profile.h"
#include "cli/common/report.h"
#include "cli/common/tag_notes.h"
#include "io/base/file.h"
#include "io/base/path.h"
#include "io/frames/pattern.h"
#include "io/image/channels.h"
#include "io/image/fit_colour.h"

#include <string.h>

/* What commands call */

const char *job_keep(job *job, char *string)
{
    g_ptr_array_add(job->strings, string);
    return string;
}

void job_read(job *job, job_input *input, job_channels channels)
{
    job_reading reading = {input, channels, input->path};
    if (input->path)
        g_ptr_array_add(job->readings, g_memdup2(&reading, sizeof reading));
}

void job_write(job *job, job_output *output)
{
    job_writing writing = {output, output->path};
    if (output->path)
        g_ptr_array_add(job->writings, g_memdup2(&writing, sizeof writing));
}

bool job_set_channels(job_input *input, int channels, GError **error)
{
    return job_convert(input, channels, input->image.depth, error);
}

static void replace_image(job_input *input, const fsy_image *image, uint64_t change)
{
    g_bytes_unref(input->owner);
    input->image = *image;
    input->owner = share_pixels(image);
    input->id = job_source_id(change, input);
}

bool job_convert(job_input *input, int channels, fsy_depth depth, GError **error)
{
    if (input->image.channels == channels && input->image.depth == depth)
        return true;
    fsy_image converted;
    if (!io_convert(&input->image, channels, depth, &converted, error))
        return io_prefix_error(error, input->path);
    replace_image(input, &converted, (uint64_t)channels << 8 | depth);
    return true;
}

bool job_set_light(job_input *input, io_light light, GError **error)
{
    fsy_image converted = {0};
    if (input->image.pixels &&
        !io_convert_light(&input->image, input->light.bits, light.bits, FSY_F32, &converted, error))
        return io_prefix_error(error, input->path);
    if (converted.pixels)
        replace_image(input, &converted, (input->light.bits << 8 | light.bits) << 16);
    input->light.bits = light.bits;
    return true;
}

bool job_match_lights(job_input *a, job_input *b, fsy_light *light, GError **error)
{
    io_light both = io_light_for_both(a->light, b->light);
    if (a->image.channels == b->image.channels)
        both.bits &= (a->light.bits & b->light.bits) | FSY_LIGHT_LINEAR;
    *light = both.bits;
    return (a->image.depth != FSY_F32 || job_set_light(a, both, error)) &&
           (b->image.depth != FSY_F32 || job_set_light(b, both, error));
}

bool job_take_as_mask(job_input *input, GError **error)
{
    input->light.bits &= FSY_LIGHT_PREMULTIPLIED;
    return job_set_light(input, (io_light){0}, error);
}

bool job_check_same_size(const job_input *input, const job_input *other, GError **error)
{
    const fsy_image *a = &input->image, *b = &other->image;
    if (!a->pixels || !b->pixels || (a->width == b->width && a->height == b->height))
        return true;
    return io_fail(error, "%s is %dx%d, but %s is %dx%d; they must have the same size", input->path,
                   a->width, a->height, other->path, b->width, b->height);
}

bool job_match_colours(job_input *input, const job_input *other, GError **error)
{
    const io_colour *own = &input->tags.colour, *wanted = &other->tags.colour;
    bool converts = other->light.is_picture && io_needs_converting(own, input->light, wanted);
    g_autofree char *line = converts ? say_colours_converted("this picture", own, wanted)
                                     : say_colours_differ("this picture", own, other->path, wanted);
    if (line)
        io_tags_add_note(&input->tags, "%s", line);
    if (!converts)
        return true;
    fsy_image converted;
    if (!io_match_colour(&input->image, own, &input->light, wanted, &converted, error))
        return io_prefix_error(error, input->path);
    replace_image(input, &converted, other->id << 32);
    return true;
}

uint64_t job_source_id(uint64_t id, const job_input *input)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15u;
    id = (id * golden_ratio + input->id + 1) * golden_ratio;
    return id ^ (id >> 29);
}

/* What the runner calls */

static void free_reading(void *data)
{
    job_reading *reading = data;
    g_clear_pointer(&reading->input->owner, g_bytes_unref);
    reading->input->image.pixels = NULL;
    io_tags_clear(&reading->input->tags);
    g_clear_pointer(&reading->decoding, decoding_release);
    g_free(reading->real_path);
    g_free(reading);
}

static void free_writing(void *data)
{
    job_writing *writing = data;
    fsy_image_free(&writing->output->image);
    io_tags_clear(&writing->output->tags);
    g_clear_pointer(&writing->file, g_bytes_unref);
    g_free(writing->real_path);
    g_free(writing);
}

job *job_new(int line)
{
    job *job = g_new(struct job, 1);
    *job = (struct job){
        .line = line,
        .frame = NO_FRAME,
        .readings = g_ptr_array_new_with_free_func(free_reading),
        .writings = g_ptr_array_new_with_free_func(free_writing),
        .places = g_ptr_array_new_with_free_func(g_free),
        .strings = g_ptr_array_new_with_free_func(g_free),
    };
    return job;
}

void job_free(job *job)
{
    g_ptr_array_unref(job->readings);
    g_ptr_array_unref(job->writings);
    g_ptr_array_unref(job->strings);
    invocation_clear(&job->call);
    g_ptr_array_unref(job->places);
    g_clear_pointer(&job->clip.inputs, g_ptr_array_unref);
    g_clear_pointer(&job->clip.outputs, g_ptr_array_unref);
    g_clear_pointer(&job->clip.facts, json_decref);
    g_clear_error(&job->error);
    g_free(job);
}

bool job_is_live(const job *job)
{
    return !job->error && !job->skipped;
}

/* Puts the frame's number into a path, and returns it. */
static const char *expand_path(job *job, const char **path)
{
    if (job->frame != NO_FRAME)
        *path = job_keep(job, pattern_expand(*path, job->frame));
    return *path;
}

static bool resolve_output(job *job, guint index, GError **error)
{
    job_writing *writing = job->writings->pdata[index];
    job_output *output = writing->output;
    const range *range = &job->call.common.run.range;
    if (range->last > range->first && !pattern_has_number(output->path))
        return io_fail(error, "%s: with -range, an output needs a number such as %%04d in its name",
                       output->path);
    if (!output->format)
        output->format = running_as_ebsynth() ? &io_png : io_output_format(output->path, error);
    writing->real_path = path_resolve(expand_path(job, &output->path));
    for (guint i = 0; output->format && i < index; i++) {
        if (strcmp(((job_writing *)job->writings->pdata[i])->real_path, writing->real_path) == 0)
            return io_fail(error, "%s: two outputs have this name", output->path);
    }
    return output->format != NULL;
}

static void describe_clip(job *job)
{
    invocation *call = &job->call;
    clip_job *clip = &job->clip;
    *clip = (clip_job){&call->common.run, g_ptr_array_new_with_free_func(g_free),
                       g_ptr_array_new_with_free_func(g_free),
                       .dump_dir = call->common.device.dump_dir, .facts = json_object()};
    call->command->describe(call->settings, (char **)call->operands->pdata, clip);
    for (guint i = 0; i < clip->inputs->len; i++)
        g_ptr_array_add(job->places, path_resolve_input(clip->inputs->pdata[i]));
    for (guint i = 0; i < clip->outputs->len; i++)
        g_ptr_array_add(job->places, path_resolve(clip->outputs->pdata[i]));
}

static bool plan(job *job, const shard *shard, int offset, GError **error)
{
    invocation *call = &job->call;
    if (!command_makes_jobs(call->command) || call->common.help || call->common.version)
        return io_fail(error,
                       "only commands that make one picture or a clip can be lines of a batch");
    if (call->command->describe) {
        describe_clip(job);
        return true;
    }
    if (memcmp(&call->common.run.shard, shard, sizeof *shard) != 0)
        return io_fail(error, "-shard splits a whole batch; give it to the batch command");
    if (!call->command->plan(call->settings, (char **)call->operands->pdata, job, error))
        return false;
    if (call->common.run.range.given)
        job->frame = call->common.run.range.first + offset;
    for (guint i = 0; i < job->readings->len; i++) {
        job_reading *reading = job->readings->pdata[i];
        reading->real_path = path_resolve_input(expand_path(job, &reading->input->path));
    }
    for (guint i = 0; i < job->writings->len; i++) {
        if (!resolve_output(job, i, error))
            return false;
    }
    return true;
}

void job_plan(job *job, char **words, const common_settings *defaults, int offset)
{
    if (!invocation_parse(&job->call, words, defaults, &job->error) ||
        !plan(job, &defaults->run.shard, offset, &job->error))
        job->frame = NO_FRAME;
}

static bool outputs_exist(const job *job)
{
    for (guint i = 0; i < job->writings->len; i++) {
        const job_writing *writing = job->writings->pdata[i];
        if (!g_file_test(writing->output->path, G_FILE_TEST_IS_REGULAR))
            return false;
    }
    return true;
}

void job_skip_if_done(job *job)
{
    job->skipped = !job->error && job->call.common.run.skip_existing && outputs_exist(job);
}

/* A sequence makes its folder, as a clip does. A dry run tries the nearest one that exists. */
static bool check_writable(const job *job, const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (job->frame == NO_FRAME || g_file_test(folder, G_FILE_TEST_EXISTS))
        return io_check_writable(path, error);
    g_autofree char *existing = path_existing_folder(folder);
    if (job->call.common.run.dry_run)
        return io_make_folder(existing, error);
    return io_make_folder(folder, error) && io_check_writable(path, error);
}

void job_start(job *job, decoder *decoder, unmade *unmade)
{
    bool dry_run = job->call.common.run.dry_run;
    for (guint i = 0; job_is_live(job) && i < job->writings->len; i++) {
        const job_writing *writing = job->writings->pdata[i];
        if (!dry_run || !unmade_has_folder_of(unmade, writing->real_path))
            check_writable(job, writing->output->path, &job->error);
    }
    if (!job_is_live(job))
        return;
    decoder_next_job(decoder);
    for (guint i = 0; i < job->readings->len; i++) {
        job_reading *reading = job->readings->pdata[i];
        if (!dry_run || !unmade_has_file(unmade, reading->real_path))
            reading->decoding = decoder_start(decoder, reading->input->path, reading->channels,
                                              job->call.common.run.floats);
    }
    for (guint i = 0; dry_run && i < job->writings->len; i++)
        g_hash_table_add(unmade->files,
                         g_strdup(((job_writing *)job->writings->pdata[i])->real_path));
}

static void suggest_range(job *job, const char *path)
{
    if (job->frame != NO_FRAME || !pattern_has_number(path) ||
        g_file_test(path, G_FILE_TEST_EXISTS))
        return;
    g_autoptr(GError) cause = g_steal_pointer(&job->error);
    g_set_error(&job->error, IO_ERROR, cause->code, "%s; for a sequence, add -range A-B",
                cause->message);
}

static void pass_on_notes(const job_input *input)
{
    for (guint i = 0; input->tags.notes && i < input->tags.notes->len; i++)
        report_note("%s: %s", input->path, (char *)input->tags.notes->pdata[i]);
}

void job_prepare(job *job)
{
    bool complete = true;
    for (guint i = 0; job_is_live(job) && i < job->readings->len; i++) {
        job_reading *reading = job->readings->pdata[i];
        if (!reading->decoding)
            complete = false;
        else if (!decoding_finish(reading->decoding, reading->input, &job->error))
            suggest_range(job, reading->input->path);
    }
    if (job_is_live(job) && complete && job->call.command->prepare)
        job->call.command->prepare(job->call.settings, &job->error);
    for (guint i = 0; !job->call.common.quiet && i < job->readings->len; i++)
        pass_on_notes(((job_reading *)job->readings->pdata[i])->input);
}

void job_render(job *job, fsy_session *session, const fsy_callbacks *callbacks)
{
    if (!job_is_live(job))
        return;
    gint64 start = g_get_monotonic_time();
    job->call.command->render(job->call.settings, session, callbacks, &job->error);
    job->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
}

void job_release_inputs(job *job)
{
    g_ptr_array_set_size(job->readings, 0);
}

static bool has_files_to_write(const job *job)
{
    return job_is_live(job) && !job->call.common.run.dry_run;
}

static void note_on(const job *job, const job_output *output, const char *line)
{
    if (line && !job->call.common.quiet)
        report_note("%s: %s", output->path, line);
}

static GBytes *encode(job *job, job_output *output)
{
    const run_settings *run = &job->call.common.run;
    const char *loss = io_format_loss(output->format, &output->image);
    if (loss && !job->call.common.quiet)
        report_note("%s: %s cannot keep the result's %s", output->path, output->format->name, loss);
    if (io_keep_metadata(&output->tags, run->metadata) && output->format->tags)
        note_on(job, output, METADATA_LEFT_OUT);
    g_autofree char *conversion = NULL;
    if (!io_fit_colour(&output->image, &output->light,
                       (io_colour_target){output->format, run->floats}, &output->tags, &conversion,
                       &job->error) ||
        !io_fit_light(&output->image, output->light, output->format, run->floats, &output->tags,
                      &loss, &job->error))
        return NULL;
    note_on(job, output, conversion);
    note_on(job, output, loss);
    g_autofree char *tag_loss =
        say_tag_loss(output->path, output->format, &output->image, &output->tags);
    if (tag_loss && !job->call.common.quiet)
        report_note("%s", tag_loss);
    return io_encode_tagged(output->format, &output->image, &output->tags, &job->error);
}

void job_encode(job *job)
{
    for (guint i = 0; has_files_to_write(job) && i < job->writings->len; i++) {
        job_writing *writing = job->writings->pdata[i];
        job_output *output = writing->output;
        gint64 start = g_get_monotonic_time();
        writing->file = encode(job, output);
        profile_add(PROFILE_ENCODE, start, &output->image);
        fsy_image_free(&output->image);
        if (!writing->file)
            (void)io_prefix_error(&job->error, output->path);
    }
}

static void free_draft(void *draft)
{
    io_draft_free(draft);
}

void job_commit(job *job)
{
    g_autoptr(GPtrArray) drafts = g_ptr_array_new_with_free_func(free_draft);
    for (guint i = 0; has_files_to_write(job) && i < job->writings->len; i++) {
        const job_writing *writing = job->writings->pdata[i];
        io_draft *draft = io_draft_new(writing->output->path, &job->error);
        g_ptr_array_add(drafts, draft);
        if (draft)
            io_draft_append(draft, g_bytes_get_data(writing->file, NULL),
                            g_bytes_get_size(writing->file), &job->error);
    }
    for (guint i = drafts->len; job_is_live(job) && i > 0; i--)
        io_draft_commit(drafts->pdata[i - 1], &job->error);
}
