#include "io/movie/labels.h"

#include "io/image/timecode.h"

#include <math.h>

#define UNSPECIFIED 2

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
    "bt2020nc",    "bt2020c",   "smpte2085", "chroma-derived-nc", "chroma-derived-c", "ictcp",
    "ipt-c2",      "ycgco-re",  "ycgco-ro"};

/* A frame's own label counts first, and else its container's. */
static const char *read_label(const json_t *stream, const json_t *frame, const char *key)
{
    const char *name = entry_text(frame, key);
    bool is_known = *name && !g_str_equal(name, "unknown") && !g_str_equal(name, "reserved");
    return is_known ? name : entry_text(stream, key);
}

static int code_of(const char *name, const char *const *names)
{
    for (int code = 0; code < CODE_COUNT; code++)
        if (g_strcmp0(names[code], name) == 0)
            return code;
    return 0;
}

static const json_t *find_side_data(const json_t *stream, const json_t *frame, const char *type)
{
    const json_t *data = entry_side_data(frame, type);
    return data ? data : entry_side_data(stream, type);
}

static double read_level(const json_t *data, const char *key)
{
    double level = entry_number(data, key);
    return isfinite(level) ? level : 0;
}

static void read_levels(const json_t *stream, const json_t *frame, io_hdr_levels *levels)
{
    const json_t *display = find_side_data(stream, frame, "Mastering display metadata");
    const json_t *light = find_side_data(stream, frame, "Content light level metadata");
    *levels = (io_hdr_levels){
        {{read_level(display, "red_x"), read_level(display, "red_y")},
         {read_level(display, "green_x"), read_level(display, "green_y")},
         {read_level(display, "blue_x"), read_level(display, "blue_y")},
         {read_level(display, "white_point_x"), read_level(display, "white_point_y")}},
        read_level(display, "min_luminance"),
        read_level(display, "max_luminance"),
        read_level(light, "max_content"),
        read_level(light, "max_average")};
}

static const char *find_timecode(const movie_contents *contents, const movie_stream *stream,
                                 const json_t *frame)
{
    const char *timecode = contents_tag(contents, "timecode");
    timecode = *timecode ? timecode : stream_tag(stream, "timecode");
    for (int i = 0; !*timecode && i < contents->stream_count; i++)
        timecode = stream_tag(&contents->streams[i], "timecode");
    if (*timecode)
        return timecode;
    /* Last, look in the frame itself. MPEG-2 always has a timecode there, so a zero one means
     * nothing. */
    const json_t *list =
        json_object_get(entry_side_data(frame, "SMPTE 12-1 timecode"), "timecodes");
    timecode = list ? entry_text(json_array_get(list, 0), "value")
                    : entry_text(entry_side_data(frame, "GOP timecode"), "timecode");
    return g_str_equal(timecode, "00:00:00:00") || g_str_equal(timecode, "00:00:00;00") ? ""
                                                                                        : timecode;
}

bool labels_may_be_hidden(const movie_contents *contents, const movie_stream *stream)
{
    static const char *const codecs[] = {"prores", "dnxhd", "hevc",       "vp8",
                                         "vp9",    "av1",   "mpeg2video", NULL};
    static const char *const demuxers[] = {"mov", "matroska", "mxf", NULL};
    return g_strv_contains(codecs, stream->codec) && g_strv_contains(demuxers, contents->demuxer) &&
           !(*entry_text(stream->json, "color_primaries") &&
             *entry_text(stream->json, "color_transfer") &&
             *entry_text(stream->json, "color_space"));
}

void labels_read(const movie_contents *contents, const movie_stream *stream, const json_t *frame,
                 const json_t *header, io_tags *tags)
{
    io_colour *colour = &tags->colour;
    const json_t *entry = header ? header : stream->json;
    colour->primaries = code_of(read_label(entry, frame, "color_primaries"), primaries_names);
    colour->transfer = code_of(read_label(entry, frame, "color_transfer"), transfer_names);
    colour->matrix = code_of(read_label(entry, frame, "color_space"), matrix_names);
    const char *range = read_label(entry, frame, "color_range");
    colour->range = g_str_equal(range, "pc")   ? IO_RANGE_FULL
                    : g_str_equal(range, "tv") ? IO_RANGE_LIMITED
                                               : IO_RANGE_UNKNOWN;
    read_levels(stream->json, frame, &colour->hdr);
    const char *timecode = find_timecode(contents, stream, frame);
    g_strlcpy(tags->timecode, timecode_is_valid(timecode) ? timecode : "", sizeof tags->timecode);
}

const char *labels_matrix_name(int matrix)
{
    return matrix_names[matrix];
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
