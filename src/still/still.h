/* What the steps of making one picture share. */
#ifndef STILL_STILL_H
#define STILL_STILL_H

#include "base/image.h"
#include "synth/atlas.h"
#include "synth/synth.h"

/* The caller's structs at this release's size, and what follows from them. */
typedef struct checked_job {
    fsy_job job;
    fsy_params params;
    int width, height; /* of the target */
    atlas atlas;
    rect region;        /* of the target, that the engine works on; may be empty */
    fsy_image excluded; /* the source mask as a binary mask, if any */
    fsy_image wanted;   /* the region's part of the target mask, likewise */
    int levels;
    int safe_x, safe_y; /* as in synth_settings */
} checked_job;

/* Fills in the binary masks, region, levels and safe match of a job that is otherwise checked. */
fsy_status survey_masks(checked_job *checked);

/* The levels that it takes until no whole patch fits in the marked part of a binary mask. */
fsy_status levels_to_close(const fsy_image *binary, int patch_size, int *levels);

/* Free `checked` after a failure too. */
fsy_status check_job(const fsy_job *job, const fsy_params *params, checked_job *checked);
void checked_job_free(checked_job *checked);

fsy_status check_synthesis_params(const fsy_params *given, fsy_params *params);

/* The last job's example, kept for a next job with the same `source_id`. */
typedef struct kept_source {
    uint64_t key; /* 0 if it is not to be kept */
    gpu_texture *style[SYNTH_STYLE_PLANES], *excluded;
    synth_source *packed;
} kept_source;

void kept_source_load(gpu *gpu, const checked_job *checked, kept_source *source);
void kept_source_release(gpu *gpu, kept_source *source);

synth_plane plane_of_image(const gpu_texture *texture, const fsy_image *image, int first_channel);

/* Reads back. `made` covers the job's region; it is not looked at if that is empty. */
void read_result(gpu *gpu, const checked_job *checked, const synth_result *made,
                 fsy_result *result);

#endif
