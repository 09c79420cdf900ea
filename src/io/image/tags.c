#include "io/image/tags.h"

#include <string.h>

void io_tags_clear(io_tags *tags)
{
    g_bytes_unref(tags->colour.icc);
    g_bytes_unref(tags->exif);
    g_bytes_unref(tags->xmp);
    g_bytes_unref(tags->iptc);
    g_bytes_unref(tags->attributes);
    g_bytes_unref(tags->dpx_header);
    g_bytes_unref(tags->original);
    g_clear_pointer(&tags->text, g_ptr_array_unref);
    g_clear_pointer(&tags->notes, g_ptr_array_unref);
    *tags = (io_tags){0};
}

static GBytes *share(GBytes *bytes)
{
    return bytes ? g_bytes_ref(bytes) : NULL;
}

io_tags io_tags_copy(const io_tags *tags)
{
    if (!tags)
        return (io_tags){0};
    io_tags copy = *tags;
    copy.colour.icc = share(tags->colour.icc);
    copy.attributes = share(tags->attributes);
    copy.dpx_header = share(tags->dpx_header);
    copy.original = share(tags->original);
    copy.exif = copy.xmp = copy.iptc = NULL;
    copy.text = copy.notes = NULL;
    io_tags_fill_description(&copy, tags);
    return copy;
}

void io_colour_assign(io_colour *colour, const io_colour *from)
{
    GBytes *icc = share(from->icc);
    g_bytes_unref(colour->icc);
    *colour = *from;
    colour->icc = icc;
}

void io_tags_take_samples(io_tags *tags, const io_tags *from)
{
    io_colour_assign(&tags->colour, &from->colour);
    tags->is_premultiplied = from->is_premultiplied;
    tags->is_half = from->is_half;
    tags->bits = from->bits;
    tags->dpx_transfer = from->dpx_transfer;
    tags->dpx_colorimetry = from->dpx_colorimetry;
}

void io_tags_take_place(io_tags *tags, const io_tags *from)
{
    GBytes *attributes = share(from->attributes), *dpx_header = share(from->dpx_header);
    io_tags_drop_original(tags);
    g_bytes_unref(tags->attributes);
    g_bytes_unref(tags->dpx_header);
    tags->dpx_header = dpx_header;
    tags->packed_timecode = from->packed_timecode;
    tags->user_bits = from->user_bits;
    tags->attributes = attributes;
    tags->data_window = from->data_window;
    tags->display_window = from->display_window;
    tags->pixel_aspect = from->pixel_aspect;
    memcpy(tags->timecode, from->timecode, sizeof tags->timecode);
    memcpy(tags->rate, from->rate, sizeof tags->rate);
}

void io_tags_fill_description(io_tags *tags, const io_tags *from)
{
    tags->exif = tags->exif ? tags->exif : share(from->exif);
    tags->xmp = tags->xmp ? tags->xmp : share(from->xmp);
    tags->iptc = tags->iptc ? tags->iptc : share(from->iptc);
    if (tags->dpi[0] == 0)
        memcpy(tags->dpi, from->dpi, sizeof tags->dpi);
    for (guint i = 0, count = from->text && !tags->text ? from->text->len : 0; i < count; i++) {
        const io_text *text = from->text->pdata[i];
        io_tags_add_text(tags, text->key, text->value);
    }
}

void io_tags_drop_original(io_tags *tags)
{
    g_clear_pointer(&tags->original, g_bytes_unref);
}

void io_tags_swap_axes(io_tags *tags)
{
    double across = tags->dpi[0];
    tags->dpi[0] = tags->dpi[1];
    tags->dpi[1] = across;
    tags->pixel_aspect = tags->pixel_aspect > 0 ? 1 / tags->pixel_aspect : 0;
}

static char *as_utf8(const char *text)
{
    if (g_utf8_validate(text, -1, NULL))
        return g_strdup(text);
    GString *converted = g_string_new(NULL);
    for (const char *letter = text; *letter; letter++)
        g_string_append_unichar(converted, (guchar)*letter);
    return g_string_free(converted, FALSE);
}

static void free_text(void *item)
{
    io_text *text = item;
    g_free(text->key);
    g_free(text->value);
    g_free(text);
}

void io_tags_add_text(io_tags *tags, const char *key, const char *value)
{
    if (!tags->text)
        tags->text = g_ptr_array_new_with_free_func(free_text);
    io_text *text = g_new(io_text, 1);
    *text = (io_text){as_utf8(key), as_utf8(value)};
    g_ptr_array_add(tags->text, text);
}

const char *io_tags_find_text(const io_tags *tags, const char *key)
{
    for (guint i = 0; tags->text && i < tags->text->len; i++) {
        const io_text *text = tags->text->pdata[i];
        if (strcmp(text->key, key) == 0)
            return text->value;
    }
    return NULL;
}

void io_tags_add_note(io_tags *tags, const char *format, ...)
{
    if (!tags->notes)
        tags->notes = g_ptr_array_new_with_free_func(g_free);
    va_list values;
    va_start(values, format);
    g_ptr_array_add(tags->notes, g_strdup_vprintf(format, values));
    va_end(values);
}
