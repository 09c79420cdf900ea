#include "io/image/viewing_profile.h"

#include "io/image/icc.h"
#include "io/image/transfer.h"

#include <string.h>

#define TABLE_POINTS 1024
#define NAME_START "fragsynth view 1: "
#define MOST_CODE 255

/* The CICP code of the primaries follows the curve's name. */
static const struct {
    const char *name;
    io_colour colour;
} curves[] = {
    {NAME_START "Cineon log, primaries ", {.is_log = true}},
    {NAME_START "PQ, primaries ", {.transfer = IO_TRANSFER_PQ}},
    {NAME_START "HLG, primaries ", {.transfer = IO_TRANSFER_HLG}},
};

GBytes *viewing_profile_new(const io_colour *colour, const io_chromaticities *primaries)
{
    float table[TABLE_POINTS];
    for (int i = 0; i < TABLE_POINTS; i++) {
        float sample = (float)i / (TABLE_POINTS - 1), grey[] = {sample, sample, sample};
        transfer_to_light(colour, grey, 1);
        if (io_colour_is_hdr(colour))
            transfer_tone_map(colour, grey, 1);
        table[i] = grey[0];
    }
    size_t curve = colour->is_log ? 0 : colour->transfer == IO_TRANSFER_PQ ? 1 : 2;
    g_autofree char *name = g_strdup_printf("%s%d", curves[curve].name, colour->primaries);
    return icc_new_with_table(primaries, table, TABLE_POINTS, name);
}

void viewing_profile_read(io_colour *colour)
{
    g_autofree char *name = colour->icc ? icc_name(colour->icc) : NULL;
    for (size_t i = 0; name && i < G_N_ELEMENTS(curves); i++) {
        guint64 code;
        if (!g_str_has_prefix(name, curves[i].name) ||
            !g_ascii_string_to_unsigned(name + strlen(curves[i].name), 10, 0, MOST_CODE, &code,
                                        NULL))
            continue;
        io_colour_assign(colour, &curves[i].colour);
        colour->primaries = (int)code;
    }
}
