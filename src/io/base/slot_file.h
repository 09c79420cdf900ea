/* A scratch file of equal slots, which keeps frames on disk rather than in memory.
 * Any threads may use different slots at once. */
#ifndef IO_BASE_SLOT_FILE_H
#define IO_BASE_SLOT_FILE_H

#include "io/base/error.h"

typedef struct slot_file slot_file;

/* Opens `path` with what it holds, or makes it. The caller removes the file. */
slot_file *slot_file_open(const char *path, GError **error);

/* A file in `folder` with no name, so that it goes with the process however that ends. */
slot_file *slot_file_open_nameless(const char *folder, GError **error);

void slot_file_close(slot_file *slot_file);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(slot_file, slot_file_close)

/* `size` is the same in every call. */
bool slot_file_put(slot_file *slot_file, int slot, const void *bytes, size_t size, GError **error);
bool slot_file_get(slot_file *slot_file, int slot, void *bytes, size_t size, GError **error);

/* The same, for slots of many sizes. */
bool slot_file_put_at(slot_file *slot_file, int64_t offset, const void *bytes, size_t size,
                      GError **error);
bool slot_file_get_at(slot_file *slot_file, int64_t offset, void *bytes, size_t size,
                      GError **error);

/* Waits until what was put would outlast a power cut. */
bool slot_file_sync(slot_file *slot_file, GError **error);

#endif
