#include "cli/jobs/file.h"

#include "io/base/system.h"

#include <errno.h>
#include <string.h>

#define UTF8_MARK "\xef\xbb\xbf"

typedef struct job_file {
    GDataInputStream *text;
    int line;
    bool ended;
} job_file;

static void read_lines_from(job_file *file, GInputStream *stream)
{
    g_clear_object(&file->text);
    file->text = g_data_input_stream_new(stream);
    g_data_input_stream_set_newline_type(file->text, G_DATA_STREAM_NEWLINE_TYPE_ANY);
}

/* Windows PowerShell writes UTF-16 with a byte order mark. Other text is taken byte for byte, as
 * file names are. */
static bool find_encoding(job_file *file, GCancellable *cancellable, GError **error)
{
    GBufferedInputStream *buffered = G_BUFFERED_INPUT_STREAM(file->text);
    if (g_buffered_input_stream_fill(buffered, -1, cancellable, error) < 0)
        return false;
    size_t size;
    const char *start = g_buffered_input_stream_peek_buffer(buffered, &size);
    bool wide = size >= 2 && (!memcmp(start, "\xff\xfe", 2) || !memcmp(start, "\xfe\xff", 2));
    if (!wide && memchr(start, 0, size))
        return io_fail(error, "not a text file; save it as UTF-8");
    if (!wide)
        return true;
    g_autoptr(GCharsetConverter) converter = g_charset_converter_new("UTF-8", "UTF-16", error);
    if (!converter)
        return false;
    g_autoptr(GInputStream) converted =
        g_converter_input_stream_new(G_INPUT_STREAM(file->text), G_CONVERTER(converter));
    read_lines_from(file, converted);
    return true;
}

static bool is_program_name(const char *word)
{
    g_autofree char *name = g_path_get_basename(word);
    return g_regex_match_simple("^(fragsynth|ebsynth)(\\.exe)?$", name, G_REGEX_RAW, 0);
}

/* Where a backslash parts folders, it quotes nothing. */
static void keep_backslashes(GString *line)
{
    char quote = 0;
    for (size_t i = 0; i < line->len; i++) {
        char letter = line->str[i];
        if (letter == quote || (!quote && (letter == '"' || letter == '\'')))
            quote = quote ? 0 : letter;
        else if (letter == '\\' && quote != '\'')
            g_string_insert_c(line, (gssize)i++, '\\');
    }
}

/* NULL without an error where the line holds no job. */
static char **split_line(const char *line, GError **error)
{
    /* Any line may have a mark, where files were joined. */
    line += g_str_has_prefix(line, UTF8_MARK) ? strlen(UTF8_MARK) : 0;
    line += strspn(line, " \t\r");
    if (*line == 0 || *line == '#')
        return NULL;
    if (!G_IS_DIR_SEPARATOR('\\') && g_str_has_suffix(line, "\\")) {
        (void)io_fail(error, "the line ends in a backslash; write each job on one line");
        return NULL;
    }
    /* GLib sees a comment only after a space, and only if something follows the #. */
    g_autoptr(GString) text = g_string_append_c(g_string_new(line), '\n');
    g_string_replace(text, "\t#", " #", 0);
    if (G_IS_DIR_SEPARATOR('\\'))
        keep_backslashes(text);
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(text->str, NULL, &words, NULL)) {
        (void)io_fail(error, "a quote is not closed");
        return NULL;
    }
    return g_strdupv(words + is_program_name(words[0]));
}

static char *read_line(job_file *file, GCancellable *cancellable, GError **error)
{
    if (++file->line == 1 && !find_encoding(file, cancellable, error))
        return NULL;
    size_t length;
    g_autofree char *line = g_data_input_stream_read_line(file->text, &length, cancellable, error);
    if (line && strlen(line) != length) {
        (void)io_fail(error, "not a text file; save it as UTF-8");
        return NULL;
    }
    if (line && g_str_has_suffix(line, "\r"))
        line[length - 1] = 0; /* GLib leaves a CR that ends the file */
    return g_steal_pointer(&line);
}

static char **next_words(void *state, int *number, GCancellable *cancellable, GError **error)
{
    job_file *file = state;
    char **words = NULL;
    while (!words && !*error && !file->ended) {
        g_autofree char *line = read_line(file, cancellable, error);
        file->ended = !line;
        words = line ? split_line(line, error) : NULL;
    }
    if (g_cancellable_is_cancelled(cancellable))
        g_clear_error(error);
    *number = file->line;
    return words;
}

bool job_file_open(job_source *source, const char *path, GError **error)
{
    bool is_stdin = strcmp(path, "-") == 0;
    if (!is_stdin && g_file_test(path, G_FILE_TEST_IS_DIR))
        return io_fail(error, "%s: cannot read: %s", path, g_strerror(EISDIR));
    g_autoptr(GInputStream) stream = system_open_stream(is_stdin ? NULL : path);
    if (!stream)
        return io_fail(error, "%s: cannot read: %s", path, g_strerror(errno));
    job_file *file = g_new0(job_file, 1);
    read_lines_from(file, stream);
    *source = (job_source){is_stdin ? "standard input" : path, next_words, file};
    return true;
}

void job_file_close(job_source *source)
{
    job_file *file = source->state;
    g_object_unref(file->text);
    g_free(file);
}
