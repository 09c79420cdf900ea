/* A batch file, read a line at a time so that another program may feed it. */
#ifndef CLI_BATCH_FILE_H
#define CLI_BATCH_FILE_H

#include "cli/batch/stream.h"

/* "-" is standard input. */
bool job_file_open(job_source *source, const char *path, GError **error);
void job_file_close(job_source *source);

#endif
