/* Runs the whole engine through the public interface, and judges what comes back. */
#ifndef SUPPORT_PAINTING_H
#define SUPPORT_PAINTING_H

#include "support/picture.h"
#include "synth/twins.h"

typedef struct painting {
    fsy_image image, field, error; /* the last two as floats */
} painting;

/* Asserts success. `params` may be NULL. */
painting paint(fsy_session *session, const fsy_job *job, const fsy_params *params);

/* Borrows `guide`. Without one, the caller sets the size. */
fsy_job job_of(fsy_image style, const fsy_guide *guide);

/* Unrelated clouds as style, source and target, all 8-bit RGB. Fills `guide` and borrows it. */
fsy_job cloud_job(fsy_guide *guide, int side);

/* Default parameters on one level, which needs half the shaders. */
fsy_params one_level(int patch_size);

/* For the twins to read. */
twin_grid twin_of_painting(const fsy_job *job, painting made, int patch_size);

/* Asserts that each match is allowed, and that the picture is their plain vote. */
void assert_made_of_allowed_patches(const fsy_job *job, painting made, int patch_size);

/* The pass's totals in the session's profile; all zeros if it never ran. */
fsy_timing pass_timing(const fsy_session *session, const char *name);

#endif
