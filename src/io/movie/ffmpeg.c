#include "io/movie/ffmpeg.h"

#include "io/base/system.h"

#include <string.h>

#define MOST_LOG_BYTES (256 << 10)
#define BLOCK_BYTES 65536
#define LOG_OPTIONS "-hide_banner -loglevel repeat+level+warning"

struct ffmpeg {
    const char *name;
    GStrvBuilder *words;
    GSubprocess *process;
    GThread *listener; /* drains stderr, so that a talkative child never blocks */
    char *complaint;
    GString *log;
};

static ffmpeg *new_command(const char *name, const char *program)
{
    ffmpeg *self = g_new(ffmpeg, 1);
    *self = (ffmpeg){name, g_strv_builder_new(), .log = g_string_new(NULL)};
    g_strv_builder_add(self->words, program);
    return self;
}

static char *find_ffmpeg(void)
{
    const char *program = g_getenv("FRAGSYNTH_FFMPEG");
    return system_find_program(program && *program ? program : "ffmpeg");
}

ffmpeg *ffmpeg_new(void)
{
    g_autofree char *program = find_ffmpeg();
    ffmpeg *self = new_command("ffmpeg", program);
    ffmpeg_add(self, "-nostdin -nostats " LOG_OPTIONS);
    return self;
}

/* Keeps the rest of ffmpeg's name, so ffmpeg7 leads to ffprobe7. NULL if there is no such
 * program. */
static char *find_ffprobe_beside(const char *program)
{
    g_autofree char *folder = g_path_get_dirname(program), *own = g_path_get_basename(program);
    g_autoptr(GString) name = g_string_new(own);
    if (!g_string_replace(name, "ffmpeg", "ffprobe", 1))
        g_string_assign(name, "ffprobe");
    g_autofree char *stem = g_build_filename(folder, name->str, NULL);
    g_autofree char *path = system_find_program(stem);
    return g_file_test(path, G_FILE_TEST_IS_EXECUTABLE) ? g_steal_pointer(&path) : NULL;
}

ffmpeg *ffprobe_new(void)
{
    g_autofree char *named = find_ffmpeg(), *found = g_find_program_in_path(named);
    g_autofree char *program = found ? find_ffprobe_beside(found) : NULL;
    if (!program)
        program = system_find_program("ffprobe");
    ffmpeg *self = new_command("ffprobe", program);
    ffmpeg_add(self, LOG_OPTIONS);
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

/* Ignores the case of `text`. `words` are in lower case, and NULL ends them. */
static bool has_any(const char *text, const char *const *words)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);
    while (*words && !strstr(lower, *words))
        words++;
    return *words != NULL;
}

/* What follows the level in a line of the log, if that reports a fault; or NULL. */
static char *fault_in(const char *line)
{
    static const char *const levels[] = {"[panic] ", "[fatal] ", "[error] ", "[warning] "};
    static const char *const damage[] = {"corrupt", "truncat", "partial file", NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++) {
        const char *at = strstr(line, levels[i]);
        if (at && (i + 1 < G_N_ELEMENTS(levels) || has_any(at, damage)))
            return g_strchug(g_strdup(at + strlen(levels[i])));
    }
    return NULL;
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
        g_strchomp(line);
        if (self->log->len < MOST_LOG_BYTES)
            g_string_append_printf(self->log, "%s\n", line);
        char *fault = fault_in(line), **place = first ? &last : &first;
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
    if (!ffmpeg->process && g_str_equal(ffmpeg->name, "ffprobe"))
        return io_fail(error,
                       "reading a movie needs the ffprobe program, which comes with ffmpeg: put it "
                       "beside ffmpeg or on the PATH, or use folders of frames. %s",
                       cause->message);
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

GString *ffmpeg_read_all(ffmpeg *ffmpeg)
{
    GString *text = g_string_new(NULL);
    g_autofree char *block = g_malloc(BLOCK_BYTES);
    for (size_t count; (count = ffmpeg_read(ffmpeg, block, BLOCK_BYTES)) > 0;)
        g_string_append_len(text, block, (gssize)count);
    return text;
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
        const char *end = strrchr(g_strchomp(ffmpeg->log->str), '\n');
        const char *last_line = end ? end + 1 : ffmpeg->log->str;
        g_free(ffmpeg->complaint);
        ffmpeg->complaint = g_strdup(*last_line && *last_line != '[' ? last_line : cause->message);
    }
    static const char *const want_of_memory[] = {"allocate memory",
                                                 "malloc",
                                                 "failed to map segment",
                                                 "thread_create failed",
                                                 "thread_create() failed",
                                                 "thread failed",
                                                 NULL};
    if (!succeeded && has_any(ffmpeg->log->str, want_of_memory)) {
        g_autofree char *bare = ffmpeg->complaint;
        ffmpeg->complaint = g_strconcat(bare, IO_MEMORY_ADVICE, NULL);
    }
    return succeeded || io_fail(error, "%s failed: %s", ffmpeg->name, ffmpeg->complaint);
}

const char *ffmpeg_complaint(const ffmpeg *ffmpeg)
{
    return ffmpeg->complaint;
}

bool ffmpeg_said(const ffmpeg *ffmpeg, const char *words)
{
    return strstr(ffmpeg->log->str, words) != NULL;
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
