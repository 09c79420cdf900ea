#include "recipe/recipe.h"

#include "base/curve.h"
#include "base/maths.h"
#include "base/status.h"
#include "still/still.h"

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
    [FSY_RECIPE_STYLIZE] = {recipe_stylize, 7, 3000.0f, FSY_VOTE_WEIGHTED, 6},
};

static bool is_known(fsy_recipe_kind kind)
{
    return (unsigned)kind < (unsigned)COUNT_OF(kinds);
}

fsy_recipe fsy_default_recipe(fsy_recipe_kind kind)
{
    return (fsy_recipe){.kind = kind, .rotations = 1, .factor = 2};
}

fsy_params fsy_default_recipe_params(fsy_recipe_kind kind)
{
    fsy_params defaults = fsy_default_params();
    if (is_known(kind)) {
        defaults.patch_size = kinds[kind].patch_size;
        defaults.uniformity = kinds[kind].uniformity;
        defaults.vote = kinds[kind].vote;
        defaults.effort.rounds = kinds[kind].rounds;
    }
    return defaults;
}

/* Only those with an example multiply by alpha, and only an inpainting leaves pixels alone. */
static fsy_status run_on_curve(gpu *gpu, fsy_recipe recipe, const fsy_params *params,
                               fsy_image *output)
{
    transfer_curve curve = curve_for_mixing(recipe.light);
    bool has_example = recipe.kind == FSY_RECIPE_UPSCALE || recipe.kind == FSY_RECIPE_STYLIZE;
    curve = has_example ? curve : curve_undivided(curve);
    value_range range = value_range_widened(UNIT_RANGE, &recipe.input);
    encoded_input input, example = {0};
    fsy_status status = curve_encode(&recipe.input, curve, &input);
    if (status == FSY_OK && has_example)
        status = image_check_picture(&recipe.example, "the example");
    if (status == FSY_OK && has_example)
        status = curve_encode(&recipe.example, curve, &example);
    if (status == FSY_OK)
        status = kinds[recipe.kind].run(gpu, &recipe, params, output);
    if (status == FSY_OK)
        curve_decode(output, curve, range, recipe.kind == FSY_RECIPE_INPAINT ? &input : NULL);
    fsy_image_free(&input.encoded);
    fsy_image_free(&example.encoded);
    return status;
}

fsy_status recipe_run(gpu *gpu, const fsy_recipe *given, const fsy_params *given_params,
                      fsy_image *output)
{
    fsy_recipe recipe = given ? *given : fsy_default_recipe(FSY_RECIPE_INPAINT);
    if (!is_known(recipe.kind))
        return status_fail(FSY_BAD_ARGUMENT, "the recipe %d is unknown", (int)recipe.kind);
    fsy_params params, usual = fsy_default_recipe_params(recipe.kind);
    fsy_status status = check_synthesis_params(given_params ? given_params : &usual, &params);
    if (status == FSY_OK)
        status = image_check_picture(&recipe.input, "the input");
    if (status == FSY_OK)
        status = light_check(recipe.light);
    if (status == FSY_OK)
        status = gpu ? run_on_curve(gpu, recipe, &params, output)
                     : kinds[recipe.kind].run(NULL, &recipe, &params, output);
    if (status != FSY_OK && gpu)
        fsy_image_free(output);
    return status;
}
