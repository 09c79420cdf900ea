/* A batch file, read a line at a time so that another program may feed it. */
#ifndef CLI_JOBS_FILE_H
#define CLI_JOBS_FILE_H

#include "cli/jobs/stream.h"

/* "-" is standard input. */
bool job_file_open(job_source *source, const char *path, GError **error);
void job_file_close(job_source *source);

#endif
