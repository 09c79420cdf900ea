#include "cli/clip/scratch.h"

#include "cli/common/phrases.h"
#include "io/base/file.h"
#include "io/base/path.h"
#include "io/base/slot_file.h"
#include "io/base/system.h"
#include "io/image/fingerprint.h"

#include <glib/gstdio.h>
#include <string.h>

#define MAGIC "fragsynth state 2"
#define FIRST_MAGIC "fragsynth state 1" /* whose header ends before the checksum */
#define MAX_STATE_BYTES ((size_t)FSY_MAX_PIXELS * 128)
#define LEFTOVER_NAME "^\\.fragsynth-(?:([0-9a-f]{8})-)?\\w+\\.(part|spool|state)$"

/* In the host's byte order: the engine's state, which follows, serves only one kind of host. */
typedef struct header {
    char magic[20];
    int32_t first, last, result_count;
    uint64_t blob_size, spool_size;
    uint64_t checksum; /* of the above; the state has one of its own */
} header;

struct scratch {
    char *folder, *spool_path, *state_path;
    bool is_lasting;
    slot_file *spool;
    size_t blob_size;
    void *blob;
    GBytes *loaded;
};

/* A name alone where it can be, so that a folder may be moved with its checkpoints. */
uint32_t scratch_owner(const char *folder, const char *frame_path)
{
    g_autofree char *frame_folder = g_path_get_dirname(frame_path);
    g_autofree char *real = path_resolve(frame_folder), *own = path_resolve(folder);
    g_autofree char *name = g_path_get_basename(frame_path);
    uint64_t sum = g_str_equal(real, own) ? 0 : fingerprint_bytes(0, real, strlen(real));
    return MAX((uint32_t)fingerprint_bytes(sum, name, strlen(name)), SCRATCH_UNOWNED + 1);
}

static char *file_for(const char *folder, uint32_t owner, uint64_t fingerprint,
                      const char *extension)
{
    g_autofree char *mark = g_strdup_printf("%08x-", owner);
    g_autofree char *name =
        g_strdup_printf(".fragsynth-%s%016" G_GINT64_MODIFIER "x.%s",
                        owner == SCRATCH_UNOWNED ? "" : mark, (guint64)fingerprint, extension);
    return g_build_filename(folder, name, NULL);
}

scratch *scratch_new(const char *folder, uint32_t owner, uint64_t fingerprint, bool is_lasting)
{
    scratch *self = g_new(scratch, 1);
    *self = (scratch){g_strdup(folder), file_for(folder, owner, fingerprint, "spool"),
                      file_for(folder, owner, fingerprint, "state"), is_lasting};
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
    return system_stat(path, &status) == 0 ? (uint64_t)status.st_size : 0;
}

static uint64_t checksum_of(const header *head)
{
    return fingerprint_bytes(0, head, offsetof(header, checksum));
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
    header.checksum = checksum_of(&header);
    g_autoptr(io_draft) draft = io_draft_new_private(scratch->state_path, error);
    return draft && io_draft_append(draft, &header, sizeof header, error) &&
           io_draft_append(draft, checkpoint->state.bytes, checkpoint->state.size, error) &&
           io_draft_commit(draft, error);
}

/* Its size in the file, or 0 if it is damaged. */
static size_t read_header(const char *bytes, size_t size, header *head)
{
    if (size <= sizeof *head)
        return 0;
    memcpy(head, bytes, sizeof *head);
    if (head->blob_size > head->spool_size)
        return 0;
    if (memcmp(head->magic, FIRST_MAGIC, sizeof FIRST_MAGIC) == 0)
        return offsetof(header, checksum);
    bool is_whole =
        memcmp(head->magic, MAGIC, sizeof MAGIC) == 0 && head->checksum == checksum_of(head);
    return is_whole ? sizeof *head : 0;
}

bool scratch_load(scratch *scratch, checkpoint *checkpoint, GError **error)
{
    if (g_file_test(scratch->state_path, G_FILE_TEST_IS_REGULAR))
        scratch->loaded = io_read_file(scratch->state_path, MAX_STATE_BYTES, NULL);
    if (!scratch->loaded)
        return false;
    gsize size = 0;
    const char *bytes = g_bytes_get_data(scratch->loaded, &size);
    header header;
    size_t start = read_header(bytes, size, &header);
    if (start == 0)
        return io_fail(error, "the checkpoint is damaged, or from a later release");
    /* Opened first, since another process with the same shard may finish and remove it at any time.
     */
    scratch->is_lasting = true;
    if (header.spool_size > 0 &&
        (!open_spool(scratch, NULL) || file_size(scratch->spool_path) < header.spool_size))
        return io_fail(error, "the checkpoint's backward run is cut short");
    scratch->blob_size = header.blob_size;
    *checkpoint = (struct checkpoint){
        {true, header.first, header.last}, header.result_count, {bytes + start, size - start}};
    return true;
}

void scratch_forget_checkpoint(scratch *scratch)
{
    g_unlink(scratch->state_path);
}

void scratch_note_if_short(const char *folder, int64_t bytes)
{
    g_autofree char *existing = path_existing_folder(folder);
    int64_t room = io_free_space(existing);
    g_autofree char *room_text = g_format_size((guint64)room);
    g_autofree char *need_text = g_format_size((guint64)bytes);
    if (bytes > room)
        note_once("the backward run takes about %s of scratch space, but %s has %s free; use "
                  "-scratch, or split the shot with a key or with -cuts",
                  need_text, existing, room_text);
}

static bool is_leftover(const char *name, GHashTable *owners)
{
    g_autoptr(GRegex) regex = g_regex_new(LEFTOVER_NAME, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, name, 0, &match))
        return false;
    g_autofree char *owner = g_match_info_fetch(match, 1);
    return !owners || g_str_has_suffix(name, ".part") ||
           g_hash_table_contains(owners, GUINT_TO_POINTER(g_ascii_strtoull(owner, NULL, 16)));
}

void scratch_sweep(const char *folder, GHashTable *owners, gint64 time)
{
    g_autoptr(system_listing) dir = system_list(folder, NULL);
    for (const char *name; dir && (name = system_next_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (name[0] == '.' && is_leftover(name, owners) && system_modified_at(path) < time)
            g_unlink(path);
    }
}

bool scratch_has_checkpoints(const char *folder, uint32_t owner)
{
    g_autoptr(GHashTable) owners = g_hash_table_new(NULL, NULL);
    g_hash_table_add(owners, GUINT_TO_POINTER(owner));
    g_hash_table_add(owners, GUINT_TO_POINTER(SCRATCH_UNOWNED));
    g_autoptr(system_listing) dir = system_list(folder, NULL);
    for (const char *name; dir && (name = system_next_name(dir));)
        if (g_str_has_suffix(name, ".state") && is_leftover(name, owners))
            return true;
    return false;
}
