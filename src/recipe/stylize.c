/* A photo in the manner of an unrelated painting. The style is the painting's detail layer alone,
 * so that none of its colours lands on the wrong thing. The photo gives all that is larger. */
#include "recipe/recipe.h"

#include "base/image.h"
#include "base/status.h"
#include "filter/filter.h"
#include "recipe/colour_transfer.h"
#include "still/synthesize.h"

#include <math.h>
#include <stdlib.h>

#define MOST_PIXELS 2e6     /* at which the work is done */
#define PAINTING_SCALE 1.2  /* over the photo's size */
#define UNITS_ACROSS 110.0f /* the root of the photo's area */
#define LEAST_UNIT 2.0f     /* pixels */
#define FINE_SIGMA 0.4f     /* these three are in such units */
#define COARSE_SIGMA 1.6f
#define STROKE_RADIUS 1.6f
#define CONTRAST_GAIN 2.1 /* from the mean of the detail */
#define LEAST_CONTRAST 0.01
#define PHOTO_TINT_SHARE 0.5 /* of the brushwork's colour, where the photo's colours are kept */

static const float GUIDE_WEIGHTS[] = {1, 0.5f}; /* of the edges, and the roughness */

/* A picture at the working size. See the shaders brush_bands, brushwork and brush_guides. */
typedef struct study {
    gpu_texture *flattened, *bands, *brushwork, *guides, *modulation;
    colour_moments colours;
    double contrast, edge_scale;
} study;

static gpu_texture *blurred(gpu *gpu, const gpu_texture *source, float sigma)
{
    gpu_texture *target = gpu_acquire_like(gpu, "blurred", source, GPU_RGBA32F);
    filter_blur(gpu, source, FILTER_NO_ALPHA, sigma, target);
    return target;
}

static gpu_texture *flatten(gpu *gpu, const gpu_texture *given, int channels, double scale,
                            int least_side)
{
    gpu_texture *whole = gpu_acquire_like(gpu, "on paper", given, GPU_RGBA16F);
    gpu_run(gpu, &(gpu_pass){.shader = "recipe/flatten",
                             .inputs = {{"picture", given}},
                             .uniforms = {{"channels", {channels}}},
                             .target = whole});
    gpu_texture *resized = gpu_acquire(
        gpu, "at the working size",
        clamp_int((int)lround(scale * given->width), least_side, FSY_MAX_SIDE),
        clamp_int((int)lround(scale * given->height), least_side, FSY_MAX_SIDE), GPU_RGBA32F);
    filter_resize(gpu, whole, FILTER_NO_ALPHA, resized);
    gpu_release(gpu, &whole);
    return resized;
}

static void measure(gpu *gpu, study *self)
{
    size_t count = (size_t)self->bands->width * (size_t)self->bands->height;
    float(*texels)[4] = gpu_read_new(gpu, self->flattened);
    self->colours = recipe_measure_colours((const float(*)[4])texels, texels ? count : 0);
    free(texels);
    texels = gpu_read_new(gpu, self->bands);
    double detail = 0, edges = 0;
    for (size_t i = 0; texels && i < count; i++) {
        detail += fabsf(texels[i][0] + 2 * texels[i][1] + texels[i][2]) / 4;
        edges += (double)texels[i][3] * texels[i][3];
    }
    free(texels);
    self->contrast = CONTRAST_GAIN * detail / (double)count + LEAST_CONTRAST;
    self->edge_scale = 2 * sqrt(edges / (double)count) + LEAST_CONTRAST;
}

/* Takes over `flattened`. */
static study study_picture(gpu *gpu, gpu_texture *flattened, float unit, bool is_photo)
{
    study self = {flattened, gpu_acquire_like(gpu, "bands", flattened, GPU_RGBA32F),
                  gpu_acquire_like(gpu, "brushwork", flattened, GPU_RGBA8),
                  gpu_acquire_like(gpu, "guides", flattened, GPU_RGBA8),
                  gpu_acquire_like(gpu, "modulation", flattened, GPU_RGBA8)};
    gpu_pair blurs = {blurred(gpu, flattened, FINE_SIGMA * unit),
                      blurred(gpu, flattened, COARSE_SIGMA * unit)};
    gpu_run(gpu,
            &(gpu_pass){
                .shader = "recipe/brush_bands",
                .inputs = {{"picture", flattened}, {"fine", blurs.front}, {"coarse", blurs.back}},
                .target = self.bands});
    measure(gpu, &self);
    gpu_run(gpu, &(gpu_pass){.shader = "recipe/brushwork",
                             .inputs = {{"bands", self.bands}},
                             .uniforms = {{"contrast", {self.contrast}}},
                             .target = self.brushwork,
                             .second_target = blurs.front});
    filter_blur(gpu, blurs.front, FILTER_NO_ALPHA, unit, blurs.back);
    gpu_run(gpu,
            &(gpu_pass){.shader = "recipe/brush_guides",
                        .inputs = {{"bands", self.bands}, {"energies", blurs.back}},
                        .uniforms = {{"edge_scale", {self.edge_scale}}, {"is_photo", {is_photo}}},
                        .target = self.guides,
                        .second_target = self.modulation});
    gpu_release_pair(gpu, &blurs);
    return self;
}

