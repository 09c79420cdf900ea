#include "support/painting.h"

#include <string.h>

painting paint(fsy_session *session, const fsy_job *job, const fsy_params *params)
{
    fsy_image size = job->guide_count      ? job->guides[0].target
                     : job->initial.pixels ? job->initial
                                           : (fsy_image){job->width, job->height};
    painting made = {.field = picture_blank(size.width, size.height, 2, FSY_F32),
                     .error = picture_blank(size.width, size.height, 1, FSY_F32)};
    fsy_result result = fsy_default_result();
    result.field = picture_blank(size.width, size.height, 2, FSY_F32).pixels;
    result.error = made.error.pixels;
    assert_ok(fsy_synthesize(session, job, params, &result));
    made.image = picture_keep(result.image);
    for (int i = 0; i < 2 * size.width * size.height; i++)
        fsy_image_set(&made.field, (size_t)i, (float)result.field[i]);
    return made;
}

fsy_job job_of(fsy_image style, const fsy_guide *guide)
{
    fsy_job job = fsy_default_job();
    job.style = style;
    job.guides = guide;
    job.guide_count = guide != NULL;
    return job;
}

fsy_job cloud_job(fsy_guide *guide, int side)
{
    *guide = (fsy_guide){picture_clouds(side, side - 2, 2), picture_clouds(side + 3, side, 3),
                         .weight = 2};
    return job_of(picture_clouds(side, side - 2, 1), guide);
}

fsy_params one_level(int patch_size)
{
    fsy_params params = fsy_default_params();
    params.patch_size = patch_size;
    params.levels = 1;
    return params;
}

twin_grid twin_of_painting(const fsy_job *job, painting made, int patch_size)
{
    return (twin_grid){
        job, {.patch_size = patch_size, .style_share = 1, .trust = 1}, made.field, made.image};
}

void assert_made_of_allowed_patches(const fsy_job *job, painting made, int patch_size)
{
    twin_grid twin = twin_of_painting(job, made, patch_size);
    fsy_image voted = picture_at_depth(made.image, FSY_F32);
    FOR_EACH_PIXEL (x, y, voted) {
        spot node = {x, y}, match = twin_match(made.field, node);
        if (!twin_is_allowed(&twin, match))
            fail_msg("%d, %d has the match %d, %d", x, y, match.x, match.y);
        for (int c = 0; c < voted.channels; c++)
            put_sample(voted, x, y, c, twin_vote(&twin, node, c, FSY_VOTE_PLAIN));
    }
    assert_pictures_agree(made.image, voted, made.image.depth == FSY_U8 ? 0.51 / 255 : 1e-5);
}

fsy_timing pass_timing(const fsy_session *session, const char *name)
{
    const fsy_timing *timing;
    for (int i = 0; (timing = fsy_profile(session, i)); i++)
        if (timing->is_pass && strcmp(timing->name, name) == 0)
            return *timing;
    return (fsy_timing){0};
}
