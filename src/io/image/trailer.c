#include "io/image/trailer.h"

#include "io/base/file.h"
#include "io/image/format.h"

#include <libdeflate.h>
#include <string.h>

#define KEYWORD "fragsynth trail 1" /* with the version of this format */

static void write_trailer(char text[TRAILER_BYTES + 1], const void *body, size_t size,
                          uint64_t fingerprint)
{
    g_snprintf(text, TRAILER_BYTES + 1, KEYWORD " %016" G_GINT64_MODIFIER "x %08x\n",
               (guint64)fingerprint, (unsigned)libdeflate_crc32(0, body, size));
}

GBytes *trailer_add(GBytes *file, uint64_t fingerprint)
{
    size_t size;
    char *bytes = g_bytes_unref_to_data(file, &size);
    bytes = g_realloc(bytes, size + TRAILER_BYTES + 1);
    write_trailer(bytes + size, bytes, size, fingerprint);
    return g_bytes_new_take(bytes, size + TRAILER_BYTES);
}

size_t trailer_start(const uint8_t *bytes, size_t size)
{
    size_t start = size - TRAILER_BYTES;
    return size >= TRAILER_BYTES && memcmp(bytes + start, KEYWORD, strlen(KEYWORD)) == 0 ? start
                                                                                         : size;
}

bool trailer_matches(const char *path, uint64_t fingerprint)
{
    g_autoptr(GBytes) file = g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                 ? io_read_file(path, IO_MOST_FILE_BYTES, NULL)
                                 : NULL;
    if (!file || g_bytes_get_size(file) < TRAILER_BYTES)
        return false;
    const char *bytes = g_bytes_get_data(file, NULL);
    size_t size = g_bytes_get_size(file) - TRAILER_BYTES;
    char expected[TRAILER_BYTES + 1];
    write_trailer(expected, bytes, size, fingerprint);
    return memcmp(bytes + size, expected, TRAILER_BYTES) == 0;
}
