/* The main job: one picture from a style and pairs of guides. */
#include "cli/invocation.h"
#include "cli/synthesis_flags.h"
#include "io/channels.h"

#include <stdio.h>
#include <string.h>

#define MOST_WEIGHT 1e9
#define NO_WEIGHT (-1.0f)

typedef struct guide_files {
    job_input source, target, modulation;
    float weight;
} guide_files;

typedef struct still {
    job_input style;
    guide_files files[FSY_MAX_GUIDE_CHANNELS];
    float *latest_weight; /* of the -style or -guide before */
    job_output output, field, error, error_bin;
    fsy_guide guides[FSY_MAX_GUIDE_CHANNELS];
    fsy_job job;
    fsy_params params;
} still;

static void init(void *settings)
{
    still *still = settings;
    still->output.path = "output.png";
    still->job = fsy_default_job();
    still->params = fsy_default_params();
}

/* Flags */

static bool flag_style(const flag *flag, char **values, void *settings, GError **error)
{
    still *still = settings;
    still->job.style_weight = fsy_default_job().style_weight;
    still->latest_weight = &still->job.style_weight;
    return flag_text(flag, values, &still->style, error);
}

static bool flag_guide(const flag *flag, char **values, void *settings, GError **error)
{
    still *still = settings;
    if (still->job.guide_count == FSY_MAX_GUIDE_CHANNELS)
        return io_fail(error, "too many guides; the limit is %d channels", FSY_MAX_GUIDE_CHANNELS);
    guide_files *guide = &still->files[still->job.guide_count++];
    guide->weight = NO_WEIGHT;
    still->latest_weight = &guide->weight;
    return flag_text(flag, values, &guide->source, error) &&
           flag_text(flag, values + 1, &guide->target, error);
}

static bool flag_weight(const flag *flag, char **values, void *settings, GError **error)
{
    still *still = settings;
    if (!still->latest_weight)
        return io_fail(error, "put it after the -style or -guide that it weighs");
    return flag_float(flag, values, still->latest_weight, error);
}

static bool flag_modulation(const flag *flag, char **values, void *settings, GError **error)
{
    still *still = settings;
    if (still->job.guide_count == 0)
        return io_fail(error, "put it after the -guide that it scales");
    return flag_text(flag, values, &still->files[still->job.guide_count - 1].modulation, error);
}

static const flag flags[] = {
    {"style", "FILE", "The example, such as a painting", flag_style},
    {"guide", "SOURCE TARGET",
     "What the style shows, and the same for the picture that you want. Repeat it for more guides",
     flag_guide},
    {"weight", "W",
     "How much the -style or -guide before it counts [style 1; guides share 1 between them]",
     flag_weight, 0, 0, MOST_WEIGHT},
    {"modulation", "FILE",
     "Scales the guide before it at each target pixel, from black (ignored) to white",
     flag_modulation},
    {"output", "FILE", "The result: .png, .jpg, .pgm, .ppm, .pfm or .npy [output.png]", flag_text,
     offsetof(still, output)},
    {"field", "FILE.flo", "Also writes each pixel's offset to its match in the style", flag_text,
     offsetof(still, field)},
    {"error", "FILE.pfm", "Also writes each pixel's patch error", flag_text,
     offsetof(still, error)},
    {0},
};

/* Planning */

/* These outputs are numbers, which a picture format would clip. */
static bool plan_numbers(job *job, job_output *output, const io_format *usual, GError **error)
{
    if (!output->path)
        return true;
    const char *extension = io_extension(output->path);
    if (!extension || g_ascii_strcasecmp(extension, usual->extensions[0]) == 0)
        output->format = usual;
    else if (g_ascii_strcasecmp(extension, "npy") == 0)
        output->format = io_output_format(output->path, NULL);
    job_write(job, output);
    return output->format ||
           io_fail(error, "%s: use .%s or .npy for this file", output->path, usual->extensions[0]);
}

