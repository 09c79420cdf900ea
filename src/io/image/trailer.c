#include "io/image/trailer.h"

#include "io/base/file.h"
#include "io/image/format.h"

#include <libdeflate.h>
#include <string.h>

#define KEYWORD "fragsynth trail 1" /* with the version of this format */
#define JPEG_END "\xff\xd9"
#define MARKER_BYTES 2

void trailer_write(char line[TRAILER_BYTES + 1], const void *body, size_t size,
                   uint64_t fingerprint)
{
    g_snprintf(line, TRAILER_BYTES + 1, KEYWORD " %016" G_GINT64_MODIFIER "x %08x\n",
               (guint64)fingerprint, (unsigned)libdeflate_crc32(0, body, size));
}

GBytes *trailer_add(GBytes *file, uint64_t fingerprint)
{
    size_t size;
    char *bytes = g_bytes_unref_to_data(file, &size);
    bytes = g_realloc(bytes, size + TRAILER_BYTES + 1);
    trailer_write(bytes + size, bytes, size, fingerprint);
    return g_bytes_new_take(bytes, size + TRAILER_BYTES);
}

GBytes *trailer_add_to_jpeg(GBytes *file, uint64_t fingerprint)
{
    static const uint8_t comment[] = {0xff, 0xfe, 0, 2 + TRAILER_BYTES}; /* with its length */
    GByteArray *bytes = g_bytes_unref_to_array(file);
    g_byte_array_set_size(bytes, bytes->len - MARKER_BYTES);
    g_byte_array_append(bytes, comment, sizeof comment);
    bytes = g_bytes_unref_to_array(trailer_add(g_byte_array_free_to_bytes(bytes), fingerprint));
    return g_byte_array_free_to_bytes(
        g_byte_array_append(bytes, (const uint8_t *)JPEG_END, MARKER_BYTES));
}

size_t trailer_start(const uint8_t *bytes, size_t size)
{
    size_t start = size - TRAILER_BYTES;
    return size >= TRAILER_BYTES && memcmp(bytes + start, KEYWORD, strlen(KEYWORD)) == 0 ? start
                                                                                         : size;
}

io_mark trailer_check(const char line[TRAILER_BYTES], const void *body, size_t size,
                      uint64_t *fingerprint)
{
    char found[TRAILER_BYTES + 1] = {0}, expected[TRAILER_BYTES + 1];
    memcpy(found, line, TRAILER_BYTES);
    *fingerprint = g_ascii_strtoull(found + sizeof KEYWORD, NULL, 16);
    trailer_write(expected, body, size, *fingerprint);
    return memcmp(found, expected, TRAILER_BYTES) == 0 ? IO_MARK_FITS : IO_MARK_DIFFERS;
}

io_mark trailer_find(const uint8_t *bytes, size_t size, uint64_t *fingerprint)
{
    if (size >= MARKER_BYTES && memcmp(bytes + size - MARKER_BYTES, JPEG_END, MARKER_BYTES) == 0)
        size -= MARKER_BYTES;
    size_t start = trailer_start(bytes, size);
    return start == size ? IO_MARK_NONE
                         : trailer_check((const char *)bytes + start, bytes, start, fingerprint);
}

bool trailer_matches(const char *path, uint64_t fingerprint)
{
    g_autoptr(GBytes) file = g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                 ? io_read_file(path, IO_MOST_FILE_BYTES, NULL)
                                 : NULL;
    uint64_t found;
    return file &&
           trailer_find(g_bytes_get_data(file, NULL), g_bytes_get_size(file), &found) ==
               IO_MARK_FITS &&
           found == fingerprint;
}
