/* -watch: what lasts from one round to the next. Each of these does nothing for a NULL watch. */
#ifndef CLI_CLIP_WATCH_WATCH_H
#define CLI_CLIP_WATCH_WATCH_H

#include "cli/clip/input/inputs.h"
#include "cli/clip/output/destination.h"
#include "cli/clip/watch/key_files.h"
#include "cli/device/player.h"

typedef struct watch {
    key_files *keys;
    player *player;      /* or NULL */
    GHashTable *folders; /* the set of those that go when the watch ends */
    bool has_own_cache;
    gint64 start_time; /* as g_get_real_time() gives it */
    range frames;      /* of the latest task */
} watch;

/* Shows the task's frames in the player. `is_done` has one for each wanted frame. */
void watch_start_task(watch *watch, const clip_inputs *clip, const destination *destination,
                      const bool *is_done, ratio rate);

/* Keeps an eye on keys that no flag names. */
void watch_add_keys(watch *watch, const clip_inputs *clip);

/* Whether the key was saved just before this round. */
bool watch_key_is_fresh(const watch *watch, const clip_inputs *clip, int key);

/* False, with an FSY_CANCELLED error, once a key has changed, which makes the round pointless. */
bool watch_carry_on(watch *watch, GError **error);

/* Keeps a folder of interim results for the next round. */
void watch_keep_folder(watch *watch, const char *folder);

/* From any thread. */
void watch_note_written(watch *watch, int frame, bool is_draft);

#endif
