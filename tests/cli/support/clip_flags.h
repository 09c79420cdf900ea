/* Every flag of the clip commands, from their own tables, with values and files to try it on. */
#ifndef TESTS_CLIP_FLAGS_H
#define TESTS_CLIP_FLAGS_H

#include "cli/support/cli.h"

#define CLIP_FLAGS_FRAMES 6
#define CLIP_FLAGS_JOBS 6

/* The least command line of each way to use a clip command, but for -output. NULL ends them.
 * Paths lead to the scene from a folder beside its own. */
extern const char *const clip_flags_jobs[CLIP_FLAGS_JOBS + 1];

typedef struct flag_trial {
    const char *name;  /* with its dash */
    const char *words; /* the flag with its values */
    const char *needs; /* the words of the trial that must come before it, or NULL */
} flag_trial;

/* Writes the folder "scene". */
void clip_flags_write_scene(void);

/* An array of flag_trial. A choice is tried with its last word, or with `every_word` each but the
 * default. Fails the test at a flag for which no value is known. */
GArray *clip_flags_list(const char *job, bool every_word);

/* Whether `word` is one of the words of `list`. */
bool clip_flags_among(const char *word, const char *list);

/* How many files of the folder have a twin of the same name and bytes in the other. */
int clip_flags_count_twins(const char *folder, const char *other);

/* Makes a new folder beside the scene the current one. */
void clip_flags_enter_new_folder(void);

#endif
