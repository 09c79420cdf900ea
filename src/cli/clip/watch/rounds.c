#include "cli/clip/watch/rounds.h"

#include "cli/clip/temporary_folder.h"
#include "cli/clip/watch/watch.h"
#include "cli/common/cancel.h"
#include "cli/common/report.h"
#include "io/base/file.h"
#include "io/base/lock.h"

#include <glib/gstdio.h>

static bool check_flags(const clip_request *request, char **operands, GError **error)
{
    if (request->key_sources->len == 0 && !*operands)
        return io_fail(error, "-watch: there are no keys to watch; give -keys or -key");
    if (request->dry_run || request->motion_only || request->extract)
        return io_fail(error, "-watch renders; leave out -dry-run, -motion-only and -extract");
    return !request->job->is_in_batch ||
           io_fail(error, "-watch never ends, so it cannot be a line of a batch");
}

/* The player takes the place of the view of the work. It has freeglut to itself, on its thread. */
static bool open_player(watch *self, device *device, GError **error)
{
    if (!device->preview)
        return true;
    if (device->context == CONTEXT_GLUT)
        return io_fail(error, "-watch with -preview cannot use -context glut");
    device->context = CONTEXT_EGL;
    device->preview = false;
    self->player = player_open(error);
    return self->player || io_prefix_error(error, "-preview");
}

static void remove_movie_frames(const char *output, range frames)
{
    g_auto(destination) destination = {0};
    if (!output || !destination_init(&destination, output, NULL) || !destination.movie)
        return;
    folder_lock *lock = folder_lock_take(destination.folder, output, NULL);
    if (lock)
        destination_remove_frames(&destination, frames);
    folder_lock_free(lock);
    g_rmdir(destination.folder);
}

static void remove_folder(void *folder, G_GNUC_UNUSED void *value, G_GNUC_UNUSED void *user)
{
    io_remove_folder(folder);
}

static bool run_round(const command *command, const void *settings, char **operands, device *device,
                      GError **error)
{
    g_autofree clip_request *request = g_memdup2(settings, command->settings_size);
    g_autoptr(sequence) keys = sequence_new();
    request->keys = keys;
    return command->prepare(request, error) && command->run(request, operands, device, error);
}

/* An error in the first round ends the run, unless saving a key could cure it. */
static bool can_go_on(const watch *self, const GError *cause, bool is_first)
{
    if (cancel_requested())
        return false;
    return cause->code == FSY_CANCELLED ||
           (cause->code == FSY_BAD_ARGUMENT &&
            (!is_first || key_files_are_named_in(self->keys, cause->message)));
}

static bool run_rounds(const command *command, clip_request *request, char **operands,
                       device *device, GError **error)
{
    watch *self = request->watch;
    bool is_first = true, is_whole;
    do {
        g_autoptr(GError) cause = NULL;
        is_whole = run_round(command, request, operands, device, &cause);
        if (!is_whole && !can_go_on(self, cause, is_first)) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return false;
        }
        if (!is_whole && cause->code != FSY_CANCELLED)
            report_error("%s", cause->message);
        if (is_whole || cause->code != FSY_CANCELLED)
            report_note("watching the keys; Ctrl+C ends");
        request->resume = true;
        is_first = false;
    } while (key_files_wait(self->keys));
    if (is_whole) {
        remove_movie_frames(request->output, self->frames);
        g_hash_table_foreach(self->folders, remove_folder, NULL);
    }
    return true;
}

bool run_in_rounds(const command *command, void *settings, char **operands, device *device,
                   GError **error)
{
    clip_request *request = settings;
    if (!request->watches)
        return command->run(settings, operands, device, error);
    g_auto(temporary_folder) own_cache = {0};
    if (!check_flags(request, operands, error) ||
        (!request->motion && !temporary_folder_make(&own_cache, request->scratch, "motion", error)))
        return false;
    if (own_cache.path)
        request->motion = own_cache.path;
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    watch self = {key_files_new(request), .folders = folders,
                  .has_own_cache = own_cache.path != NULL, .start_time = g_get_real_time()};
    for (char **project = operands; *project; project++)
        key_files_add(self.keys, *project);
    request->watch = &self;
    bool fine =
        open_player(&self, device, error) && run_rounds(command, request, operands, device, error);
    request->watch = NULL;
    g_clear_pointer(&self.player, player_close);
    key_files_free(self.keys);
    if (fine)
        cancel_forget();
    return fine;
}
