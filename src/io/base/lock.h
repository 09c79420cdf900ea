/* A folder that one process has to itself. The lock goes with the process, however that ends. */
#ifndef IO_BASE_LOCK_H
#define IO_BASE_LOCK_H

#include "io/base/error.h"

typedef struct folder_lock folder_lock;

/* Makes the folder. If another holds it, the error says that `purpose` is being written. */
folder_lock *folder_lock_take(const char *folder, const char *purpose, GError **error);
void folder_lock_free(folder_lock *lock);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(folder_lock, folder_lock_free)

#endif
