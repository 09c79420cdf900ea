/* Inpainting: the picture around the hole is the style, and the hole is both masks. */
#include "api/recipe.h"

#include "api/synthesize_masks.h"
#include "base/maths.h"
#include "base/status.h"
#include "base/stencil.h"

/* Patches come from this many times the hole's thickness around it, so that time follows the hole.
 * Nearer ones also fit the lighting and perspective better. */
#define REACH_IN_THICKNESSES 2
#define LEAST_REACH 48

static fsy_status find_hole(const fsy_recipe *recipe, fsy_image *hole)
{
    if (recipe->mask.pixels)
        return recipe_read_mask(recipe, hole);
    if (recipe->input.channels % 2 != 0)
        return status_fail(FSY_BAD_ARGUMENT,
                           "the input has no transparency, so a mask must say what to fill");
    return stencil_of_transparent(&recipe->input, hole);
}

static fsy_status fill_window(fsy_session *session, const fsy_recipe *recipe,
                              const fsy_params *params, const fsy_image *hole, rect window,
                              fsy_image *output)
{
    fsy_job job = fsy_default_job();
    job.rotations = recipe->rotations;
    job.mirror = recipe->mirror;
    job.blend_seam = true;
    fsy_image filled = {0};
    fsy_status status = image_crop(&recipe->input, window, &job.style);
    if (status == FSY_OK)
        status = image_crop(hole, window, &job.source_mask);
    job.initial = job.style;
    job.target_mask = job.source_mask;
    if (status == FSY_OK)
        status = recipe_synthesize(session, job, params, &filled);
    if (status == FSY_OK && session)
        image_paste(&filled, &job.target_mask, output, window.x, window.y);
    fsy_image_free(&filled);
    fsy_image_free(&job.style);
    fsy_image_free(&job.source_mask);
    return status;
}

static fsy_status fill_hole(fsy_session *session, const fsy_recipe *recipe,
                            const fsy_params *params, const fsy_image *hole, fsy_image *output)
{
    rect bounds = stencil_bounds(hole);
    if (bounds.width == 0)
        return FSY_OK;
    int levels;
    fsy_status status = levels_to_close(hole, params->patch_size, &levels);
    if (status != FSY_OK)
        return status;
    int thickness = params->patch_size << (levels - 1);
    int reach = max_int(REACH_IN_THICKNESSES * thickness, LEAST_REACH);
    return fill_window(session, recipe, params, hole, rect_grown(bounds, reach, hole), output);
}

fsy_status recipe_inpaint(fsy_session *session, const fsy_recipe *recipe, const fsy_params *params,
                          fsy_image *output)
{
    fsy_image hole = {0};
    fsy_status status = find_hole(recipe, &hole);
    if (status == FSY_OK && session)
        status = image_crop(&recipe->input, image_rect(&recipe->input), output);
    if (status == FSY_OK)
        status = fill_hole(session, recipe, params, &hole, output);
    fsy_image_free(&hole);
    return status;
}
