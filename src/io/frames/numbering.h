/* Which number in a file's name is its frame's. It is the last before the extension, but for a
 * version ("_v2"), the count of a copy (" (1)", " copy 2"), an image model's seed, or a remark
 * after a padded number ("_final2", "@2x"). */
#ifndef IO_FRAMES_NUMBERING_H
#define IO_FRAMES_NUMBERING_H

#include <glib.h>

#define NAMING_ADVICE                                                                              \
    "say where the number is with a pattern, such as 'name_%%04d-7.png', or give a key with -key " \
    "FRAME FILE"

/* Statistics of a folder's names, which decide a name that could be read in two ways. */
typedef struct numbering numbering;

numbering *numbering_new(const GPtrArray *names);
void numbering_free(numbering *numbering);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(numbering, numbering_free)

typedef enum name_number {
    NAME_HAS_NUMBER,
    NAME_HAS_NO_NUMBER,
    NAME_NUMBER_TOO_LARGE,
    NAME_IS_AMBIGUOUS,
} name_number;

/* `folder` is NULL for a name on its own. */
name_number number_in_name(const char *name, const numbering *folder, int *number);

#endif
