/* The recipes, each with one entry: it checks its job, and also runs it if given a session. */
#ifndef RECIPE_RECIPE_H
#define RECIPE_RECIPE_H

#include "fragsynth.h"

typedef fsy_status recipe_function(fsy_session *session, const fsy_recipe *recipe,
                                   const fsy_params *params, fsy_image *output);

recipe_function recipe_inpaint, recipe_texture, recipe_upscale;

/* Checks the recipe's mask, and makes a stencil of it. */
fsy_status recipe_read_mask(const fsy_recipe *recipe, fsy_image *stencil);

/* Checks a job without guides, and runs it into a new image if there is a session. Its source mask
 * is a stencil or none, and its initial image is the style or none. */
fsy_status recipe_synthesize(fsy_session *session, fsy_job job, const fsy_params *params,
                             fsy_image *output);

#endif
