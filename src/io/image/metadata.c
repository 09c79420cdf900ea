#include "io/image/metadata.h"

/* clang-format off */
static const char *const safe_keys[] = {
    /* What a work is, and whose. */
    "title", "description", "comment", "comments", "keywords", "subject", "synopsis", "genre",
    "author", "artist", "albumartist", "album", "composer", "performer", "publisher", "director",
    "producer", "show", "episodeid", "track", "language", "credit", "copyright", "owner", "license",
    "disclaimer", "warning",
    /* When, and with what, it was made. */
    "date", "datetime", "creationtime", "capdate", "software", "source", "make", "model",
    "cameramake", "cameramodel", "cameralabel", "lensmake", "lensmodel",
    /* Where it belongs in a production, and how it is to be shown. */
    "timecode", "reelname", "scene", "shot", "take", "frame", "camera", "colorspace",
    "oiio:colorspace", "colorinteropid", "renderingtransform", "lookmodtransform", "wrapmodes",
    NULL,
};
/* clang-format on */

bool io_is_safe_key(const char *key)
{
    g_autoptr(GString) plain = g_string_new(NULL);
    for (; *key; key++)
        if (*key != ' ' && *key != '-' && *key != '_')
            g_string_append_c(plain, g_ascii_tolower(*key));
    return g_strv_contains(safe_keys, plain->str);
}
