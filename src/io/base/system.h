/* The program's only system calls, besides GLib's. Each platform has its files in system/; posix.c
 * is shared. */
#ifndef IO_BASE_SYSTEM_H
#define IO_BASE_SYSTEM_H

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <stdbool.h>
#include <stdint.h>

#define SYSTEM_IN_ORDER (-1)    /* as an offset: where the last transfer ended */
#define SYSTEM_GRACE_SECONDS 30 /* after a signal; then a process that is stuck is ended */

/* The last makes a missing file, which only its owner can read, and follows no link. */
typedef enum system_access { SYSTEM_READ, SYSTEM_WRITE, SYSTEM_UPDATE } system_access;

/* These give a descriptor for g_close(), or -1 and errno. The second fills in XXXXXX. */
int system_open(const char *path, system_access access);
int system_open_unique(char *pattern, int permissions);

/* As far as the file system allows. On Windows the folder decides instead. */
void system_set_permissions(int file, unsigned mode, unsigned group);

/* These give 0 or an errno. A read adds to `count`, and stops short only at the file's end. */
int system_read(int file, int64_t offset, void *bytes, size_t size, size_t *count);
int system_write(int file, int64_t offset, const void *bytes, size_t size);

/* Until it is closed. 0, also where the file system has no locks; EBUSY if another has the lock;
 * ENOENT if the file has been removed. */
int system_try_lock(int file);

/* A file or pipe whose reads can be cancelled; standard input for NULL. NULL and errno if not. */
GInputStream *system_open_stream(const char *path);

/* Asks for a larger buffer in a child's pipe, which spares the two processes many switches. */
void system_widen_pipe(void *stream);

/* The name by which to start a program, for g_free(). It may not exist. */
char *system_find_program(const char *name);

bool system_can_write(const char *path);

/* Use these in place of g_stat(), g_rename() and GDir, which fall short on Windows. The first two
 * give 0, or -1 and errno. */
int system_stat(const char *path, GStatBuf *status);
int system_rename(const char *old_path, const char *new_path);

/* The names in a folder, without "." and "..". Each lasts until the next; NULL follows the last. */
typedef struct system_listing system_listing;
system_listing *system_list(const char *path, GError **error);
const char *system_next_name(system_listing *listing);
void system_listing_free(system_listing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(system_listing, system_listing_free)

/* For g_free(). The first is NULL if the path does not exist; the second changes with the file. */
char *system_real_path(const char *path);
char *system_file_identity(const char *path);

/* Text that all names of one file or folder share, for g_free(); NULL if there is none. */
char *system_file_key(const char *path);

/* In bytes, and in microseconds since 1970; the largest value if unknown. GFile would give these,
 * but on Windows its first use starts a scan of the registry. */
uint64_t system_free_space(const char *folder);
int64_t system_modified_at(const char *path);

/* Readies the standard streams for UTF-8, and gives main()'s arguments in the form of paths.
 * Under a limit such as ulimit -v, the process then reserves less, and ends with a message where a
 * library would crash for want of memory. */
char **system_start(char **arguments);

/* Gives freed memory back to the system, where the C library would keep it. */
void system_trim_heap(void);

/* Takes the place of any standard stream that is closed, which the next file or pipe would get. */
void system_hold_standard_streams(void);

/* Waits for a key if the program has a console window to itself, which would close with it. */
void system_hold_window(void);

/* Of standard error; 0 if that is no terminal. */
int system_terminal_columns(void);

/* The first signal to stop calls `on_stop`, and the same again ends the process, as does some time
 * without an end. A closed pipe or a limit on file size then gives a failed write. */
void system_catch_signals(void (*on_stop)(int number));

/* Ends the process so that a shell sees that it was stopped. */
void system_end_by_signal(int number);

#endif