/* Rerender and FRESCO pass no flag for the NNNN.bin that they expect beside NNNN.jpg. */
static void plan_error_bin(still *still, job *job)
{
    if (g_strcmp0(g_getenv("FRAGSYNTH_ERROR_BIN"), "1") != 0)
        return;
    const char *path = still->output.path, *extension = io_extension(path);
    int stem = (int)(extension ? (size_t)(extension - 1 - path) : strlen(path));
    still->error_bin.path = job_keep(job, g_strdup_printf("%.*s.bin", stem, path));
    still->error_bin.format = &io_error_bin;
    job_write(job, &still->error_bin);
}

static bool plan(void *settings, G_GNUC_UNUSED char **operands, job *job, GError **error)
{
    still *still = settings;
    if (!still->style.path)
        return io_fail(error, "no style: give the example with -style FILE");
    if (still->job.guide_count == 0)
        return io_fail(error, "no guide: give at least one -guide SOURCE TARGET");
    job_read(job, &still->style, JOB_USED_CHANNELS);
    for (int i = 0; i < still->job.guide_count; i++) {
        job_read(job, &still->files[i].source, JOB_USED_CHANNELS);
        job_read(job, &still->files[i].target, JOB_USED_CHANNELS);
        job_read(job, &still->files[i].modulation, JOB_USED_CHANNELS);
    }
    job_write(job, &still->output);
    plan_error_bin(still, job);
    return plan_numbers(job, &still->field, &io_flo, error) &&
           plan_numbers(job, &still->error, &io_pfm, error);
}

/* Checking */

static bool match_channels(guide_files *guide, GError **error)
{
    const fsy_image *source = &guide->source.image, *target = &guide->target.image;
    if (source->channels != target->channels && !(io_is_picture(source) && io_is_picture(target)))
        return io_fail(error, "%s has %d channels, but %s has %d", guide->source.path,
                       source->channels, guide->target.path, target->channels);
    int channels = MAX(source->channels, target->channels);
    if (!job_set_channels(&guide->source, channels, error) ||
        !job_set_channels(&guide->target, channels, error))
        return false;
    const fsy_image *modulation = &guide->modulation.image;
    if (!modulation->pixels || modulation->channels == 1 || modulation->channels == channels)
        return true;
    return io_fail(error, "%s has %d channels; a modulation needs 1, or its guide's %d",
                   guide->modulation.path, modulation->channels, channels);
}

static bool prepare_guide(still *still, int index, GError **error)
{
    guide_files *guide = &still->files[index];
    if (!job_check_same_size(&guide->source, &still->style, error) ||
        !job_check_same_size(&guide->target, &still->files[0].target, error) ||
        !job_check_same_size(&guide->modulation, &guide->target, error) ||
        !match_channels(guide, error))
        return false;
    still->guides[index] = (fsy_guide){
        .source = guide->source.image,
        .target = guide->target.image,
        .modulation = guide->modulation.image,
        .weight = guide->weight == NO_WEIGHT ? 1.0f / (float)still->job.guide_count : guide->weight,
    };
    still->job.source_id = job_source_id(still->job.source_id, &guide->source);
    return true;
}

static bool prepare(void *settings, GError **error)
{
    still *still = settings;
    still->job.style = still->style.image;
    still->job.guides = still->guides;
    still->job.source_id = job_source_id(0, &still->style);
    if (still->style.image.channels > FSY_MAX_STYLE_CHANNELS)
        return io_fail(error, "%s has %d channels; the limit for a style is %d", still->style.path,
                       still->style.image.channels, FSY_MAX_STYLE_CHANNELS);
    int patch = still->params.patch_size;
    if (MIN(still->job.style.width, still->job.style.height) < patch)
        return io_fail(error, "%s is %dx%d, smaller than a patch of -patchsize %d",
                       still->style.path, still->job.style.width, still->job.style.height, patch);
    int channels = 0;
    for (int i = 0; i < still->job.guide_count; i++) {
        if (!prepare_guide(still, i, error))
            return false;
        channels += still->guides[i].source.channels;
        if (channels > FSY_MAX_GUIDE_CHANNELS)
            return io_fail(error, "too many guide channels: %s brings them to %d; the limit is %d",
                           still->files[i].source.path, channels, FSY_MAX_GUIDE_CHANNELS);
    }
    return io_check(fsy_check_job(&still->job, &still->params), error);
}

