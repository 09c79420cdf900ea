#include "io/movie/ffmpeg.h"

#include "io/base/system.h"
#include "io/movie/text.h"

#define MOST_LOG_BYTES (256 << 10)
#define FAULT_LINE                                                                                 \
    "\\[(?:(?:panic|fatal|error)\\]|warning\\](?=.*(?i:corrupt|truncat|partial file))) *(.*\\S)"
#define MEMORY_FAULT "(?i)allocate memory|malloc|failed to map segment|thread\\w* ?\\w* failed"

struct ffmpeg {
    GStrvBuilder *words;
    GSubprocess *process;
    GThread *listener; /* drains stderr, so that a talkative child never blocks */
    char *complaint;
    GString *log;
};

ffmpeg *ffmpeg_new(void)
{
    ffmpeg *self = g_new0(ffmpeg, 1);
    self->words = g_strv_builder_new();
    const char *program = g_getenv("FRAGSYNTH_FFMPEG");
    g_strv_builder_add(self->words, program && *program ? program : "ffmpeg");
    self->log = g_string_new(NULL);
    ffmpeg_add(self, "-nostdin -hide_banner -nostats -loglevel repeat+level+warning");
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

/* The first fault is most often the cause, and the last one the outcome. */
static void *listen_to(void *user)
{
    ffmpeg *self = user;
    g_autoptr(GDataInputStream) lines =
        g_data_input_stream_new(g_subprocess_get_stderr_pipe(self->process));
    g_autofree char *first = NULL, *last = NULL;
    for (char *line; (line = g_data_input_stream_read_line(lines, NULL, NULL, NULL));
         g_free(line)) {
        if (self->log->len < MOST_LOG_BYTES)
            g_string_append_printf(self->log, "%s\n", g_strchomp(line));
        char *fault = text_find(line, FAULT_LINE), **place = first ? &last : &first;
        if (fault) {
            g_free(*place);
            *place = fault;
        }
    }
    return g_strjoin("; ", first ? first : "", g_strcmp0(first, last) != 0 ? last : NULL, NULL);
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
    /* On Windows, GLib's helper can end without a word. A reader writes no file, so it is safe to
     * start twice. */
    for (int tries = pipe == FFMPEG_READ_FROM ? 2 : 1; tries > 0 && !ffmpeg->process; tries--) {
        g_clear_error(&cause);
        ffmpeg->process = g_subprocess_newv((const char *const *)words,
                                            flags | G_SUBPROCESS_FLAGS_STDERR_PIPE, &cause);
    }
    if (!ffmpeg->process)
        return io_fail(error,
                       "movies need the ffmpeg program: install it, or name it in "
                       "FRAGSYNTH_FFMPEG, or use folders of frames. %s",
                       cause->message);
    if (pipe == FFMPEG_READ_FROM)
        system_widen_pipe(g_subprocess_get_stdout_pipe(ffmpeg->process));
    else
        system_widen_pipe(g_subprocess_get_stdin_pipe(ffmpeg->process));
    ffmpeg->listener = g_thread_new("ffmpeg", listen_to, ffmpeg);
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
    if (!succeeded && !*ffmpeg->complaint) { /* as from a script, or a library that is missing */
        char *last_line = text_find(ffmpeg->log->str, "^([^[\n].*)\n\\z");
        g_free(ffmpeg->complaint);
        ffmpeg->complaint = last_line ? last_line : g_strdup(cause->message);
    }
    if (!succeeded && text_has(ffmpeg->log->str, MEMORY_FAULT)) {
        g_autofree char *bare = ffmpeg->complaint;
        ffmpeg->complaint = g_strconcat(bare, IO_MEMORY_ADVICE, NULL);
    }
    return succeeded || io_fail(error, "ffmpeg failed: %s", ffmpeg->complaint);
}

const char *ffmpeg_complaint(const ffmpeg *ffmpeg)
{
    return ffmpeg->complaint;
}

const char *ffmpeg_log(const ffmpeg *ffmpeg)
{
    return ffmpeg->log->str;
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
    g_string_free(ffmpeg->log, TRUE);
    g_free(ffmpeg);
}
