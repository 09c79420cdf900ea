#include "io/image/safe_text.h"

#include "io/base/position.h"

#include <glib.h>

/* From a root, a home folder, a drive or a share. A web address is none. */
#define PATH "(^|[\\s=\"'(])(~?/[\\w.-]+/|[A-Za-z]:[\\\\/]\\w|\\\\\\\\\\w|file:/)"
/* OpenImageIO's tools add theirs to the name of the software. */
#define COMMAND_LINE "\\s--[a-z]{2}|\\s-o\\s"

bool io_is_safe_text(const void *text, size_t size)
{
    g_autoptr(GString) plain = g_string_new(NULL);
    const char *letters = text;
    for (size_t i = 0; i < size; i++)
        if (letters[i])
            g_string_append_c(plain, letters[i]);
    return !text_tells_position(plain->str) &&
           !g_regex_match_simple(PATH "|" COMMAND_LINE, plain->str, G_REGEX_RAW, 0);
}
