#include "recipe/recipe.h"

#include "base/growable.h"
#include "base/image.h"
#include "base/maths.h"
#include "base/status.h"
#include "base/stencil.h"
#include "still/check.h"

static const struct {
    recipe_function *run;
    int patch_size;
    float uniformity;
    fsy_vote vote;
    int rounds;
} kinds[] = {
    [FSY_RECIPE_INPAINT] = {recipe_inpaint, 7, 0.0f, FSY_VOTE_PLAIN, 2},
    [FSY_RECIPE_TEXTURE] = {recipe_texture, 7, 8000.0f, FSY_VOTE_WEIGHTED, 3},
    [FSY_RECIPE_UPSCALE] = {recipe_upscale, 3, 200.0f, FSY_VOTE_PLAIN, 3},
};

static bool is_known(fsy_recipe_kind kind)
{
    return (unsigned)kind < (unsigned)COUNT_OF(kinds);
}

void fsy_init_recipe(fsy_recipe *recipe, size_t struct_size, fsy_recipe_kind kind)
{
    const fsy_recipe defaults = {.kind = kind, .rotations = 1, .factor = 2};
    growable_init(recipe, struct_size, &defaults, sizeof defaults);
}

void fsy_init_recipe_params(fsy_params *params, size_t struct_size, fsy_recipe_kind kind)
{
    fsy_params defaults = fsy_default_params();
    if (is_known(kind)) {
        defaults.patch_size = kinds[kind].patch_size;
        defaults.uniformity = kinds[kind].uniformity;
        defaults.vote = kinds[kind].vote;
        defaults.effort.rounds = kinds[kind].rounds;
    }
    growable_init(params, struct_size, &defaults, sizeof defaults);
}

fsy_status recipe_read_mask(const fsy_recipe *recipe, fsy_image *stencil)
{
    const fsy_image *input = &recipe->input, *mask = &recipe->mask;
    fsy_status status = image_check_picture(mask, "the mask");
    if (status == FSY_OK)
        status = image_check_size(mask, "the mask", input->width, input->height, "the input");
    return status == FSY_OK ? stencil_of_mask(mask, "the mask", stencil) : status;
}

static fsy_status dispatch(fsy_session *session, const fsy_recipe *given,
                           const fsy_params *given_params, fsy_image *output)
{
    fsy_recipe recipe = fsy_default_recipe(FSY_RECIPE_INPAINT);
    fsy_status status = growable_read(&recipe, sizeof recipe, given, "recipe");
    if (status != FSY_OK)
        return status;
    if (!is_known(recipe.kind))
        return status_fail(FSY_BAD_ARGUMENT, "the recipe %d is unknown", (int)recipe.kind);
    fsy_params params, usual = fsy_default_recipe_params(recipe.kind);
    status = check_params(given_params ? given_params : &usual, &params);
    if (status == FSY_OK)
        status = image_check_picture(&recipe.input, "the input");
    return status == FSY_OK ? kinds[recipe.kind].run(session, &recipe, &params, output) : status;
}

fsy_status fsy_check_recipe(const fsy_recipe *recipe, const fsy_params *params)
{
    return dispatch(NULL, recipe, params, NULL);
}

fsy_status fsy_run_recipe(fsy_session *session, const fsy_recipe *recipe, const fsy_params *params,
                          fsy_image *output)
{
    if (!session || !output)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_run_recipe needs a session and an output");
    *output = (fsy_image){0};
    fsy_status status = dispatch(session, recipe, params, output);
    if (status != FSY_OK)
        fsy_image_free(output);
    return status;
}
