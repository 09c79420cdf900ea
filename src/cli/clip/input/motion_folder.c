#include "cli/clip/input/motion_folder.h"

#include "cli/common/phrases.h"
#include "io/base/file.h"

#include <string.h>

#define MOST_ENTRY_BYTES ((size_t)FSY_MAX_PIXELS * 64)

static char *path_of(const motion_folder *folder, uint64_t key)
{
    g_autofree char *name = g_strdup_printf("%016" G_GINT64_MODIFIER "x.motion", (guint64)key);
    return g_build_filename(folder->path, name, NULL);
}

void motion_folder_clear(motion_folder *folder)
{
    g_clear_pointer(&folder->lent, g_bytes_unref);
}

bool motion_folder_make(const char *path, GError **error)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR) || io_make_folder(path, error) ||
           io_prefix_error(error, "-motion");
}

fsy_blob motion_folder_find(motion_folder *folder, uint64_t key)
{
    g_autofree char *path = path_of(folder, key);
    motion_folder_clear(folder);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        folder->lent = io_read_file(path, MOST_ENTRY_BYTES, NULL);
    if (!folder->lent)
        return (fsy_blob){0};
    return (fsy_blob){g_bytes_get_data(folder->lent, NULL), g_bytes_get_size(folder->lent)};
}

bool motion_folder_keep(const motion_folder *folder, uint64_t key, fsy_blob blob, GError **error)
{
    g_autofree char *path = path_of(folder, key);
    g_autoptr(GError) cause = NULL;
    if (io_write_private_file(path, blob.bytes, blob.size, folder->must_keep ? error : &cause))
        return true;
    if (cause)
        note_once("-motion: %s does not take new files (%s); going on without them", folder->path,
                  strrchr(cause->message, ':') + 2);
    return !folder->must_keep;
}
