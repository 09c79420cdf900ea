/* Texture growing: the engine without guides. */
#include "recipe/recipe.h"

#include "base/image.h"

/* The coarsest level keeps the sample this many patches wide. On a smaller one a patch would be
 * most of the sample, and the result would repeat it whole. */
#define LEAST_PATCHES_ACROSS 4

fsy_status recipe_texture(gpu *gpu, const fsy_recipe *recipe, const fsy_params *params,
                          fsy_image *output)
{
    fsy_job job = fsy_default_job();
    job.style = recipe->input;
    job.width = recipe->width;
    job.height = recipe->height;
    job.tile = recipe->tile;
    job.rotations = recipe->rotations;
    job.mirror = recipe->mirror;

    fsy_params capped = *params;
    int side = min_int(job.style.width, job.style.height);
    if (capped.levels == 0)
        capped.levels = fsy_max_levels(side, LEAST_PATCHES_ACROSS * params->patch_size / 2);
    fsy_status status = image_check_shape(&(fsy_image){job.width, job.height, 1}, "the texture");
    if (status == FSY_OK && recipe->mask.pixels)
        status = recipe_read_mask(recipe, &job.source_mask);
    if (status == FSY_OK)
        status = recipe_synthesize(gpu, job, &capped, output, NULL);
    fsy_image_free(&job.source_mask);
    return status;
}
