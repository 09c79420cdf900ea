#include "io/movie/labels.h"

#include "io/movie/text.h"

#include <math.h>

#define UNSPECIFIED 2
#define NUMBER "([\\d.]+)"
#define POINT "\\(" NUMBER "[, ]+" NUMBER "\\)"
#define TIMECODE "(\\d\\d:\\d\\d:\\d\\d[:;]\\d{2,3})"

/* SMPTE ST 2086's steps in a unit of chromaticity, and in a nit. */
#define CHROMATICITY_STEPS 50000
#define LUMINANCE_STEPS 10000

/* By CICP code. */
#define CODE_COUNT 23
static const char *const primaries_names[CODE_COUNT] = {
    [1] = "bt709", [4] = "bt470m", "bt470bg",  "smpte170m", "smpte240m",     "film",
    "bt2020",      "smpte428",     "smpte431", "smpte432",  [22] = "ebu3213"};
static const char *const transfer_names[CODE_COUNT] = {
    [1] = "bt709", [4] = "bt470m", "bt470bg",      "smpte170m",   "smpte240m",    "linear",
    "log100",      "log316",       "iec61966-2-4", "bt1361e",     "iec61966-2-1", "bt2020-10",
    "bt2020-12",   "smpte2084",    "smpte428",     "arib-std-b67"};
static const char *const matrix_names[CODE_COUNT] = {
    [1] = "bt709", [4] = "fcc", "bt470bg",   "smpte170m",         "smpte240m",        "ycgco",
    "bt2020nc",    "bt2020c",   "smpte2085", "chroma-derived-nc", "chroma-derived-c", "ictcp"};

static int read_code(const char *log, const char *label, const char *const *names)
{
    g_autofree char *expression = g_strdup_printf("color_range:\\S+.*? color_%s:([\\w-]+)", label);
    g_autofree char *name = text_find(log, expression);
    for (int code = 0; name && code < CODE_COUNT; code++)
        if (g_strcmp0(names[code], name) == 0)
            return code;
    return 0;
}

static void read_levels(const char *log, io_hdr_levels *levels)
{
    double at[8];
    if (text_find_numbers(log, "has_primaries:1 .*r" POINT " g" POINT " b" POINT " wp" POINT, at,
                          8))
        levels->display =
            (io_chromaticities){{at[0], at[1]}, {at[2], at[3]}, {at[4], at[5]}, {at[6], at[7]}};
    if (text_find_numbers(log, "has_luminance:1 .*min_luminance=" NUMBER ", max_luminance=" NUMBER,
                          at, 2)) {
        levels->display_min_nits = at[0];
        levels->display_max_nits = at[1];
    }
    if (text_find_numbers(log, "MaxCLL=(\\d+), MaxFALL=(\\d+)", at, 2)) {
        levels->max_cll_nits = at[0];
        levels->max_fall_nits = at[1];
    }
}

void labels_read(const char *log, io_tags *tags)
{
    io_colour *colour = &tags->colour;
    colour->primaries = read_code(log, "primaries", primaries_names);
    colour->transfer = read_code(log, "trc", transfer_names);
    colour->matrix = read_code(log, "space", matrix_names);
    g_autofree char *range = text_find(log, "color_range:(\\w+) color_space:");
    colour->range = g_strcmp0(range, "pc") == 0   ? IO_RANGE_FULL
                    : g_strcmp0(range, "tv") == 0 ? IO_RANGE_LIMITED
                                                  : IO_RANGE_UNKNOWN;
    read_levels(log, &colour->hdr);
    g_autofree char *timecode = text_find(log, "(?i)^\\[info\\] +timecode *: " TIMECODE);
    if (!timecode) /* in the frames themselves, where MPEG-2 always has one */
        timecode = text_find(log, "side data - .*timecode\\D+(?!00:00:00.00)" TIMECODE);
    g_strlcpy(tags->timecode, timecode ? timecode : "", sizeof tags->timecode);
}

static int known_code(int code, const char *const *names)
{
    return code > 0 && code < CODE_COUNT && names[code] ? code : UNSPECIFIED;
}

int labels_primaries_code(int primaries)
{
    return known_code(primaries, primaries_names);
}

int labels_transfer_code(int transfer)
{
    return known_code(transfer, transfer_names);
}

static void append_pair(GString *text, const char *name, double first, double second, double steps)
{
    char words[2][G_ASCII_DTOSTR_BUF_SIZE];
    const char *style = steps == 1 ? "%.5f" : "%.0f";
    g_string_append_printf(text, "%s(%s,%s)", name,
                           g_ascii_formatd(words[0], sizeof words[0], style, first * steps),
                           g_ascii_formatd(words[1], sizeof words[1], style, second * steps));
}

char *labels_level_options(const io_hdr_levels *levels, level_syntax syntax)
{
    static const char *const names[][2] = {[LEVELS_X264] = {"mastering-display", "cll"},
                                           [LEVELS_X265] = {"master-display", "max-cll"},
                                           [LEVELS_SVT] = {"mastering-display", "content-light"}};
    GString *text = g_string_new(NULL);
    const io_chromaticities *display = &levels->display;
    if (display->white[1] > 0 && levels->display_max_nits > levels->display_min_nits) {
        const double *points[] = {display->green, display->blue, display->red, display->white};
        g_string_append_printf(text, ":%s=", names[syntax][0]);
        for (size_t i = 0; i < G_N_ELEMENTS(points); i++)
            append_pair(text, (const char *[]){"G", "B", "R", "WP"}[i], points[i][0], points[i][1],
                        syntax == LEVELS_SVT ? 1 : CHROMATICITY_STEPS);
        append_pair(text, "L", levels->display_max_nits, levels->display_min_nits,
                    syntax == LEVELS_SVT ? 1 : LUMINANCE_STEPS);
    }
    if (levels->max_cll_nits > 0)
        g_string_append_printf(text, ":%s=%.0f,%.0f", names[syntax][1],
                               fmin(levels->max_cll_nits, UINT16_MAX),
                               fmin(levels->max_fall_nits, UINT16_MAX));
    return g_string_free(text, FALSE);
}
