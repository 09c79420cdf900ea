#include "io/image/fit_tags.h"

#include "io/image/colour.h"
#include "io/image/exif.h"
#include "io/image/exif_tags.h"
#include "io/image/formats/dpx/fields.h"
#include "io/image/formats/packed_timecode.h"
#include "io/image/iptc.h"
#include "io/image/timecode.h"
#include "io/image/viewing_profile.h"
#include "io/image/xmp.h"

#include <math.h>
#include <string.h>

#define SQUARE_ENOUGH 1e-3 /* resolutions are rounded */

/* Our fingerprint, ImageMagick's dates and copies of EXIF data, and the name of ffmpeg's encoder.
 */
static bool belongs_to_its_file(const io_text *text)
{
    return g_str_has_prefix(text->key, "fragsynth stamp") || g_str_has_prefix(text->key, "exif:") ||
           g_str_has_prefix(text->key, "date:") || g_str_has_prefix(text->value, "Lavc");
}

void io_tidy_tags(io_tags *tags)
{
    for (guint i = tags->text ? tags->text->len : 0; i > 0; i--) {
        const io_text *text = tags->text->pdata[i - 1];
        bool is_timecode =
            g_str_equal(text->key, IO_TIMECODE_KEY) && timecode_is_valid(text->value);
        if (is_timecode)
            g_strlcpy(tags->timecode, text->value, sizeof tags->timecode);
        if (is_timecode || belongs_to_its_file(text))
            g_ptr_array_remove_index(tags->text, i - 1);
    }
    viewing_profile_read(&tags->colour);
    if (tags->text && tags->text->len == 0)
        g_clear_pointer(&tags->text, g_ptr_array_unref);
    if (tags->pixel_aspect == 0 && tags->dpi[0] > 0)
        tags->pixel_aspect = tags->dpi[1] / tags->dpi[0];
}

/* False if the format cannot take the block, which is then dropped. */
static bool fit_block(GBytes **block, const io_format *format, io_tag_kind kind)
{
    if (*block && (format->tags & kind) &&
        (!format->most_tag_bytes || g_bytes_get_size(*block) <= format->most_tag_bytes))
        return true;
    g_clear_pointer(block, g_bytes_unref);
    return false;
}

static unsigned fit_blocks(io_tags *tags, const io_format *format, const fsy_image *shape)
{
    unsigned lost = 0;
    if (tags->exif) {
        exif_fit(&tags->exif, shape);
        lost |= fit_block(&tags->exif, format, IO_TAG_EXIF) ? 0 : IO_TAG_EXIF;
    }
    if (tags->xmp &&
        (!xmp_fit(&tags->xmp) || (tags->xmp && !fit_block(&tags->xmp, format, IO_TAG_XMP))))
        lost |= IO_TAG_XMP;
    if (tags->iptc && !fit_block(&tags->iptc, format, IO_TAG_IPTC))
        lost |= IO_TAG_IPTC;
    return lost;
}

static bool has_size(const io_window *window, const fsy_image *shape)
{
    return window->width == shape->width && window->height == shape->height;
}

/* Returns the kinds that say more than a file without them would. */
static unsigned fit_geometry(io_tags *tags, const fsy_image *shape)
{
    if (!has_size(&tags->data_window, shape) && !has_size(&tags->display_window, shape))
        tags->data_window = tags->display_window = (io_window){0};
    if (!has_size(&tags->display_window, shape))
        io_tags_drop_original(tags);
    bool is_square = !(tags->pixel_aspect > 0) || fabs(tags->pixel_aspect - 1) < SQUARE_ENOUGH;
    if (!is_square)
        tags->dpi[1] = tags->dpi[0] * tags->pixel_aspect;
    else if (tags->pixel_aspect > 0)
        tags->pixel_aspect = 1;
    bool is_placed = memcmp(&tags->data_window, &tags->display_window, sizeof(io_window)) != 0 ||
                     tags->data_window.x != 0 || tags->data_window.y != 0;
    return (is_square ? 0 : IO_TAG_PIXEL_ASPECT) | (tags->dpi[0] > 0 ? IO_TAG_RESOLUTION : 0) |
           (is_placed ? IO_TAG_WINDOWS : 0);
}

static bool holds_text(const io_format *format, const char *key)
{
    const io_text_field *field = format->text_fields;
    while (field && field->key && !g_str_equal(field->key, key))
        field++;
    return (format->tags & IO_TAG_TEXT) && (!field || field->key);
}

