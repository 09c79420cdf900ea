/* What a job's masks mean for its region and its pyramid. */
#include "still/still.h"

#include "base/binary_mask.h"
#include "base/maths.h"
#include "base/status.h"

/* A level with fewer usable patches than this would only mislead the finer ones. */
#define LEAST_COARSE_PATCHES 48

int fsy_max_levels(int shortest_side, int patch_size)
{
    int least_side = 2 * clamp_int(patch_size, 1, FSY_MAX_SIDE) + 1;
    int levels = 1;
    while (shortest_side >> levels >= least_side)
        levels++;
    return levels;
}

fsy_status levels_to_close(const fsy_image *binary, int patch_size, int *levels)
{
    fsy_image shrinking;
    fsy_status status =
        image_crop(binary, binary_mask_bounds(binary, image_rect(binary)), &shrinking);
    for (*levels = 1; status == FSY_OK; ++*levels) {
        squares inside;
        status = binary_mask_find_squares(&shrinking, patch_size, true, &inside);
        if (inside.count == 0)
            break;
        binary_mask_halve(&shrinking);
    }
    fsy_image_free(&shrinking);
    return status;
}

/* The region is the marked pixels and a patch of the coarsest level around them. */
static fsy_status survey_target(checked_job *checked)
{
    fsy_image whole;
    fsy_status status = binary_mask_of(&checked->job.target_mask, "the target mask", &whole);
    if (status != FSY_OK)
        return status;
    rect marked = binary_mask_bounds(&whole, image_rect(&whole));
    int patch_size = checked->params.patch_size;
    if (marked.width == 0) {
        checked->region = marked;
    } else {
        int levels = checked->params.levels;
        if (levels == 0)
            status = levels_to_close(&whole, patch_size, &levels);
        checked->levels = min_int(checked->levels, levels);
        if (!checked->job.tile)
            checked->region = rect_grown(marked, (patch_size + 1) << (checked->levels - 1), &whole);
        if (status == FSY_OK)
            status = image_crop(&whole, checked->region, &checked->wanted);
    }
    fsy_image_free(&whole);
    return status;
}

static fsy_status survey_source(checked_job *checked)
{
    int patch_size = checked->params.patch_size;
    fsy_image shrinking = {0};
    fsy_status status =
        binary_mask_of(&checked->job.source_mask, "the source mask", &checked->excluded);
    if (status == FSY_OK)
        status = image_crop(&checked->excluded, image_rect(&checked->excluded), &shrinking);
    int level = 0;
    for (; level < checked->levels && status == FSY_OK; level++) {
        squares usable;
        status = binary_mask_find_squares(&shrinking, patch_size, false, &usable);
        if (usable.count < (level == 0 ? 1 : LEAST_COARSE_PATCHES))
            break;
        checked->safe_x = usable.x << level;
        checked->safe_y = usable.y << level;
        binary_mask_halve(&shrinking);
    }
    fsy_image_free(&shrinking);
    checked->levels = level;
    if (status == FSY_OK && level == 0)
        return status_fail(FSY_BAD_ARGUMENT,
                           "the mask leaves no whole %dx%d patch to copy from; mark less, or use "
                           "a smaller patch size",
                           patch_size, patch_size);
    return status;
}

fsy_status survey_masks(checked_job *checked)
{
    const fsy_job *job = &checked->job;
    const fsy_params *params = &checked->params;
    int shortest_side = min_int(min_int(job->style.width, job->style.height),
                                min_int(checked->width, checked->height));
    checked->levels = fsy_max_levels(shortest_side, params->patch_size);
    if (params->levels > 0)
        checked->levels = min_int(checked->levels, params->levels);
    checked->region = (rect){0, 0, checked->width, checked->height};
    fsy_status status = job->target_mask.pixels ? survey_target(checked) : FSY_OK;
    /* The first patch of an atlas's unchanged copy. */
    checked->safe_x = checked->safe_y = (params->patch_size / 2) << (checked->levels - 1);
    return status == FSY_OK && job->source_mask.pixels ? survey_source(checked) : status;
}