static void release_study(gpu *gpu, study *self)
{
    gpu_texture **all[] = {&self->flattened, &self->bands, &self->brushwork, &self->guides,
                           &self->modulation};
    for (int i = 0; i < COUNT_OF(all); i++)
        gpu_release(gpu, all[i]);
}

static void lay_strokes(gpu *gpu, const study *photo, const study *painting,
                        const fsy_params *params, synth_result *made)
{
    synth_source *source =
        synth_source_create(gpu, &(synth_example){.style = {{painting->brushwork, 3, FSY_U8}},
                                                  .guides = {{painting->guides, 2, FSY_U8}},
                                                  .guide_count = 1});
    const gpu_texture *from = painting->guides, *to = photo->guides;
    int most =
        fsy_max_levels(min_int(min_int(from->width, from->height), min_int(to->width, to->height)),
                       params->patch_size);
    synth_settings settings =
        settings_from_params(params, params->levels ? min_int(params->levels, most) : most, true);
    synth_spread_weight(settings.style_weights, 1, NULL, 3);
    synth_spread_weight(settings.guide_weights, 0, GUIDE_WEIGHTS, 2);
    if (source)
        synth_run(gpu, source,
                  &(synth_target){to->width, to->height, {to}, {{photo->modulation, 2, FSY_U8}}},
                  &settings, made);
    synth_source_destroy(gpu, source);
}

static void stylize(gpu *gpu, const fsy_recipe *recipe, const fsy_params *params, fsy_image *output)
{
    double pixels = (double)image_pixel_count(output), area = fmin(pixels, MOST_PIXELS);
    float unit = fmaxf((float)sqrt(area) / UNITS_ACROSS, LEAST_UNIT);
    double enlarged = PAINTING_SCALE * sqrt(area / (double)image_pixel_count(&recipe->example));
    gpu_texture *given = gpu_upload(gpu, "photo", &recipe->input, 0);
    gpu_texture *example = gpu_upload(gpu, "painting", &recipe->example, 0);
    study photo = study_picture(
        gpu, flatten(gpu, given, output->channels, sqrt(area / pixels), params->patch_size), unit,
        true);
    study painting = study_picture(
        gpu, flatten(gpu, example, recipe->example.channels, enlarged, params->patch_size), unit,
        false);
    gpu_release(gpu, &example);
    synth_result made = {0};
    lay_strokes(gpu, &photo, &painting, params, &made);

    float grade[3][4] = {{1}, {0, 1}, {0, 0, 1}}, radius = STROKE_RADIUS * unit;
    bool takes_colours = recipe->colours == FSY_COLOURS_PAINTING;
    if (takes_colours)
        recipe_transfer_colours(&photo.colours, &painting.colours, grade);
    gpu_texture *result =
        gpu_acquire_like(gpu, "stylized", given, gpu_format_for(output->depth, 4));
    if (gpu_status(gpu) == FSY_OK)
        gpu_run(gpu,
                &(gpu_pass){.shader = "recipe/repaint",
                            .inputs = {{"photo", given},
                                       {"flattened", photo.flattened, GPU_LINEAR},
                                       {"strokes", made.image[0], GPU_LINEAR},
                                       {"bands", photo.bands, GPU_LINEAR},
                                       {"modulation", photo.modulation, GPU_LINEAR}},
                            .uniforms = {{"channels", {output->channels}},
                                         {"radius",
                                          {radius / (float)photo.bands->width,
                                           radius / (float)photo.bands->height}},
                                         {"grade", .array = grade[0]},
                                         {"contrast", {painting.contrast}},
                                         {"tint_share", {takes_colours ? 1 : PHOTO_TINT_SHARE}}},
                            .target = result,
                            .fetches = 101});
    gpu_read_image(gpu, result, output, 0);
    gpu_release(gpu, &result);
    gpu_release(gpu, &given);
    synth_result_release(gpu, &made);
    release_study(gpu, &photo);
    release_study(gpu, &painting);
}

fsy_status recipe_stylize(gpu *gpu, const fsy_recipe *recipe, const fsy_params *params,
                          fsy_image *output)
{
    const fsy_image *input = &recipe->input;
    if ((unsigned)recipe->colours > FSY_COLOURS_PAINTING)
        return status_fail(FSY_BAD_ARGUMENT, "the choice of colours %d is unknown",
                           (int)recipe->colours);
    fsy_status status = image_check_picture(&recipe->example, "the painting");
    if (status != FSY_OK || !gpu)
        return status;
    status = fsy_image_alloc(output, input->width, input->height, input->channels, input->depth);
    if (status != FSY_OK)
        return status;
    if (gpu_enter(gpu) == FSY_OK)
        stylize(gpu, recipe, params, output);
    return gpu_leave(gpu);
}
