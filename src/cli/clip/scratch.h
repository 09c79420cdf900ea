/* What a stretch keeps on disk while it renders: the run from its later key, and a checkpoint. */
#ifndef CLI_CLIP_SCRATCH_H
#define CLI_CLIP_SCRATCH_H

#include "cli/common/flags.h"
#include "fragsynth/video.h"

typedef struct checkpoint {
    range frames;     /* that the stretch was asked for */
    int result_count; /* that it had handed over */
    fsy_blob state;
} checkpoint;

typedef struct scratch scratch;

/* A number for one output, from the path of one of its frames. It goes into the names of scratch
 * files, so that outputs can share a folder. */
uint32_t scratch_owner(const char *folder, const char *frame_path);

#define SCRATCH_UNOWNED 0 /* the names of the first format */

/* Touches no file yet. `fingerprint` is the stretch's, so nothing stale is ever found under its
 * names. Unless it `is_lasting`, it takes no checkpoint, and a killed run leaves no file. */
scratch *scratch_new(const char *folder, uint32_t owner, uint64_t fingerprint, bool is_lasting);

/* Leaves the files only if they hold a checkpoint. */
void scratch_free(scratch *scratch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(scratch, scratch_free)

bool scratch_put(scratch *scratch, int slot, fsy_blob blob, GError **error);

/* The blob is valid until the next call. */
bool scratch_get(scratch *scratch, int slot, fsy_blob *blob, GError **error);

bool scratch_save(scratch *scratch, const checkpoint *checkpoint, GError **error);

/* False if there is none, and with an error if it is not whole. The scratch owns the state. */
bool scratch_load(scratch *scratch, checkpoint *checkpoint, GError **error);
void scratch_forget_checkpoint(scratch *scratch);

/* Warns if the folder, or the nearest above it, has less room than that. */
void scratch_note_if_short(const char *folder, int64_t bytes);

/* Removes what killed runs left in the folder before `time`, from g_get_real_time(): unfinished
 * files, and the checkpoints of `owners`, a set of GUINT_TO_POINTER(). NULL means anyone's. */
void scratch_sweep(const char *folder, GHashTable *owners, gint64 time);

/* Whether the folder has any of that owner, or of none, whatever they were made from. */
bool scratch_has_checkpoints(const char *folder, uint32_t owner);

#endif
