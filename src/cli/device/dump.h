/* -dump: a file for each view, and a contact sheet of them. */
#ifndef CLI_DEVICE_DUMP_H
#define CLI_DEVICE_DUMP_H

#include "fragsynth/inspect.h"
#include "io/base/error.h"

typedef struct dump dump;

dump *dump_start(const char *folder, GError **error);

/* A failure ends the dump but not the job, and waits for dump_finish(). */
void dump_view(dump *self, const fsy_view *view);

/* Writes the sheet, and frees the dump. */
bool dump_finish(dump *self, GError **error);

#endif
