#include "io/frames/mark.h"

#include "io/base/file.h"
#include "io/image/fingerprint.h"
#include "io/image/image.h"
#include "io/image/trailer.h"

#include <string.h>

#define MARKS_FOLDER ".fragsynth-marks"
#define MOST_MARKS 2 /* of one name: the latest file's, and that of the one before */
#define SIGNATURE_BYTES 8

static char *marks_path(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *text_name = g_strconcat(name, ".txt", NULL);
    return g_build_filename(folder, MARKS_FOLDER, text_name, NULL);
}

static GBytes *read_regular(const char *path, size_t limit)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? io_read_file(path, limit, NULL) : NULL;
}

static GBytes *read_marks(const char *path)
{
    g_autofree char *marks = marks_path(path);
    return read_regular(marks, (size_t)MOST_MARKS * TRAILER_BYTES);
}

static io_mark find_beside(const char *path, const uint8_t *bytes, size_t size,
                           uint64_t *fingerprint)
{
    g_autoptr(GBytes) marks = read_marks(path);
    size_t length = 0;
    const char *lines = marks ? g_bytes_get_data(marks, &length) : NULL;
    for (size_t at = 0; at + TRAILER_BYTES <= length; at += TRAILER_BYTES)
        if (trailer_check(lines + at, bytes, size, fingerprint) == IO_MARK_FITS)
            return IO_MARK_FITS;
    return length >= TRAILER_BYTES ? IO_MARK_DIFFERS : IO_MARK_NONE;
}

/* The whole file, if it is as one of the marks beside it says. */
static GBytes *read_if_marked(const char *path, uint64_t *fingerprint)
{
    g_autoptr(GBytes) file = read_regular(path, IO_MOST_FILE_BYTES);
    bool fits = file && find_beside(path, g_bytes_get_data(file, NULL), g_bytes_get_size(file),
                                    fingerprint) == IO_MARK_FITS;
    return fits ? g_steal_pointer(&file) : NULL;
}

bool mark_is_current(const char *path, const io_format *format, uint64_t fingerprint)
{
    if (format->has_fingerprint)
        return format->has_fingerprint(path, fingerprint);
    uint64_t found;
    g_autoptr(GBytes) file = read_if_marked(path, &found);
    return file && found == fingerprint;
}

/* A file that we cannot decode may still be a picture, of a kind that we do not read. */
static bool is_damaged(const uint8_t *bytes, size_t size, bool holds_mark)
{
    /* After a power cut, a file may have its length but not its data. */
    if (size < SIGNATURE_BYTES || (bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0))
        return true;
    g_auto(fsy_image) image = {0};
    g_autoptr(GError) cause = NULL;
    return !io_decode_image(bytes, size, &image, &cause) &&
           (holds_mark ||
            g_regex_match_simple(IO_CUT_OFF "|cut short", cause->message, G_REGEX_RAW, 0));
}

frame_origin mark_find_origin(const char *path, const io_format *format)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return FRAME_ABSENT;
    g_autoptr(GBytes) file = io_read_file(path, IO_MOST_FILE_BYTES, NULL);
    if (!file)
        return FRAME_FOREIGN;
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    uint64_t fingerprint;
    bool is_inside = format->add_fingerprint != NULL;
    io_mark mark = format == &io_png ? png_find_fingerprint(bytes, size, &fingerprint)
                   : is_inside       ? trailer_find(bytes, size, &fingerprint)
                                     : find_beside(path, bytes, size, &fingerprint);
    if (mark == IO_MARK_FITS)
        return FRAME_OURS;
    if (mark == IO_MARK_SPOILT || is_damaged(bytes, size, is_inside && mark == IO_MARK_DIFFERS))
        return FRAME_DAMAGED;
    return mark == IO_MARK_NONE && (!is_inside || format == &io_jpeg) ? FRAME_UNKNOWN
                                                                      : FRAME_FOREIGN;
}

/* The mark of the file that is being replaced is kept too, since a kill or a full disk may leave
 * that file in place. */
static bool write_beside(const char *path, GBytes *file, uint64_t fingerprint, GError **error)
{
    char lines[MOST_MARKS * TRAILER_BYTES + 1];
    trailer_write(lines, g_bytes_get_data(file, NULL), g_bytes_get_size(file), fingerprint);
    uint64_t old_fingerprint = 0;
    g_autoptr(GBytes) old = read_if_marked(path, &old_fingerprint);
    if (old)
        trailer_write(lines + TRAILER_BYTES, g_bytes_get_data(old, NULL), g_bytes_get_size(old),
                      old_fingerprint);
    g_autofree char *marks = marks_path(path), *folder = g_path_get_dirname(marks);
    return (g_file_test(folder, G_FILE_TEST_IS_DIR) || io_make_folder(folder, error)) &&
           io_write_file(marks, lines, (size_t)(old ? 2 : 1) * TRAILER_BYTES, error);
}

bool mark_write_frame(const char *path, const io_format *format, GBytes *file, uint64_t fingerprint,
                      bool is_private, GError **error)
{
    g_autoptr(GBytes) marked =
        format->add_fingerprint ? format->add_fingerprint(file, fingerprint) : file;
    return (format->add_fingerprint || write_beside(path, marked, fingerprint, error)) &&
           (is_private ? io_write_private_file : io_write_file)(
               path, g_bytes_get_data(marked, NULL), g_bytes_get_size(marked), error);
}
