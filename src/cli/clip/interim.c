#include "cli/clip/interim.h"

#include "cli/clip/scratch.h"
#include "cli/clip/temporary_folder.h"
#include "cli/clip/watch/watch.h"
#include "io/base/file.h"
#include "io/base/path.h"
#include "io/base/system.h"

#include <glib/gstdio.h>

#define NAME_START ".fragsynth-interim-%08x-"

char *interim_folder_name(const clip_request *request, const destination *destination, range wanted)
{
    const char *output = destination ? request->output : request->motion;
    g_autofree char *beside = !destination         ? g_strdup(output)
                              : destination->movie ? g_path_get_dirname(destination->folder)
                                                   : g_strdup(destination->folder);
    const char *parent = request->scratch ? request->scratch : beside;
    g_autofree char *real = path_resolve(output);
    g_autofree char *name = g_strdup_printf(NAME_START "%d+%d+%d", scratch_owner(parent, real),
                                            wanted.first, wanted.last, request->shard.index);
    return g_build_filename(parent, name, NULL);
}

char *interim_pattern(const char *folder, int index)
{
    g_autofree char *name = g_strdup_printf("%c%%05d.png", 'a' + index);
    return g_build_filename(folder, name, NULL);
}

/* A folder for scratch files may be open to all, and our name in it is no secret. Only its owner
 * can change a folder's mode. */
static bool claim(const char *folder)
{
    return !g_file_test(folder, G_FILE_TEST_IS_SYMLINK) && g_chmod(folder, 0700) == 0;
}

static void remove_unless_taken(const char *folder)
{
    folder_lock *lock = claim(folder) ? folder_lock_take(folder, folder, NULL) : NULL;
    if (!lock)
        return;
    folder_lock_free(lock);
    io_remove_folder(folder);
}

folder_lock *interim_folder_take(const char *folder, const clip_request *request, GError **error)
{
    temporary_folder_sweep(request->scratch);
    if (!request->resume)
        remove_unless_taken(folder);
    const char *purpose = request->output ? request->output : request->motion;
    if (!io_make_private_folder(folder, error))
        return NULL;
    if (claim(folder))
        return folder_lock_take(folder, purpose, error);
    (void)io_fail(error, "%s is a link or another user's; remove it, or give -scratch", folder);
    return NULL;
}

/* What stopped runs for parts of the same output have left is of no use once all of it is made. */
static void remove_siblings(const char *folder)
{
    g_autofree char *parent = g_path_get_dirname(folder), *start = g_path_get_basename(folder);
    start[g_snprintf(NULL, 0, NAME_START, 0)] = '\0';
    g_autoptr(system_listing) listing = system_list(parent, NULL);
    for (const char *name; listing && (name = system_next_name(listing));) {
        g_autofree char *path = g_build_filename(parent, name, NULL);
        if (g_str_has_prefix(name, start))
            remove_unless_taken(path);
    }
}

void interim_folder_leave(const char *folder, folder_lock *lock, const clip_request *request,
                          bool is_done)
{
    folder_lock_free(lock);
    if (request->watch)
        watch_keep_folder(request->watch, folder);
    else if (!is_done)
        g_rmdir(folder);
    else if (request->range.given || request->shard.count > 1)
        io_remove_folder(folder);
    else
        remove_siblings(folder);
}
