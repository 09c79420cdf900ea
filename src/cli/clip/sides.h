#ifndef CLI_CLIP_SIDES_H
#define CLI_CLIP_SIDES_H

#include "cli/clip/results.h"

/* For -watch: the frames nearest to a key come first, on its two sides in turn. They are drafts, or
 * else the final frames of stretches that have no other key. */
void render_around(render *self, int key, bool are_drafts);

#endif
