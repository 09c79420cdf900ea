#include "io/movie/ffmpeg.h"

#include "io/base/system.h"

struct ffmpeg {
    GStrvBuilder *words;
    GSubprocess *process;
    GThread *listener; /* drains stderr, so that a talkative child never blocks */
    char *complaint;
};

ffmpeg *ffmpeg_new(void)
{
    ffmpeg *self = g_new0(ffmpeg, 1);
    self->words = g_strv_builder_new();
    const char *program = g_getenv("FRAGSYNTH_FFMPEG");
    g_strv_builder_add(self->words, program && *program ? program : "ffmpeg");
    ffmpeg_add(self, "-nostdin -loglevel repeat+error");
    return self;
}

void ffmpeg_add(ffmpeg *ffmpeg, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *line = g_strdup_vprintf(format, values);
    va_end(values);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_strv_builder_addv(ffmpeg->words, (const char **)words);
}

static void add_file(ffmpeg *ffmpeg, const char *path)
{
    g_autofree char *address = g_strconcat("file:", path, NULL);
    g_strv_builder_add(ffmpeg->words, address);
}

void ffmpeg_add_input(ffmpeg *ffmpeg, const char *path)
{
    /* A playlist under a movie's name could otherwise send ffmpeg to the network. */
    ffmpeg_add(ffmpeg, "-protocol_whitelist file -i");
    add_file(ffmpeg, path);
}

void ffmpeg_add_output(ffmpeg *ffmpeg, const char *path)
{
    ffmpeg_add(ffmpeg, "-y");
    add_file(ffmpeg, path);
}

/* The first line is most often the cause, and the last one the outcome. */
static void *listen_to(void *stream)
{
    g_autoptr(GDataInputStream) lines = g_data_input_stream_new(stream);
    g_autofree char *first = g_data_input_stream_read_line(lines, NULL, NULL, NULL), *last = NULL;
    for (char *line; (line = g_data_input_stream_read_line(lines, NULL, NULL, NULL));) {
        g_free(last);
        last = line;
    }
    return g_strjoin("; ", first ? g_strstrip(first) : "", last ? g_strstrip(last) : NULL, NULL);
}

bool ffmpeg_start(ffmpeg *ffmpeg, ffmpeg_pipe pipe, GError **error)
{
    g_auto(GStrv) words = g_strv_builder_end(ffmpeg->words);
    g_autofree char *name = words[0];
    words[0] = system_find_program(name);
    GSubprocessFlags flags = pipe == FFMPEG_READ_FROM ? G_SUBPROCESS_FLAGS_STDOUT_PIPE
                                                      : G_SUBPROCESS_FLAGS_STDIN_PIPE |
                                                            G_SUBPROCESS_FLAGS_STDOUT_SILENCE;
    g_autoptr(GError) cause = NULL;
    ffmpeg->process = g_subprocess_newv((const char *const *)words,
                                        flags | G_SUBPROCESS_FLAGS_STDERR_PIPE, &cause);
    if (!ffmpeg->process)
        return io_fail(error,
                       "movies need the ffmpeg program: install it, or name it in "
                       "FRAGSYNTH_FFMPEG, or use folders of frames. %s",
                       cause->message);
    if (pipe == FFMPEG_READ_FROM)
        system_widen_pipe(g_subprocess_get_stdout_pipe(ffmpeg->process));
    else
        system_widen_pipe(g_subprocess_get_stdin_pipe(ffmpeg->process));
    ffmpeg->listener =
        g_thread_new("ffmpeg", listen_to, g_subprocess_get_stderr_pipe(ffmpeg->process));
    return true;
}

size_t ffmpeg_read(ffmpeg *ffmpeg, void *bytes, size_t size)
{
    gsize count = 0;
    g_input_stream_read_all(g_subprocess_get_stdout_pipe(ffmpeg->process), bytes, size, &count,
                            NULL, NULL);
    return count;
}

bool ffmpeg_write(ffmpeg *ffmpeg, const void *bytes, size_t size)
{
    return g_output_stream_write_all(g_subprocess_get_stdin_pipe(ffmpeg->process), bytes, size,
                                     NULL, NULL, NULL);
}

bool ffmpeg_finish(ffmpeg *ffmpeg, GError **error)
{
    GOutputStream *to_child = g_subprocess_get_stdin_pipe(ffmpeg->process);
    if (to_child)
        g_output_stream_close(to_child, NULL, NULL);
    else
        g_input_stream_close(g_subprocess_get_stdout_pipe(ffmpeg->process), NULL, NULL);
    g_autoptr(GError) cause = NULL;
    bool succeeded = g_subprocess_wait_check(ffmpeg->process, NULL, &cause);
    ffmpeg->complaint = g_thread_join(g_steal_pointer(&ffmpeg->listener));
    return succeeded || io_fail(error, "ffmpeg failed: %s",
                                *ffmpeg->complaint ? ffmpeg->complaint : cause->message);
}

const char *ffmpeg_complaint(const ffmpeg *ffmpeg)
{
    return ffmpeg->complaint;
}

void ffmpeg_free(ffmpeg *ffmpeg)
{
    if (!ffmpeg)
        return;
    if (ffmpeg->listener) {
        g_subprocess_force_exit(ffmpeg->process);
        ffmpeg_finish(ffmpeg, NULL);
    }
    g_clear_object(&ffmpeg->process);
    g_strv_builder_unref(ffmpeg->words);
    g_free(ffmpeg->complaint);
    g_free(ffmpeg);
}
