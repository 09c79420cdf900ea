/* -watch with -preview: a window that plays a shot from its files as they arrive. It runs on a
 * thread of its own, so nothing else may use freeglut meanwhile. One can be open at a time. */
#ifndef CLI_DEVICE_PLAYER_H
#define CLI_DEVICE_PLAYER_H

#include "io/base/error.h"

typedef struct player player;

player *player_open(GError **error);
void player_close(player *self);

/* Takes over `paths`, a file for each frame from `first`. Files that are not done are old. */
void player_set_shot(player *self, int first, GPtrArray *paths, const bool *is_done, double rate);

/* Says, from any thread, that the frame's file is new. */
void player_add_frame(player *self, int frame, bool is_draft);

#endif
