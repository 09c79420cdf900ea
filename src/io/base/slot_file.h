/* A scratch file of equal slots, which keeps frames on disk rather than in memory.
 * Any threads may use different slots at once. */
#ifndef IO_BASE_SLOT_FILE_H
#define IO_BASE_SLOT_FILE_H

#include "io/base/error.h"

typedef struct spool spool;

/* Opens `path` with what it holds, or makes it. The caller removes the file. */
spool *spool_open(const char *path, GError **error);

/* A file in `folder` with no name, so that it goes with the process however that ends. */
spool *spool_open_nameless(const char *folder, GError **error);

void spool_close(spool *spool);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(spool, spool_close)

/* `size` is the same in every call. */
bool spool_put(spool *spool, int slot, const void *bytes, size_t size, GError **error);
bool spool_get(spool *spool, int slot, void *bytes, size_t size, GError **error);

/* Waits until what was put would outlast a power cut. */
bool spool_sync(spool *spool, GError **error);

#endif