/* Rendering */

static void print_settings_as_ebsynth(const still *still, const fsy_session *session)
{
    const fsy_params *params = &still->params;
    const fsy_image *style = &still->job.style, *target = &still->guides[0].target;
    int side = MIN(MIN(style->width, style->height), MIN(target->width, target->height));
    int most = fsy_max_levels(side, params->patch_size);
    printf("uniformity: %.0f\npatchsize: %d\npyramidlevels: %d\nsearchvoteiters: %d\n"
           "patchmatchiters: %d\nstopthreshold: %d\nextrapass3x3: %s\nbackend: %s\n",
           params->uniformity, params->patch_size,
           params->levels > 0 ? MIN(params->levels, most) : most, params->effort.rounds,
           params->effort.searches, params->effort.stop_threshold,
           params->extra_pass_3x3 ? "yes" : "no",
           fsy_device(session)->is_software ? "cpu" : "cuda");
    fflush(stdout);
}

static bool make_room(job_output *output, const fsy_image *target, int channels, GError **error)
{
    return !output->path || io_check(fsy_image_alloc(&output->image, target->width, target->height,
                                                     channels, FSY_F32),
                                     error);
}

/* The engine has filled the image with positions as int32_t; .flo holds offsets as floats. */
static void positions_to_offsets(fsy_image *field)
{
    float *offset = field->pixels;
    for (int y = 0; y < field->height; y++) {
        for (int x = 0; x < field->width; x++, offset += 2) {
            int32_t position[2];
            memcpy(position, offset, sizeof position);
            offset[0] = (float)(position[0] - x);
            offset[1] = (float)(position[1] - y);
        }
    }
}

static bool render(void *settings, fsy_session *session, const fsy_callbacks *callbacks,
                   GError **error)
{
    still *still = settings;
    const fsy_image *target = &still->guides[0].target;
    if (!make_room(&still->field, target, 2, error) ||
        !make_room(&still->error, target, 1, error) ||
        !make_room(&still->error_bin, target, 1, error))
        return false;
    if (running_as_ebsynth())
        print_settings_as_ebsynth(still, session);

    fsy_result result = fsy_default_result();
    result.field = still->field.image.pixels;
    result.error = still->error.path ? still->error.image.pixels : still->error_bin.image.pixels;
    still->params.callbacks = *callbacks;
    fsy_status status = fsy_synthesize(session, &still->job, &still->params, &result);
    still->output.image = result.image;
    if (!io_check(status, error))
        return false;
    positions_to_offsets(&still->field.image);
    if (still->error.path && still->error_bin.path)
        memcpy(still->error_bin.image.pixels, result.error, fsy_image_bytes(&still->error.image));
    return true;
}

const command still_command = {
    .name = "still",
    .summary = "Make one picture in the style of another (the default)",
    .usage = "-style FILE -guide SOURCE TARGET [-weight W]... -output FILE",
    .about = "Makes a new picture out of patches of the style. A guide is a pair of images:\n"
             "SOURCE lines up with the style and says what is where in it, and TARGET says\n"
             "the same of the picture that you want. The output has the targets' size.\n"
             "\n"
             "Say that you painted over photo1.png, and want photo2.png painted alike:\n"
             "\n"
             "  fragsynth -style painting.png -guide photo1.png photo2.png -output out.png\n"
             "\n"
             "Raise a guide's -weight to follow it more closely; lower it to keep more of\n"
             "the style's texture. Inputs are PNG, JPEG, PGM/PPM, PFM, BMP, TGA or .npy.",
    .settings_size = sizeof(still),
    .groups = (const flag_group[]){{"Files", flags},
                                   {"Synthesis", synthesis_flags, offsetof(still, params)},
                                   {0}},
    .init = init,
    .plan = plan,
    .prepare = prepare,
    .render = render,
};
