#include "io/image/metadata.h"

#include "io/image/exif_tags.h"
#include "io/image/formats/dpx/fields.h"
#include "io/image/formats/exr/library.h"
#include "io/image/iptc.h"
#include "io/image/safe_text.h"
#include "io/image/xmp.h"

#include <string.h>

/* clang-format off */
static const char *const safe_keys[] = {
    /* What a work is, and whose. */
    "title", "description", "comment", "comments", "keywords", "subject", "synopsis", "genre",
    "author", "artist", "albumartist", "album", "composer", "performer", "publisher", "director",
    "producer", "show", "episodeid", "track", "language", "credit", "copyright", "owner", "license",
    "disclaimer", "warning",
    /* When, and with what, it was made. */
    "date", "datetime", "creationtime", "capdate", "software", "source", "make", "model",
    "cameramake", "cameramodel", "cameralabel", "lensmake", "lensmodel", "lens", "utcoffset",
    "datetimeoriginal", "parameters",
    /* The camera's settings, in OpenEXR's words and those of EXIF and of renderers. */
    "aperture", "tstop", "fnumber", "fstop", "exptime", "exposuretime", "shutterangle", "isospeed",
    "iso", "focus", "focusdistance", "focallength", "nominalfocallength", "pinholefocallength",
    "effectivefocallength", "entrancepupiloffset", "sensorcenteroffset", "sensoroveralldimensions",
    "sensorphotositepitch", "sensoracquisitionrectangle", "ascframingdecisionlist", "capturerate",
    "cameracctsetting", "cameratintsetting", "cameracolorbalance", "fov", "camerafov",
    "cameraaperture", "camerafocallength", "camerafilmaperturehorizontal",
    "camerafilmaperturevertical", "nearclip", "farclip", "cameranearclip", "camerafarclip",
    /* Where it belongs in a production, and how it is to be shown. */
    "timecode", "reelname", "scene", "shot", "take", "frame", "camera", "colorspace",
    "keycode", "imagecounter", "envmap", "whiteluminance", "adoptedneutral",
    "colorinteropid", "renderingtransform", "lookmodtransform", "wrapmodes",
    NULL,
};
/* clang-format on */

bool io_is_safe_key(const char *key)
{
    g_autoptr(GString) plain = g_string_new(NULL);
    for (; *key; key++)
        if (*key == '/' || *key == ':')
            g_string_truncate(plain, 0);
        else if (*key != ' ' && *key != '-' && *key != '_')
            g_string_append_c(plain, g_ascii_tolower(*key));
    return g_strv_contains(safe_keys, plain->str);
}

static bool keep_safe_text(io_tags *tags)
{
    guint count = tags->text->len;
    for (guint i = count; i > 0; i--) {
        const io_text *text = tags->text->pdata[i - 1];
        if (!io_is_safe_key(text->key) || !io_is_safe_text(text->value, strlen(text->value)))
            g_ptr_array_remove_index(tags->text, i - 1);
    }
    return tags->text->len < count;
}

bool io_keep_metadata(io_tags *tags, io_metadata choice)
{
    if (choice == IO_METADATA_ALL)
        return false;
    const struct {
        GBytes **block;
        bool (*keep_safe)(GBytes **block);
    } kinds[] = {
        {&tags->exif, exif_keep_safe},      {&tags->xmp, xmp_keep_safe},
        {&tags->iptc, iptc_keep_safe},      {&tags->attributes, exr_keep_safe},
        {&tags->dpx_header, dpx_keep_safe},
    };
    bool left_out = false;
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (choice == IO_METADATA_NONE)
            g_clear_pointer(kinds[i].block, g_bytes_unref);
        else if (*kinds[i].block)
            left_out |= kinds[i].keep_safe(kinds[i].block);
    }
    if (choice == IO_METADATA_NONE)
        g_clear_pointer(&tags->text, g_ptr_array_unref);
    return (tags->text && keep_safe_text(tags)) || left_out;
}
