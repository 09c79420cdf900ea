/* A private folder for one run. What a killed run leaves, the next on that machine removes. */
#ifndef CLI_CLIP_TEMPORARY_FOLDER_H
#define CLI_CLIP_TEMPORARY_FOLDER_H

#include "io/base/lock.h"

typedef struct temporary_folder {
    char *path;
    folder_lock *lock;
} temporary_folder;

/* Under `scratch` or, if that is NULL, the system's folder. `purpose` is a word for its name. */
bool temporary_folder_make(temporary_folder *folder, const char *scratch, const char *purpose,
                           GError **error);

/* Removes those that killed runs have left there. Making one does so too. */
void temporary_folder_sweep(const char *scratch);

/* Removes it with its files. */
void temporary_folder_clear(temporary_folder *folder);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(temporary_folder, temporary_folder_clear)

#endif
