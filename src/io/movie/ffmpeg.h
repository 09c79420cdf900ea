/* The ffmpeg program as a child process with a pipe. No shell sees its arguments. */
#ifndef IO_MOVIE_FFMPEG_H
#define IO_MOVIE_FFMPEG_H

#include "io/base/error.h"

typedef struct ffmpeg ffmpeg;

typedef enum ffmpeg_pipe { FFMPEG_READ_FROM, FFMPEG_WRITE_TO } ffmpeg_pipe;

/* A command that is not yet running. */
ffmpeg *ffmpeg_new(void);

/* The same for ffprobe. It is looked for beside ffmpeg, and then on the PATH. */
ffmpeg *ffprobe_new(void);

/* Ends the process if it still runs. */
void ffmpeg_free(ffmpeg *ffmpeg);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ffmpeg, ffmpeg_free)

/* Adds arguments that are split at spaces, so they must hold no text of the user's. */
void ffmpeg_add(ffmpeg *ffmpeg, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* These add a path, which stays a local file whatever it looks like. */
void ffmpeg_add_input(ffmpeg *ffmpeg, const char *path);
void ffmpeg_add_output(ffmpeg *ffmpeg, const char *path);

bool ffmpeg_start(ffmpeg *ffmpeg, ffmpeg_pipe pipe, GError **error);

/* The number of bytes read, which is under `size` only at the end. */
size_t ffmpeg_read(ffmpeg *ffmpeg, void *bytes, size_t size);
GString *ffmpeg_read_all(ffmpeg *ffmpeg);

/* False once the process has gone. ffmpeg_finish() then says why. */
bool ffmpeg_write(ffmpeg *ffmpeg, const void *bytes, size_t size);

/* Closes the pipe and waits. After a failure the error holds what the program said. */
bool ffmpeg_finish(ffmpeg *ffmpeg, GError **error);

/* Once it has finished: the first and last faults that it reported, or an empty string. */
const char *ffmpeg_complaint(const ffmpeg *ffmpeg);

/* Once it has finished: whether it printed these words. */
bool ffmpeg_said(const ffmpeg *ffmpeg, const char *words);

#endif
