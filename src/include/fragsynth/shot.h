/* A shot with layers, traced mattes or fixes takes several renders in a row. Each reads the results
 * of the one before as one of its inputs, and the last gives the finished frames. This plans them.
 *
 * Keep each render's results for all frames that the next one reads: those of its stretches. */
#ifndef FRAGSYNTH_SHOT_H
#define FRAGSYNTH_SHOT_H

#include "method.h"

#define FSY_MAX_LAYERS 8
#define FSY_MAX_RENDERS (FSY_MAX_LAYERS + 2)

typedef struct fsy_shot {
    fsy_method method;
    fsy_video_params params;
    int layer_count; /* sets of keys, the bottom one first; 0 counts as 1 */
    bool has_mattes; /* drawn on a few frames, to be traced into the method's masks */
    bool has_fixes;
} fsy_shot;

/* A layer's keys have its number, from 0. */
typedef enum fsy_key_set { FSY_KEYS_MATTES = FSY_MAX_LAYERS, FSY_KEYS_FIXES } fsy_key_set;

/* Of the caller's other inputs, it takes those that fsy_method_info() lists. */
typedef struct fsy_planned_render {
    fsy_method method;
    fsy_video_params params;
    int keys;              /* a layer, or an fsy_key_set */
    int stops;             /* the layer whose keys' frames are the clip's `stops`, or -1 */
    fsy_input previous_as; /* not in the first */
} fsy_planned_render;

FSY_API fsy_status fsy_plan_renders(const fsy_shot *shot,
                                    fsy_planned_render renders[FSY_MAX_RENDERS], int *count);

#endif
