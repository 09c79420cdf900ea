#include "io/image/fingerprint.h"

#include "io/base/file.h"
#include "io/base/path.h"
#include "io/image/formats/png_writer.h"

#include <glib/gstdio.h>
#include <libdeflate.h>
#include <string.h>

#define KEYWORD "fragsynth stamp 1" /* with the version of this format */
#define TEXT_CAPACITY 64
#define ENDING_CAPACITY (TEXT_CAPACITY + 2 * PNG_CHUNK_OVERHEAD)
#define MD5_BYTES 16
#define SIGNATURE "\x89PNG\r\n\x1a\n"
#define SIGNATURE_BYTES 8
#define NUMBER_BYTES 4
#define MOST_PNG_BYTES ((size_t)FSY_MAX_PIXELS * 9)

uint64_t fingerprint_bytes(uint64_t fingerprint, const void *bytes, size_t size)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(sum, (const guchar *)&fingerprint, sizeof fingerprint);
    g_checksum_update(sum, bytes, (gssize)size);
    uint8_t digest[MD5_BYTES];
    gsize length = sizeof digest;
    g_checksum_get_digest(sum, digest, &length);
    memcpy(&fingerprint, digest, sizeof fingerprint);
    return fingerprint;
}

uint64_t fingerprint_number(uint64_t fingerprint, uint64_t number)
{
    return fingerprint_bytes(fingerprint, &number, sizeof number);
}

uint64_t fingerprint_image(const fsy_image *image)
{
    int shape[] = {image->width, image->height, image->channels, (int)image->depth};
    return fingerprint_bytes(fingerprint_bytes(0, shape, sizeof shape), image->pixels,
                             fsy_image_bytes(image));
}

uint64_t fingerprint_version(const char *path)
{
    g_autofree char *identity = path_identity(path);
    return fingerprint_bytes(0, identity, strlen(identity)) | 1;
}

static void append_ending(GByteArray *png, uint64_t fingerprint)
{
    char text[TEXT_CAPACITY];
    uint8_t ending[ENDING_CAPACITY];
    int size = g_snprintf(text, sizeof text, KEYWORD "%c%016" G_GINT64_MODIFIER "x", 0,
                          (guint64)fingerprint);
    uint8_t *end = png_writer_put_chunk(ending, "tEXt", text, (size_t)size);
    end = png_writer_put_chunk(end, "IEND", "", 0);
    g_byte_array_append(png, ending, (guint)(end - ending));
}

GBytes *fingerprint_png(GBytes *png, uint64_t fingerprint)
{
    GByteArray *marked = g_bytes_unref_to_array(png);
    g_byte_array_set_size(marked, marked->len - PNG_CHUNK_OVERHEAD); /* drops IEND */
    append_ending(marked, fingerprint);
    return g_byte_array_free_to_bytes(marked);
}

static bool file_ends_with(const char *path, const GByteArray *ending)
{
    uint8_t found[ENDING_CAPACITY];
    FILE *file = g_fopen(path, "rb");
    if (!file)
        return false;
    bool has_it = fseek(file, -(long)ending->len, SEEK_END) == 0 &&
                  fread(found, ending->len, 1, file) == 1 &&
                  memcmp(found, ending->data, ending->len) == 0;
    (void)fclose(file);
    return has_it;
}

static uint32_t read_number(const uint8_t *bytes)
{
    uint32_t number;
    memcpy(&number, bytes, sizeof number);
    return GUINT32_FROM_BE(number);
}

static bool chunks_are_whole(const uint8_t *png, size_t size)
{
    size_t at = SIGNATURE_BYTES;
    while (size - at >= PNG_CHUNK_OVERHEAD) {
        size_t length = read_number(png + at);
        const uint8_t *type = png + at + NUMBER_BYTES;
        if (length > size - at - PNG_CHUNK_OVERHEAD ||
            libdeflate_crc32(0, type, NUMBER_BYTES + length) !=
                read_number(type + NUMBER_BYTES + length))
            return false;
        at += PNG_CHUNK_OVERHEAD + length;
    }
    return at == size;
}

bool file_has_fingerprint(const char *path, uint64_t fingerprint)
{
    g_autoptr(GByteArray) ending = g_byte_array_new();
    append_ending(ending, fingerprint);
    /* The end alone tells most stale files, which then need not be read. */
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !file_ends_with(path, ending))
        return false;
    g_autoptr(GBytes) file = io_read_file(path, MOST_PNG_BYTES, NULL);
    size_t size = 0;
    const uint8_t *png = file ? g_bytes_get_data(file, &size) : NULL;
    return size > SIGNATURE_BYTES && memcmp(png, SIGNATURE, SIGNATURE_BYTES) == 0 &&
           chunks_are_whole(png, size);
}
