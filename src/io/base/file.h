/* Whole files in and out. A reader sees an old file or a new one, never a part of either. */
#ifndef IO_BASE_FILE_H
#define IO_BASE_FILE_H

#include "io/base/error.h"

/* Reads a file or a pipe of at most `limit` bytes. A 0 follows the bytes, uncounted. */
GBytes *io_read_file(const char *path, size_t limit, GError **error);

/* The same, but gives only the first block of a file whose start `wanted` turns down. */
GBytes *io_read_wanted_file(const char *path, size_t limit,
                            bool (*wanted)(const uint8_t *start, size_t size), GError **error);

/* The absolute path with its links resolved, as far as it exists. */
char *io_real_path(const char *path);

/* Finds out before the work starts whether `path` can be written. Its folder must exist. */
bool io_check_writable(const char *path, GError **error);

/* Makes a folder with its parents, and checks that it takes files. */
bool io_make_folder(const char *path, GError **error);

/* The same for scratch files: if the last folder is new, only its owner can look into it. */
bool io_make_private_folder(const char *path, GError **error);

/* With its files, as far as it can. It has no folders in it. */
void io_remove_folder(const char *folder);

/* In bytes; INT64_MAX if the folder's file system does not say. */
int64_t io_free_space(const char *folder);

/* Writes beside `path`, then renames. A link is followed; a device or pipe is written in place. */
bool io_write_file(const char *path, const void *bytes, size_t size, GError **error);

/* The same for scratch and cache files, which only their owner can read. */
bool io_write_private_file(const char *path, const void *bytes, size_t size, GError **error);

/* A hidden file that takes its final name only once it is whole. From the start it has the
 * permissions of the file that it will replace, if there is one. */
typedef struct io_draft io_draft;

/* Starts an empty draft beside `path`. */
io_draft *io_draft_new(const char *path, GError **error);

/* The same for a file that stays its owner's alone. */
io_draft *io_draft_new_private(const char *path, GError **error);

/* The same in a folder on the file system of `path`, which is NULL if it will not be committed. */
io_draft *io_draft_new_in(const char *folder, const char *path, GError **error);

/* Where another program may write the draft. The name ends in ".part". */
const char *io_draft_path(const io_draft *draft);

bool io_draft_append(io_draft *draft, const void *bytes, size_t size, GError **error);
bool io_draft_commit(io_draft *draft, GError **error);

/* Removes the file of a draft that was not committed. Takes NULL. */
void io_draft_free(io_draft *draft);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(io_draft, io_draft_free)

#endif
