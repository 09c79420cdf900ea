/* Numbered files: those of a folder, those that match a pattern, or one alone. */
#ifndef IO_FRAMES_SEQUENCE_H
#define IO_FRAMES_SEQUENCE_H

#include "io/base/error.h"

/* For flows, the value is the offset of the frame that the flow points to. */
typedef enum sequence_kind {
    SEQUENCE_OF_BACKFLOWS = -1,
    SEQUENCE_OF_IMAGES,
    SEQUENCE_OF_FLOWS,
} sequence_kind;

typedef struct numbered_file {
    int number;
    char *path;
} numbered_file;

typedef struct sequence {
    GArray *files;      /* of numbered_file, ascending, no number twice */
    GPtrArray *notes;   /* lines about files that were passed over or may be misnamed */
    GPtrArray *folders; /* those that were taken whole */
} sequence;

sequence *sequence_new(void);
sequence *sequence_share(sequence *sequence); /* each owner frees it */
void sequence_free(sequence *sequence);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sequence, sequence_free)

/* Adds one or more files, or says why there are none. Hidden files and those of other kinds are
 * passed over. Gaps are legal. A layer after the path goes to each file's. */
bool sequence_add_all(sequence *sequence, const char *path, sequence_kind kind, GError **error);

/* The same for footage. Where two files have one number, EXR, TIFF and DPX win here, since the
 * others are previews. Among keys the export wins instead, since the other is the file that it was
 * painted on. */
bool sequence_add_footage(sequence *sequence, const char *path, sequence_kind kind, GError **error);

/* sequence_add_all() for pictures, where there may be none yet, and no folder either. */
bool sequence_add_present(sequence *sequence, const char *path, GError **error);

/* `path` if it is a picture, or the only one in that folder, numbered or not; for g_free(). */
char *sequence_only_picture(const char *input);

/* Whether the extension is that of a kind of picture that is not read, such as JPEG XL. */
bool sequence_is_foreign(const char *name);

/* Refuses a number that is taken. */
bool sequence_add(sequence *sequence, int number, const char *path, GError **error);

/* NULL if no file has the number. */
const char *sequence_path(const sequence *sequence, int number);

static inline int sequence_number(const sequence *sequence, guint index)
{
    return g_array_index(sequence->files, numbered_file, index).number;
}

/* The index of the first file whose number is `number` or more; the count if there is none. */
guint sequence_search(const sequence *sequence, int number);

#endif
