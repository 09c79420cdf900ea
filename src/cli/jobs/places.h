/* A clip job reads and writes places: files, folders and patterns. All paths here are real ones,
 * and only their text counts, so that every shard of a batch sees them alike. */
#ifndef CLI_JOBS_PLACES_H
#define CLI_JOBS_PLACES_H

#include <glib.h>
#include <stdbool.h>

/* Whether `path`, a file or another place, is the place or among its files. */
bool place_holds(const char *place, const char *path);

/* What the jobs of a dry run would have written so far. */
typedef struct unmade {
    GHashTable *files;
    GPtrArray *places;
} unmade;

unmade unmade_new(void);
void unmade_clear(unmade *unmade);

bool unmade_has_file(const unmade *unmade, const char *file);
bool unmade_has_folder_of(const unmade *unmade, const char *file);
bool unmade_touches_place(const unmade *unmade, const char *place);

#endif
