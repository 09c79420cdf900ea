/* The recipes, each with one entry: it checks its job, and also runs it if given a `gpu`. */
#ifndef RECIPE_RECIPE_H
#define RECIPE_RECIPE_H

#include "gpu/gpu.h"

typedef fsy_status recipe_function(gpu *gpu, const fsy_recipe *recipe, const fsy_params *params,
                                   fsy_image *output);

/* fsy_run_recipe(), also from inside another call. `output` starts zeroed. */
recipe_function recipe_run;

recipe_function recipe_inpaint, recipe_texture, recipe_upscale, recipe_stylize;

/* Checks the recipe's mask, and makes a binary mask of it. */
fsy_status recipe_read_mask(const fsy_recipe *recipe, fsy_image *binary);

/* Checks a job without guides, and runs it into a new image if there is a `gpu`. Its source mask
 * is a binary mask or none, and its initial image is the style or none. `field` is as in
 * fsy_result. */
fsy_status recipe_synthesize(gpu *gpu, fsy_job job, const fsy_params *params, fsy_image *output,
                             int32_t *field);

#endif
