/* Inpainting: the picture around a hole is the style, and the hole is both masks. */
#include "recipe/recipe.h"

#include "base/binary_mask.h"
#include "base/status.h"
#include "recipe/period.h"
#include "still/still.h"

/* Patches come from this many times the hole's thickness around it, so that time follows the hole.
 * Nearer ones also fit the lighting and perspective better. */
#define REACH_IN_THICKNESSES 2
#define LEAST_REACH 48
/* Holes this far apart are filled one by one, without the picture between them. */
#define SEPARATING_GAP (3 * LEAST_REACH)

typedef struct inpainting {
    gpu *gpu;
    const fsy_recipe *recipe;
    const fsy_params *params;
    fsy_image holes, *output;
    float progress_start, progress_span;
} inpainting;

static void report_progress(void *user, float fraction)
{
    const inpainting *work = user;
    const fsy_callbacks *callbacks = &work->params->callbacks;
    float overall = work->progress_start + fraction * work->progress_span;
    if (callbacks->progress && overall < 1.0f)
        callbacks->progress(callbacks->user, overall);
}

static bool is_cancelled(void *user)
{
    const fsy_callbacks *callbacks = &((const inpainting *)user)->params->callbacks;
    return callbacks->cancelled && callbacks->cancelled(callbacks->user);
}

/* Where transparency marks the holes, the rim that a soft eraser leaves must not tint the fill's
 * alpha, nor stay as a ring. */
static fsy_status crop_input(const fsy_recipe *recipe, rect part, fsy_image *cropped)
{
    fsy_status status = image_crop(&recipe->input, part, cropped);
    for (size_t i = 1; status == FSY_OK && !recipe->mask.pixels && i <= image_pixel_count(cropped);
         i++)
        fsy_image_set(cropped, i * (size_t)cropped->channels - 1, 1.0f);
    return status;
}

/* The window may show other holes, perhaps cut off, so only `hole` is taken from the result. */
static fsy_status fill_window(inpainting *work, const fsy_image *hole, rect bounds, rect window)
{
    fsy_params params = *work->params;
    params.callbacks = (fsy_callbacks){report_progress, is_cancelled, work};
    fsy_job job = fsy_default_job();
    job.rotations = work->recipe->rotations;
    job.mirror = work->recipe->mirror;
    job.blend_seam = true;
    fsy_image filled = {0}, part = {0};
    fsy_status status = crop_input(work->recipe, window, &job.style);
    if (status == FSY_OK)
        status = image_crop(&work->holes, window, &job.source_mask);
    job.initial = job.style;
    job.target_mask = job.source_mask;
    rect in_window = {bounds.x - window.x, bounds.y - window.y, bounds.width, bounds.height};
    bool is_regular = status == FSY_OK && work->gpu &&
                      recipe_continue_pattern(&job.style, &job.source_mask, in_window);
    if (status == FSY_OK && !is_regular)
        status = recipe_synthesize(work->gpu, job, &params, &filled, NULL);
    if (status == FSY_OK && work->gpu)
        status = image_crop(is_regular ? &job.style : &filled, in_window, &part);
    if (part.pixels)
        image_paste(&part, hole, work->output, bounds.x, bounds.y);
    fsy_image_free(&part);
    fsy_image_free(&filled);
    fsy_image_free(&job.style);
    fsy_image_free(&job.source_mask);
    return status;
}

static fsy_status fill_hole(inpainting *work, rect bounds)
{
    int levels = 1, patch_size = work->params->patch_size;
    fsy_image hole;
    fsy_status status = image_crop(&work->holes, bounds, &hole);
    if (status == FSY_OK)
        status = levels_to_close(&hole, patch_size, &levels);
    int reach = max_int(REACH_IN_THICKNESSES * (patch_size << (levels - 1)), LEAST_REACH);
    if (status == FSY_OK)
        status = fill_window(work, &hole, bounds, rect_grown(bounds, reach, &work->holes));
    fsy_image_free(&hole);
    return status;
}

static fsy_status fill_area(inpainting *work, rect area, float progress_start, float progress_span)
{
    rect bounds = binary_mask_bounds(&work->holes, area), parts[2];
    if (bounds.width == 0)
        return FSY_OK;
    if (!binary_mask_split(&work->holes, bounds, SEPARATING_GAP, parts)) {
        work->progress_start = progress_start;
        work->progress_span = progress_span;
        return fill_hole(work, bounds);
    }
    float first_span = progress_span * (float)(parts[0].width * parts[0].height) /
                       (float)(bounds.width * bounds.height);
    fsy_status status = fill_area(work, parts[0], progress_start, first_span);
    if (status != FSY_OK)
        return status;
    return fill_area(work, parts[1], progress_start + first_span, progress_span - first_span);
}

static fsy_status find_holes(const fsy_recipe *recipe, fsy_image *holes)
{
    if (recipe->mask.pixels)
        return recipe_read_mask(recipe, holes);
    if (recipe->input.channels % 2 != 0)
        return status_fail(FSY_BAD_ARGUMENT,
                           "the input has no transparency, so a mask must say what to fill");
    return binary_mask_of_transparent(&recipe->input, holes);
}

fsy_status recipe_inpaint(gpu *gpu, const fsy_recipe *recipe, const fsy_params *params,
                          fsy_image *output)
{
    inpainting work = {gpu, recipe, params, .output = output};
    rect whole = image_rect(&recipe->input);
    fsy_status status = find_holes(recipe, &work.holes);
    if (status == FSY_OK && gpu)
        status = crop_input(recipe, whole, output);
    if (status == FSY_OK)
        status = fill_area(&work, whole, 0.0f, 1.0f);
    if (status == FSY_OK && gpu && params->callbacks.progress)
        params->callbacks.progress(params->callbacks.user, 1.0f);
    fsy_image_free(&work.holes);
    return status;
}
