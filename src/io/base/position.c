#include "io/base/position.h"

#include <glib.h>

/* Two numbers with four decimals or more, or degrees and minutes, or a GPS receiver's sentence. */
#define POSITION                                                                                   \
    "\\d\\.\\d{4}\\d*+.{1,40}?\\d\\.\\d{4}|\\d ?(\xC2?\xB0|deg) ?\\d+(\\.\\d+)? "                  \
    "?('|\xE2\x80\xB2)|"                                                                           \
    "\\$G[NP](RMC|GGA)"

bool text_tells_position(const char *text)
{
    return g_regex_match_simple(POSITION, text, G_REGEX_RAW | G_REGEX_DOTALL, 0);
}
