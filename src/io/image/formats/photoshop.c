#include "io/image/formats/photoshop.h"

#include "io/image/iptc.h"

#include <string.h>

#define SIGNATURE "8BIM"

span span_take(span *from, size_t size)
{
    from->is_cut_off |= size > from->size;
    span taken = {from->bytes, MIN(size, from->size)};
    from->bytes += taken.size;
    from->size -= taken.size;
    return taken;
}

uint32_t span_take_number(span *from, size_t size)
{
    span number = span_take(from, size);
    return io_read_number(number.bytes, number.size, G_BIG_ENDIAN);
}

span span_take_section(span *from)
{
    return span_take(from, span_take_number(from, 4));
}

span photoshop_find_resource(span resources, enum photoshop_resource wanted)
{
    while (resources.size > 0) {
        span_take(&resources, strlen(SIGNATURE));
        uint32_t id = span_take_number(&resources, 2);
        span_take(&resources, span_take_number(&resources, 1) | 1); /* its name, padded */
        span data = span_take_section(&resources);
        if (id == wanted)
            return data;
        span_take(&resources, data.size % 2);
    }
    return resources;
}

static bool starts_with(span data, const char *text)
{
    return data.size >= strlen(text) && memcmp(data.bytes, text, strlen(text)) == 0;
}

GBytes *photoshop_read_iptc(const uint8_t *bytes, size_t size)
{
    span data = {bytes, size};
    if (starts_with(data, PHOTOSHOP_PREFIX))
        span_take(&data, sizeof PHOTOSHOP_PREFIX);
    if (starts_with(data, SIGNATURE))
        data = photoshop_find_resource(data, PHOTOSHOP_IPTC);
    return iptc_take(data.bytes, data.size);
}

GBytes *photoshop_wrap_iptc(GBytes *iptc)
{
    guint size = (guint)g_bytes_get_size(iptc);
    uint32_t head[] = {GUINT32_TO_BE(PHOTOSHOP_IPTC << 16), GUINT32_TO_BE(size)}; /* and no name */
    GByteArray *resource = g_byte_array_new();
    g_byte_array_append(resource, (const uint8_t *)SIGNATURE, strlen(SIGNATURE));
    g_byte_array_append(resource, (const uint8_t *)head, sizeof head);
    g_byte_array_append(resource, g_bytes_get_data(iptc, NULL), size);
    g_byte_array_append(resource, &(uint8_t){0}, size % 2);
    return g_byte_array_free_to_bytes(resource);
}
