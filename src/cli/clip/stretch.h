/* Renders one stretch: spools its way back, saves checkpoints, and resumes from one. */
#ifndef CLI_CLIP_STRETCH_H
#define CLI_CLIP_STRETCH_H

#include "cli/clip/results.h"

/* Fills `video`, whose callbacks then point at this render. */
void render_add_callbacks(render *self);

/* A failure goes to `context.error`. */
void render_stretch(render *self, const planned_stretch *planned);

int render_checkpoint_interval(const render *self);

/* Waits until every result and pass is in its file. */
bool render_flush_files(render *self, GError **error);

#endif
