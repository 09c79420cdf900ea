/* The calls that make one picture. */
#include "api/session.h"
#include "base/status.h"
#include "filter/chain/check.h"
#include "filter/filter.h"
#include "recipe/recipe.h"
#include "still/synthesize.h"

fsy_status fsy_check_job(const fsy_job *job, const fsy_params *params)
{
    return still_synthesize(NULL, NULL, job, params, NULL);
}

fsy_status fsy_synthesize(fsy_session *session, const fsy_job *job, const fsy_params *params,
                          fsy_result *result)
{
    if (!session || !result)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_synthesize needs a session and a result");
    return still_synthesize(session->gpu, &session->source, job, params, result);
}

fsy_status fsy_check_recipe(const fsy_recipe *recipe, const fsy_params *params)
{
    return recipe_run(NULL, recipe, params, NULL);
}

fsy_status fsy_run_recipe(fsy_session *session, const fsy_recipe *recipe, const fsy_params *params,
                          fsy_image *output)
{
    if (!session || !output)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_run_recipe needs a session and an output");
    *output = (fsy_image){0};
    return recipe_run(session->gpu, recipe, params, output);
}

fsy_status fsy_check_filter(const fsy_filter_job *job, fsy_image *shape)
{
    return chain_check(job, shape);
}

fsy_status fsy_filter(fsy_session *session, const fsy_filter_job *job, fsy_image *output)
{
    if (!session || !output)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_filter needs a session and an output");
    return chain_filter(session->gpu, job, output);
}

fsy_status fsy_resize(fsy_session *session, const fsy_image *input, int width, int height,
                      fsy_image *output)
{
    if (!input || !output)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_resize needs an input and an output");
    fsy_step step = fsy_default_step();
    step.kind = FSY_STEP_RESIZE;
    step.width = width;
    step.height = height;
    fsy_filter_job job = fsy_default_filter_job();
    job.input = *input;
    job.steps = &step;
    job.step_count = 1;
    *output = (fsy_image){.depth = input->depth};
    return fsy_filter(session, &job, output);
}