/* A credit outlives the block that it came in, wherever the format has another place for it. */
static void move_credits(io_tags *tags, const io_format *format)
{
    static const struct {
        const char *key;
        int exif, iptc;
    } credits[] = {{"Author", EXIF_TAG_ARTIST, IPTC_BYLINE},
                   {"Copyright", EXIF_TAG_COPYRIGHT, IPTC_COPYRIGHT},
                   {"Description", EXIF_TAG_IMAGE_DESCRIPTION, IPTC_CAPTION}};
    for (size_t i = 0; i < G_N_ELEMENTS(credits); i++) {
        const char *key = credits[i].key;
        bool is_text = io_tags_find_text(tags, key) != NULL;
        g_autofree char *credit = g_strdup(io_tags_find_text(tags, key));
        if (!credit && tags->iptc && !(format->tags & IO_TAG_IPTC))
            credit = iptc_find_text(tags->iptc, credits[i].iptc);
        if (!credit && tags->exif && !(format->tags & IO_TAG_EXIF))
            credit = exif_find_text(tags->exif, credits[i].exif);
        if (!credit || !*g_strstrip(credit))
            continue;
        if (holds_text(format, key) && !is_text)
            io_tags_add_text(tags, key, credit);
        else if (!holds_text(format, key) && (format->tags & IO_TAG_EXIF))
            exif_add_text(&tags->exif, credits[i].exif, credit);
    }
}

/* Returns the kinds that are lost. */
static unsigned fit_text(io_tags *tags, const io_format *format)
{
    unsigned lost = 0;
    for (guint i = 0; tags->text && i < tags->text->len; i++)
        lost |= holds_text(format, ((const io_text *)tags->text->pdata[i])->key) ? 0 : IO_TAG_TEXT;
    if (!tags->timecode[0])
        return lost;
    if (format->tags & IO_TAG_TIMECODE) { /* which a picture file packs */
        bool fits = !format->encode || timecode_pack(tags, TIMECODE_BY_RATE) != NO_TIMECODE;
        return lost | (fits ? 0 : IO_TAG_TIMECODE);
    }
    if (!holds_text(format, IO_TIMECODE_KEY))
        return lost | IO_TAG_TIMECODE;
    io_tags_add_text(tags, IO_TIMECODE_KEY, tags->timecode);
    return lost;
}

unsigned io_fit_tags(io_tags *tags, const io_format *format, const fsy_image *shape)
{
    bool had_layers = tags->original != NULL;
    unsigned present = fit_geometry(tags, shape);
    unsigned resized_away = had_layers && !tags->original ? IO_TAG_LAYERS : 0;
    move_credits(tags, format);
    const io_hdr_levels *hdr = &tags->colour.hdr;
    present |= hdr->display_max_nits > 0 || hdr->max_cll_nits > 0 ? IO_TAG_HDR_LEVELS : 0;
    present |= tags->original ? IO_TAG_LAYERS : 0;
    present |= tags->dpx_header && dpx_has_origin(tags->dpx_header) ? IO_TAG_DPX_HEADER : 0;
    present |= tags->attributes ? IO_TAG_ATTRIBUTES : 0;

    /* Untagged files are shown as sRGB, so the loss of a mere label for that is none. */
    bool has_profile = tags->colour.icc != NULL;
    bool keeps_colour =
        io_colour_fit(&tags->colour, format->tags, shape) ||
        (!has_profile &&
         io_colours_agree(&tags->colour,
                          &(io_colour){.is_narrow = tags->colour.is_narrow &&
                                                    (format->tags & IO_TAG_DPX_HEADER)}));
    return (present & ~format->tags) | fit_text(tags, format) | fit_blocks(tags, format, shape) |
           (keeps_colour ? 0 : IO_TAG_ICC) | resized_away;
}

char *io_list_tags(unsigned kinds)
{
    static const struct {
        io_tag_kind kind;
        const char *name;
    } names[] = {
        {IO_TAG_ICC, "colour profile"},
        {IO_TAG_HDR_LEVELS, "HDR levels"},
        {IO_TAG_EXIF, "EXIF data"},
        {IO_TAG_XMP, "XMP data"},
        {IO_TAG_IPTC, "IPTC data"},
        {IO_TAG_TEXT, "text"},
        {IO_TAG_RESOLUTION, "resolution"},
        {IO_TAG_PIXEL_ASPECT, "pixel aspect"},
        {IO_TAG_TIMECODE, "timecode"},
        {IO_TAG_WINDOWS, "data window"},
        {IO_TAG_ATTRIBUTES, "EXR attributes"},
        {IO_TAG_LAYERS, "other channels or overscan"},
        {IO_TAG_DPX_HEADER, "DPX film and source fields"},
    };
    GString *list = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (!(kinds & names[i].kind))
            continue;
        kinds &= ~(unsigned)names[i].kind;
        g_string_append(list, list->len == 0 ? "" : kinds ? ", " : " and ");
        g_string_append(list, names[i].name);
    }
    return g_string_free(list, list->len == 0);
}
