/* -motion: the engine's motion cache as a folder, with a file for each entry. A file gets its name
 * only once it is whole, and the engine checks each entry that it reads, so processes need no
 * locks. */
#ifndef CLI_CLIP_INPUT_MOTION_FOLDER_H
#define CLI_CLIP_INPUT_MOTION_FOLDER_H

#include "io/base/error.h"

typedef struct motion_folder {
    const char *path;
    bool must_keep; /* a failed write is an error, not a note */
    GBytes *lent;
} motion_folder;

void motion_folder_clear(motion_folder *folder);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(motion_folder, motion_folder_clear)

/* Makes the folder, unless it exists: one that cannot be written can still be read. */
bool motion_folder_make(const char *path, GError **error);

/* Empty if there is no such entry. Valid until the next call. */
fsy_blob motion_folder_find(motion_folder *folder, uint64_t key);
bool motion_folder_keep(const motion_folder *folder, uint64_t key, fsy_blob blob, GError **error);

#endif
