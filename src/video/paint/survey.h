/* What kind of paint a key has, which the search and the render suit themselves to. */
#ifndef VIDEO_PAINT_SURVEY_H
#define VIDEO_PAINT_SURVEY_H

#include "video/paint/grade.h"
#include "video/paint/guides.h"

typedef struct paint_survey {
    gpu_texture *linedness, *softness; /* by cell: lines; soft, flat and hatched paint */
    paint_medium medium;
} paint_survey;

/* The walk's state owns the textures. */
void paint_survey_key(paint_survey *self, clip_walk *walk, const tracker *tracker,
                      const paint_grade *grade);

#endif
