#include "io/image/formats/raw_profile.h"

#include "io/image/exif_tags.h"
#include "io/image/formats/photoshop.h"
#include "io/image/icc.h"

#include <string.h>

#define BYTES_A_LINE 36

static GBytes *decode(const char *text)
{
    GByteArray *bytes = g_byte_array_new();
    text += strspn(text, "\r\n");
    text += strcspn(text, "\n");
    text += strspn(text, "\n ");
    for (text += strspn(text, "0123456789"); text[0] && text[1]; text++) {
        int high = g_ascii_xdigit_value(text[0]), low = g_ascii_xdigit_value(text[1]);
        if (high < 0 || low < 0)
            continue;
        g_byte_array_append(bytes, &(uint8_t){(uint8_t)(high << 4 | low)}, 1);
        text++;
    }
    return g_byte_array_free_to_bytes(bytes);
}

bool raw_profile_read(const char *name, const char *text, fsy_image *image, io_tags *tags,
                      GError **error)
{
    g_autofree char *kind = g_ascii_strdown(name, -1);
    g_autoptr(GBytes) block = decode(text);
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(block, &size);
    if (size == 0)
        return true;
    bool is_exif =
        g_str_equal(kind, "exif") || (g_str_equal(kind, "app1") && strchr("EIM", *bytes));
    if (is_exif && !tags->exif)
        return exif_take(image, tags, bytes, size, error);
    if (g_str_equal(kind, "xmp") && !tags->xmp)
        tags->xmp = g_bytes_ref(block);
    if ((g_str_equal(kind, "iptc") || g_str_equal(kind, "8bim")) && !tags->iptc)
        tags->iptc = photoshop_read_iptc(bytes, size);
    if ((g_str_equal(kind, "icc") || g_str_equal(kind, "icm")) && !tags->colour.icc &&
        icc_channels(block) > 0)
        tags->colour.icc = g_bytes_ref(block);
    return true;
}

char *raw_profile_text(const char *name, GBytes *block)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(block, &size);
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "\n%s\n%8u", name, (unsigned)size);
    for (size_t i = 0; i < size; i++)
        g_string_append_printf(text, "%s%02x", i % BYTES_A_LINE == 0 ? "\n" : "", bytes[i]);
    return g_string_free(g_string_append_c(text, '\n'), FALSE);
}
