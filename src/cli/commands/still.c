/* The main job: one picture from a style and pairs of guides. */
#include "cli/common/synthesis_flags.h"
#include "cli/dispatch/invocation.h"
#include "io/base/system.h"
#include "io/image/channels.h"
#include "io/image/formats/exr/exr.h"
#include "io/image/formats/flo.h"

#include <stdio.h>
#include <string.h>

#define LARGE_PIXELS 2000000

#define MOST_WEIGHT 1e9
#define NO_WEIGHT (-1.0f)

typedef struct guide_files {
    job_input source, target, modulation;
    float weight;
    bool is_data;
} guide_files;

typedef struct still {
    job_input style, source_mask, target_mask, initial;
    guide_files files[FSY_MAX_GUIDE_CHANNELS];
    float *latest_weight; /* of the -style or -guide before */
    job_output output, field, error, error_bin;
    fsy_guide guides[FSY_MAX_GUIDE_CHANNELS];
    fsy_light guide_lights[FSY_MAX_GUIDE_CHANNELS];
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

static bool flag_data(const flag *flag, char **values, void *settings, GError **error)
{
    still *still = settings;
    if (still->job.guide_count == 0)
        return io_fail(error, "put it after the -guide that is data");
    return flag_switch(flag, values, &still->files[still->job.guide_count - 1].is_data, error);
}

static const flag flags[] = {
    {"style", "FILE",
     "The example, such as a painting. Pictures may be {read}; FILE.exr:NAME reads a layer",
     flag_style},
    {"guide", "SOURCE TARGET",
     "What the style shows, and the same for the picture that you want. Repeat it for more guides",
     flag_guide},
    {"weight", "W",
     "How much the -style or -guide before it counts [style 1; guides share 1 between them]",
     flag_weight, 0, 0, MOST_WEIGHT},
    {"modulation", "FILE",
     "Scales the guide before it at each target pixel, from black (ignored) to white",
     flag_modulation},
    {"data", NULL, "The guide before it is no light, but such as depth or normals in EXR",
     flag_data},
    {"output", "FILE", "The result: {written} [output.png]", flag_text, offsetof(still, output)},
    {"field", "FILE.flo", "Also writes each pixel's offset to its match in the style", flag_text,
     offsetof(still, field)},
    {"error", "FILE.pfm", "Also writes each pixel's patch error", flag_text,
     offsetof(still, error)},
    {0},
};

static const flag region_flags[] = {
    {"source-mask", "FILE", "White where the style must not be used", flag_text,
     offsetof(still, source_mask)},
    {"target-mask", "FILE", "White where pixels are to be synthesised; needs -init", flag_text,
     offsetof(still, target_mask)},
    {"init", "IMAGE", "Gives the pixels outside -target-mask, exactly", flag_text,
     offsetof(still, initial)},
    {"blend-seam", NULL, "Blends the new pixels into the kept ones", flag_switch,
     offsetof(still, job.blend_seam)},
    {"tile", NULL, "The output wraps around at its borders", flag_switch,
     offsetof(still, job.tile)},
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
    else if (g_ascii_strcasecmp(extension, "exr") == 0)
        output->format = usual == &io_flo ? &io_exr_motion : &io_exr;
    job_write(job, output);
    return output->format || io_fail(error, "%s: use .%s, .exr or .npy for this file", output->path,
                                     usual->extensions[0]);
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

/* A tool that calls ebsynth passes no -preset either. */
static bool plan_preset(still *still, GError **error)
{
    char *name = (char *)g_getenv("FRAGSYNTH_PRESET");
    if (!running_as_ebsynth() || !name || !*name || still->params.preset != FSY_PRESET_DEFAULT)
        return true;
    return flag_choice(&(flag){.values = FSY_PRESET_NAMES}, &name, &still->params.preset, error) ||
           io_prefix_error(error, "FRAGSYNTH_PRESET");
}

static bool plan(void *settings, G_GNUC_UNUSED char **operands, job *job, GError **error)
{
    still *still = settings;
    if (!still->style.path)
        return io_fail(error, "no style: give the example with -style FILE");
    if (!still->target_mask.path != !still->initial.path)
        return io_fail(error, "-target-mask and -init go together");
    if (still->job.guide_count == 0 && !still->initial.path)
        return io_fail(error, "no guide: give at least one -guide SOURCE TARGET");
    job_read(job, &still->style, JOB_USED_CHANNELS);
    job_read(job, &still->source_mask, JOB_USED_CHANNELS);
    job_read(job, &still->target_mask, JOB_USED_CHANNELS);
    job_read(job, &still->initial, JOB_STORED_CHANNELS);
    for (int i = 0; i < still->job.guide_count; i++) {
        job_read(job, &still->files[i].source, JOB_USED_CHANNELS);
        job_read(job, &still->files[i].target, JOB_USED_CHANNELS);
        job_read(job, &still->files[i].modulation, JOB_USED_CHANNELS);
    }
    job_write(job, &still->output);
    plan_error_bin(still, job);
    return plan_preset(still, error) && plan_numbers(job, &still->field, &io_flo, error) &&
           plan_numbers(job, &still->error, &io_pfm, error);
}

/* Checking */

/* The input that gives the output its size. */
static const job_input *first_target(const still *still)
{
    return still->job.guide_count > 0 ? &still->files[0].target : &still->initial;
}

/* Pictures can be given each other's channels; plain data cannot. */
static bool check_convertible(const job_input *a, const job_input *b, GError **error)
{
    if (a->image.channels == b->image.channels || (a->light.is_picture && b->light.is_picture))
        return true;
    return io_fail(error, "%s has %d channels, but %s has %d", a->path, a->image.channels, b->path,
                   b->image.channels);
}

static bool match_channels(guide_files *guide, GError **error)
{
    const fsy_image *source = &guide->source.image, *target = &guide->target.image;
    int channels = MAX(source->channels, target->channels);
    if (!check_convertible(&guide->source, &guide->target, error) ||
        !job_set_channels(&guide->source, channels, error) ||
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
    if (guide->is_data)
        guide->source.light.bits = guide->target.light.bits = 0;
    if (!job_check_same_size(&guide->source, &still->style, error) ||
        !job_check_same_size(&guide->target, first_target(still), error) ||
        !job_check_same_size(&guide->modulation, &guide->target, error) ||
        !job_match_lights(&guide->source, &guide->target, &still->guide_lights[index], error) ||
        !job_take_as_mask(&guide->modulation, error) || !match_channels(guide, error))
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

/* The style and -init both get all the colour, alpha and depth that either has. */
static bool match_initial(still *still, GError **error)
{
    const fsy_image *style = &still->style.image, *initial = &still->initial.image;
    if (!initial->pixels)
        return true;
    if (!job_match_colours(&still->style, &still->initial, error))
        return false;
    int channels = MAX(style->channels, initial->channels);
    if (channels == 3 && MIN(style->channels, initial->channels) == 2)
        channels = 4;
    fsy_depth depth = MAX(style->depth, initial->depth);
    /* The pixels of -init are kept, so its floats keep their light. */
    io_light light = io_light_for_both(still->style.light, still->initial.light);
    if (initial->depth == FSY_F32)
        light = still->initial.light;
    still->output.light = light;
    return check_convertible(&still->style, &still->initial, error) &&
           job_set_light(&still->style, light, error) &&
           job_set_light(&still->initial, light, error) &&
           job_convert(&still->style, channels, depth, error) &&
           job_convert(&still->initial, channels, depth, error);
}

static bool prepare_regions(still *still, GError **error)
{
    if (!job_check_same_size(&still->source_mask, &still->style, error) ||
        !job_check_same_size(&still->initial, first_target(still), error) ||
        !job_check_same_size(&still->target_mask, &still->initial, error) ||
        !job_take_as_mask(&still->source_mask, error) ||
        !job_take_as_mask(&still->target_mask, error) || !match_initial(still, error))
        return false;
    still->job.source_mask = still->source_mask.image;
    still->job.target_mask = still->target_mask.image;
    still->job.initial = still->initial.image;
    return true;
}

/* The result is -init with a part repainted, or else the style's paint in the target's place. */
static void choose_tags(still *still)
{
    io_tags *tags = &still->output.tags;
    if (!still->initial.path) {
        *tags = io_tags_copy(&still->style.tags);
        io_tags_take_place(tags, &first_target(still)->tags);
        return;
    }
    *tags = io_tags_copy(&still->initial.tags);
}

static bool prepare(void *settings, GError **error)
{
    still *still = settings;
    still->output.light = still->style.light;
    if (!prepare_regions(still, error))
        return false;
    choose_tags(still);
    still->job.style = still->style.image;
    still->job.guides = still->guides;
    still->job.guide_lights = still->guide_lights;
    still->job.light = still->style.light.bits;
    still->job.source_id = job_source_id(job_source_id(0, &still->style), &still->source_mask);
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
    const fsy_image *style = &still->job.style, *target = &first_target(still)->image;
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
            bool matched = position[0] != FSY_NO_MATCH;
            offset[0] = matched ? (float)(position[0] - x) : 10 * IO_FLO_UNKNOWN;
            offset[1] = matched ? (float)(position[1] - y) : 10 * IO_FLO_UNKNOWN;
        }
    }
}

static bool render(void *settings, fsy_session *session, const fsy_callbacks *callbacks,
                   GError **error)
{
    still *still = settings;
    const fsy_image *target = &first_target(still)->image;
    if (!make_room(&still->field, target, 2, error) ||
        !make_room(&still->error, target, 1, error) ||
        !make_room(&still->error_bin, target, 1, error))
        return false;
    if (running_as_ebsynth())
        print_settings_as_ebsynth(still, session);

    /* Decoding leaves holes in the heap, which large textures do not fit into. */
    if (target->width * target->height > LARGE_PIXELS)
        system_trim_heap();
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
             "the style's texture.",
    .settings_size = sizeof(still),
    .groups = (const flag_group[]){{"Files", flags},
                                   {"Masks and tiles", region_flags},
                                   {"Copies", (const flag[]){COPY_FLAGS(fsy_job), {0}},
                                    offsetof(still, job)},
                                   {"Synthesis", synthesis_flags, offsetof(still, params)},
                                   {0}},
    .init = init,
    .plan = plan,
    .prepare = prepare,
    .render = render,
};
