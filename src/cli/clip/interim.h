/* A hidden folder for the results of the renders before a shot's last. Like a checkpoint, it
 * outlasts a run that is stopped, so that -resume finds it. */
#ifndef CLI_CLIP_INTERIM_H
#define CLI_CLIP_INTERIM_H

#include "cli/clip/output/destination.h"
#include "cli/clip/request.h"
#include "io/base/lock.h"

/* For g_free(). Runs for other frames of the output get other folders, so they can go side by side.
 * `destination` is NULL for -motion-only. */
char *interim_folder_name(const clip_request *request, const destination *destination,
                          range wanted);

/* For g_free(): the output of the render of that index. */
char *interim_pattern(const char *folder, int index);

/* Makes the folder, for this user alone, and empties it unless the request resumes. */
folder_lock *interim_folder_take(const char *folder, const clip_request *request, GError **error);

/* Frees the lock. Removes the folder if the shot `is_done` and no watch needs it, or if it is
 * empty. */
void interim_folder_leave(const char *folder, folder_lock *lock, const clip_request *request,
                          bool is_done);

#endif
