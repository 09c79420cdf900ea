#include "io/image/fingerprint.h"

#include "io/base/file.h"
#include "io/base/path.h"
#include "io/image/formats/png_writer.h"

#include <glib/gstdio.h>
#include <libdeflate.h>
#include <string.h>

/* With the version of this format. Some editors copy the text, so it now ends in a checksum. */
#define KEYWORD "fragsynth stamp 2"
#define FIRST_KEYWORD "fragsynth stamp 1"
#define TEXT_CAPACITY 64
#define ENDING_BYTES (TEXT_CAPACITY + 2 * PNG_CHUNK_OVERHEAD)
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

static uint32_t read_number(const uint8_t *bytes)
{
    return io_read_number(bytes, NUMBER_BYTES, G_BIG_ENDIAN);
}

static size_t chunk_size(const uint8_t *chunk)
{
    return PNG_CHUNK_OVERHEAD + (size_t)read_number(chunk);
}

static bool chunk_is(const uint8_t *chunk, const char *type)
{
    return memcmp(chunk + NUMBER_BYTES, type, NUMBER_BYTES) == 0;
}

/* The text for a file whose chunks before it end at `end`. Their own checksums stand for them. */
static size_t write_stamp(char text[TEXT_CAPACITY], const uint8_t *png, const uint8_t *end,
                          uint64_t fingerprint)
{
    uint32_t sum = 0;
    for (const uint8_t *chunk = png + SIGNATURE_BYTES; chunk < end; chunk += chunk_size(chunk))
        sum = libdeflate_crc32(sum, chunk + chunk_size(chunk) - NUMBER_BYTES, NUMBER_BYTES);
    return (size_t)g_snprintf(text, TEXT_CAPACITY, KEYWORD "%c%016" G_GINT64_MODIFIER "x %08x", 0,
                              (guint64)fingerprint, (unsigned)sum);
}

GBytes *fingerprint_png(GBytes *png, uint64_t fingerprint)
{
    GByteArray *marked = g_bytes_unref_to_array(png);
    g_byte_array_set_size(marked, marked->len - PNG_CHUNK_OVERHEAD); /* drops IEND */
    char text[TEXT_CAPACITY];
    size_t size = write_stamp(text, marked->data, marked->data + marked->len, fingerprint);
    uint8_t ending[ENDING_BYTES];
    uint8_t *end = png_writer_put_chunk(ending, "tEXt", text, size);
    end = png_writer_put_chunk(end, "IEND", "", 0);
    g_byte_array_append(marked, ending, (guint)(end - ending));
    return g_byte_array_free_to_bytes(marked);
}

static bool chunk_is_whole(const uint8_t *chunk, size_t room)
{
    if (room < PNG_CHUNK_OVERHEAD || read_number(chunk) > room - PNG_CHUNK_OVERHEAD)
        return false;
    const uint8_t *type = chunk + NUMBER_BYTES, *sum = chunk + chunk_size(chunk) - NUMBER_BYTES;
    return libdeflate_crc32(0, type, (size_t)(sum - type)) == read_number(sum);
}

static io_mark read_stamp(const uint8_t *png, const uint8_t *chunk, uint64_t *fingerprint)
{
    char found[TEXT_CAPACITY] = {0}, expected[TEXT_CAPACITY];
    size_t size = read_number(chunk);
    if (!chunk_is(chunk, "tEXt") || size >= TEXT_CAPACITY)
        return IO_MARK_NONE;
    memcpy(found, chunk + 2 * (size_t)NUMBER_BYTES, size);
    *fingerprint = g_ascii_strtoull(found + sizeof KEYWORD, NULL, 16);
    if (g_str_equal(found, FIRST_KEYWORD))
        return IO_MARK_FITS;
    if (!g_str_equal(found, KEYWORD))
        return IO_MARK_NONE;
    bool fits = write_stamp(expected, png, chunk, *fingerprint) == size &&
                memcmp(found, expected, size) == 0;
    return fits ? IO_MARK_FITS : IO_MARK_DIFFERS;
}

static bool ending_holds(const uint8_t *bytes, size_t size, const char *text)
{
    for (size_t at = size - MIN(size, ENDING_BYTES); at + strlen(text) <= size; at++)
        if (memcmp(bytes + at, text, strlen(text)) == 0)
            return true;
    return false;
}

/* Ours lies alone between the picture and the end. */
io_mark png_find_fingerprint(const uint8_t *png, size_t size, uint64_t *fingerprint)
{
    if (size < SIGNATURE_BYTES)
        return IO_MARK_NONE;
    const uint8_t *chunk = png + SIGNATURE_BYTES, *end = png + size, *last = NULL, *before = NULL;
    bool is_png = memcmp(png, SIGNATURE, SIGNATURE_BYTES) == 0, has_reached_picture = false;
    for (; is_png; before = last, last = chunk, chunk += chunk_size(chunk)) {
        has_reached_picture |= end - chunk >= PNG_CHUNK_OVERHEAD && chunk_is(chunk, "IDAT");
        if (!chunk_is_whole(chunk, (size_t)(end - chunk)))
            break;
        if (chunk_is(chunk, "IEND"))
            return before && chunk_is(before, "IDAT") && chunk + chunk_size(chunk) == end
                       ? read_stamp(png, last, fingerprint)
                       : IO_MARK_NONE;
    }
    /* Readers overlook a faulty tag before the picture, so some programs may write one. */
    bool is_stamped = ending_holds(png, size, KEYWORD) || ending_holds(png, size, FIRST_KEYWORD);
    if (has_reached_picture || is_stamped)
        return IO_MARK_SPOILT;
    return is_png || ending_holds(png, size, "IEND") ? IO_MARK_DIFFERS : IO_MARK_NONE;
}

static bool file_ending_holds(const char *path, uint64_t fingerprint)
{
    FILE *file = g_fopen(path, "rb");
    if (!file)
        return false;
    uint8_t ending[ENDING_BYTES];
    bool is_read = fseek(file, -(long)sizeof ending, SEEK_END) == 0 &&
                   fread(ending, sizeof ending, 1, file) == 1;
    (void)fclose(file);
    g_autofree char *digits = g_strdup_printf("%016" G_GINT64_MODIFIER "x", (guint64)fingerprint);
    return is_read && ending_holds(ending, sizeof ending, digits);
}

bool file_has_fingerprint(const char *path, uint64_t fingerprint)
{
    /* The end alone tells most stale files, which then need not be read. */
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !file_ending_holds(path, fingerprint))
        return false;
    g_autoptr(GBytes) file = io_read_file(path, MOST_PNG_BYTES, NULL);
    uint64_t found;
    return file &&
           png_find_fingerprint(g_bytes_get_data(file, NULL), g_bytes_get_size(file), &found) ==
               IO_MARK_FITS &&
           found == fingerprint;
}
