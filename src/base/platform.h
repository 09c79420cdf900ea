/* The engine's only system calls. Each platform has a file in system/; posix.c is shared. */
#ifndef BASE_PLATFORM_H
#define BASE_PLATFORM_H

#include "base/text.h"

/* Monotonic. */
double platform_seconds(void);

long platform_process_id(void);

/* Locks for the whole process: for libraries whose set-up is global, and for a binding's session.
 */
typedef enum platform_mutex { PLATFORM_SETUP, PLATFORM_BINDING } platform_mutex;
void platform_lock(platform_mutex mutex);
void platform_unlock(platform_mutex mutex);

/* Calls `work` for each part from 0 to PLATFORM_PARTS - 1, side by side where threads are to be
 * had, and waits for all. */
#define PLATFORM_PARTS 4
void platform_share_work(void (*work)(void *user, int part), void *user);

/* A function of a shared library that the process has loaded already, or NULL. */
typedef void (*platform_function)(void);
platform_function platform_loaded_function(const char *library, const char *name);

/* Whether the process's own limits on memory, such as ulimit -v, leave room for that many bytes and
 * for the stacks of that many threads a core. */
bool platform_has_room(size_t bytes, int threads_a_core);

/* Appends the user's cache folder, or returns false where there is none. */
bool platform_cache_home(text *path);

/* The whole file with a 0 after it, for free(); NULL if unreadable or over `limit` bytes. */
char *platform_read_file(const char *path, size_t limit, size_t *size);

/* Makes `folder` and writes `name` in it, so that a reader sees the whole file or none of it. */
bool platform_replace_file(const char *folder, const char *name, const void *bytes, size_t size);

#endif
