#include "io/image/fingerprint.h"

#include "io/image/formats/png_writer.h"

#include <glib/gstdio.h>
#include <string.h>

#define KEYWORD "fragsynth stamp 1" /* with the version of this format */
#define TEXT_CAPACITY 64
#define ENDING_CAPACITY (TEXT_CAPACITY + 2 * PNG_CHUNK_OVERHEAD)
#define MD5_BYTES 16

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

bool file_has_fingerprint(const char *path, uint64_t fingerprint)
{
    g_autoptr(GByteArray) ending = g_byte_array_new();
    append_ending(ending, fingerprint);
    uint8_t found[ENDING_CAPACITY];
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_fopen(path, "rb") : NULL;
    if (!file)
        return false;
    bool has_it = fseek(file, -(long)ending->len, SEEK_END) == 0 &&
                  fread(found, ending->len, 1, file) == 1 &&
                  memcmp(found, ending->data, ending->len) == 0;
    (void)fclose(file);
    return has_it;
}
