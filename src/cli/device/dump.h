/* -dump: a file for each view, and a contact sheet of them. */
#ifndef CLI_DEVICE_DUMP_H
#define CLI_DEVICE_DUMP_H

#include "cli/common/overwrite.h"
#include "fragsynth/inspect.h"

typedef struct dump dump;

/* Refuses if a file of the dump could replace an input. `folder` may be NULL. */
bool dump_check_folder(const char *folder, const overwrite_rule *rule, GError **error);

dump *dump_start(const char *folder, GError **error);

/* A failure ends the dump but not the job, and waits for dump_finish(). */
void dump_view(dump *self, const fsy_view *view);

/* Writes the sheet, and frees the dump. */
bool dump_finish(dump *self, GError **error);

#endif
