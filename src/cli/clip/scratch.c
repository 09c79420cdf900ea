#include "cli/clip/scratch.h"

#include "cli/common/phrases.h"
#include "io/base/file.h"
#include "io/base/slot_file.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <string.h>

#define MAGIC "fragsynth state 1"
#define MAX_STATE_BYTES ((size_t)FSY_MAX_PIXELS * 128)
#define USUAL_BYTES_A_PIXEL 10
#define LEFTOVER_NAME "^\\.fragsynth-\\w+\\.(part|spool|state)$"

/* In the host's byte order: the engine's state, which follows, serves only one kind of host. */
typedef struct header {
    char magic[20];
    int32_t first, last, result_count;
    uint64_t blob_size, spool_size;
} header;

struct scratch {
    char *folder, *spool_path, *state_path;
    bool is_lasting;
    slot_file *spool;
    size_t blob_size;
    void *blob;
    GBytes *loaded;
};

static char *file_for(const char *folder, uint64_t fingerprint, const char *extension)
{
    g_autofree char *name = g_strdup_printf(".fragsynth-%016" G_GINT64_MODIFIER "x.%s",
                                            (guint64)fingerprint, extension);
    return g_build_filename(folder, name, NULL);
}

scratch *scratch_new(const char *folder, uint64_t fingerprint, bool is_lasting)
{
    scratch *self = g_new(scratch, 1);
    *self = (scratch){g_strdup(folder), file_for(folder, fingerprint, "spool"),
                      file_for(folder, fingerprint, "state"), is_lasting};
    return self;
}

void scratch_free(scratch *scratch)
{
    if (!scratch)
        return;
    slot_file_close(scratch->spool);
    if (!g_file_test(scratch->state_path, G_FILE_TEST_EXISTS))
        g_unlink(scratch->spool_path);
    g_clear_pointer(&scratch->loaded, g_bytes_unref);
    g_free(scratch->blob);
    g_free(scratch->folder);
    g_free(scratch->spool_path);
    g_free(scratch->state_path);
    g_free(scratch);
}

static bool open_spool(scratch *scratch, GError **error)
{
    if (!scratch->spool)
        scratch->spool = scratch->is_lasting ? slot_file_open(scratch->spool_path, error)
                                             : slot_file_open_nameless(scratch->folder, error);
    return scratch->spool != NULL;
}

bool scratch_put(scratch *scratch, int slot, fsy_blob blob, GError **error)
{
    scratch->blob_size = blob.size;
    return open_spool(scratch, error) &&
           slot_file_put(scratch->spool, slot, blob.bytes, blob.size, error);
}

bool scratch_get(scratch *scratch, int slot, fsy_blob *blob, GError **error)
{
    /* The size may come from a damaged checkpoint, and change once the walk starts over. */
    void *room = g_try_realloc(scratch->blob, MAX(scratch->blob_size, 1));
    if (!room)
        return io_fail(error, "%s: out of memory for a spooled frame", scratch->spool_path);
    scratch->blob = room;
    *blob = (fsy_blob){scratch->blob, scratch->blob_size};
    return open_spool(scratch, error) &&
           slot_file_get(scratch->spool, slot, scratch->blob, scratch->blob_size, error);
}

static uint64_t file_size(const char *path)
{
    GStatBuf status;
    return g_stat(path, &status) == 0 ? (uint64_t)status.st_size : 0;
}

bool scratch_save(scratch *scratch, const checkpoint *checkpoint, GError **error)
{
    if (scratch->spool && !slot_file_sync(scratch->spool, error))
        return false;
    header header = {MAGIC,
                     checkpoint->frames.first,
                     checkpoint->frames.last,
                     checkpoint->result_count,
                     scratch->blob_size,
                     file_size(scratch->spool_path)};
    g_autoptr(io_draft) draft = io_draft_new(scratch->state_path, error);
    return draft && io_draft_append(draft, &header, sizeof header, error) &&
           io_draft_append(draft, checkpoint->state.bytes, checkpoint->state.size, error) &&
           io_draft_commit(draft, error);
}

bool scratch_load(scratch *scratch, checkpoint *checkpoint)
{
    scratch->loaded = io_read_file(scratch->state_path, MAX_STATE_BYTES, NULL);
    gsize size = 0;
    const char *bytes = scratch->loaded ? g_bytes_get_data(scratch->loaded, &size) : NULL;
    header header;
    if (size <= sizeof header)
        return false;
    memcpy(&header, bytes, sizeof header);
    if (memcmp(header.magic, MAGIC, sizeof MAGIC) != 0 || header.blob_size > header.spool_size)
        return false;
    /* Opened first, since a twin of this shard may finish and remove it at any time. */
    scratch->is_lasting = true;
    if (header.spool_size > 0 &&
        (!open_spool(scratch, NULL) || file_size(scratch->spool_path) < header.spool_size))
        return false;
    scratch->blob_size = header.blob_size;
    *checkpoint = (struct checkpoint){{true, header.first, header.last},
                                      header.result_count,
                                      {bytes + sizeof header, size - sizeof header}};
    return true;
}

void scratch_forget_checkpoint(scratch *scratch)
{
    g_unlink(scratch->state_path);
}

void scratch_note_if_short(const char *folder, int64_t pixels)
{
    guint64 room = (guint64)io_free_space(folder);
    guint64 need = (guint64)pixels * USUAL_BYTES_A_PIXEL;
    g_autofree char *room_text = g_format_size(room), *need_text = g_format_size(need);
    if (need > room)
        note_once("blending the keys takes about %s of scratch space, but %s has %s free; add a "
                  "key between them, or use -scratch",
                  need_text, folder, room_text);
}

static bool is_older(const char *path, gint64 time)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInfo) info = g_file_query_info(file, "time::*", 0, NULL, NULL);
    g_autoptr(GDateTime) changed = info ? g_file_info_get_modification_date_time(info) : NULL;
    return changed &&
           g_date_time_to_unix(changed) * G_USEC_PER_SEC + g_date_time_get_microsecond(changed) <
               time;
}

void scratch_sweep(const char *folder, gint64 time)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (name[0] == '.' && g_regex_match_simple(LEFTOVER_NAME, name, G_REGEX_RAW, 0) &&
            is_older(path, time))
            g_unlink(path);
    }
}
