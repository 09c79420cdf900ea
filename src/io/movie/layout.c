#include "io/movie/layout.h"

#include "io/movie/labels.h"

#include <math.h>
#include <string.h>

#define TALLEST_SD 576
#define NARROWEST_HD 1280
#define MATRIX_BT2020_CONSTANT 10 /* which players, and ffmpeg, take for the usual BT.2020 */

/* A display matrix: a point goes to x * by_x + y * by_y. */
typedef struct turn {
    double by_x[2], by_y[2];
} turn;

/* ffprobe prints its three rows as text, each after a number and a colon. */
static turn read_turn(const json_t *side_data)
{
    turn self = {{1, 0}, {0, 1}};
    const char *at = entry_text(side_data, "displaymatrix");
    for (int row = 0; row < 2 && (at = strchr(at, ':')); row++) {
        double *by = row == 0 ? self.by_x : self.by_y;
        char *end;
        by[0] = g_ascii_strtod(at + 1, &end);
        by[1] = g_ascii_strtod(end, &end);
        at = end;
    }
    return self;
}

/* ffmpeg rounds the angle to whole degrees. */
static bool lies_on_side(const turn *turn)
{
    return fabs(turn->by_x[0]) < fabs(turn->by_x[1]) * tan(G_PI / 360);
}

static chroma_site mirrored_if(chroma_site site, bool is_mirrored)
{
    return site == SITE_CENTRE || !is_mirrored ? site
           : site == SITE_FIRST                ? SITE_SECOND
                                               : SITE_FIRST;
}

/* Where the movie does not give the chroma siting, it is left for video, and centred for full-range
 * JPEG. */
static void place_chroma(const char *site, const turn *turn, plane_layout *layout)
{
    if (!planes_parse_site(site, layout))
        planes_parse_site(layout->is_full_range ? "center" : "left", layout);
    chroma_site x = mirrored_if(layout->site_x, turn->by_x[0] + turn->by_x[1] < 0);
    chroma_site y = mirrored_if(layout->site_y, turn->by_y[0] + turn->by_y[1] < 0);
    layout->site_x = !layout->halves_x ? SITE_CENTRE : lies_on_side(turn) ? y : x;
    layout->site_y = !layout->halves_y ? SITE_CENTRE : lies_on_side(turn) ? x : y;
}

/* ffmpeg crops and turns a frame as the file says. */
static turn read_shape(const json_t *stream, const survey *frames, movie_format *format)
{
    const json_t *frame = frames->largest, *crop = entry_side_data(stream, "Frame Cropping");
    const json_t *matrix = entry_side_data(frames->first, "3x3 displaymatrix");
    matrix = matrix ? matrix : entry_side_data(stream, "Display Matrix");
    turn turn = read_turn(matrix);
    int width = entry_whole(frame, "width") - entry_whole(crop, "crop_left") -
                entry_whole(crop, "crop_right");
    int height = entry_whole(frame, "height") - entry_whole(crop, "crop_top") -
                 entry_whole(crop, "crop_bottom");
    ratio aspect = entry_ratio(frame, "sample_aspect_ratio");
    bool is_on_side = lies_on_side(&turn);
    format->shape.width = is_on_side ? height : width;
    format->shape.height = is_on_side ? width : height;
    format->pixel_aspect =
        is_on_side && aspect.numerator ? (ratio){aspect.denominator, aspect.numerator} : aspect;
    format->storage.is_reshaped = matrix || crop;
    format->storage.degrees = entry_whole(matrix, "rotation");
    return turn;
}

/* For a movie that does not say, as players choose: by the size as stored, before rotation. */
static int likely_matrix(const io_colour *colour, const json_t *frame)
{
    if (colour->primaries == IO_PRIMARIES_BT2020)
        return MATRIX_BT2020;
    return entry_whole(frame, "width") >= NARROWEST_HD || entry_whole(frame, "height") > TALLEST_SD
               ? MATRIX_BT709
               : MATRIX_BT601;
}

/* VP8 and VP9 keep alpha in a packet's side data, which ffmpeg's own decoders pass over. */
static const char *decoder_for_alpha(const movie_stream *stream)
{
    if (!g_str_equal(stream_tag(stream, "alpha_mode"), "1"))
        return NULL;
    if (g_str_equal(stream->codec, "vp9"))
        return "libvpx-vp9";
    return g_str_equal(stream->codec, "vp8") ? "libvpx" : NULL;
}

static void convert_to_rgb(movie_format *format, int from_matrix)
{
    movie_storage *storage = &format->storage;
    storage->layout = (plane_layout){0};
    g_autofree char *name = planes_name(&storage->layout, &format->shape);
    storage->pixel_format = g_intern_string(name);
    storage->is_converted = true;
    storage->converted_from = from_matrix;
}

/* ffmpeg's name for the planes that it can make of such frames without converting their samples;
 * `about` is ffprobe's description of them. For g_free(). */
static char *name_planes(const json_t *about, bool is_on_side, const movie_format *format)
{
    plane_layout packed = {MATRIX_BT709, 8, true, entry_whole(about, "log2_chroma_h") == 1};
    bool is_packed = format->shape.depth == FSY_U8 && entry_whole(about, "log2_chroma_w") == 1 &&
                     !g_str_has_prefix(entry_text(about, "name"), "yuva") &&
                     format->tags.colour.range != IO_RANGE_FULL;
    g_autofree char *planar = is_packed ? planes_name(&packed, &format->shape) : NULL;
    GString *name = g_string_new(planar ? planar : entry_text(about, "name"));
    if (is_on_side) /* 4:2:2 chroma cannot be turned by a quarter */
        g_string_replace(name, "422p", "444p", 1);
    return g_string_free(name, FALSE);
}

bool layout_choose(const survey *frames, movie_format *format, GError **error)
{
    movie_storage *storage = &format->storage;
    io_colour *colour = &format->tags.colour;
    const movie_stream *stream = &storage->contents->streams[storage->stream];
    turn turn = read_shape(stream->json, frames, format);
    storage->decoder = decoder_for_alpha(stream);
    storage->changes_shape = frames->changes_shape;
    storage->changes_colour = frames->changes_colour;
    const char *stored = entry_text(frames->first, "pix_fmt");
    stored = storage->decoder && g_str_equal(stored, "yuv420p") ? "yuva420p" : stored;
    const json_t *about =
        entry_find(json_object_get(storage->contents->root, "pixel_formats"), "name", stored);
    const json_t *flags = json_object_get(about, "flags");
    int bits = entry_whole(json_array_get(json_object_get(about, "components"), 0), "bit_depth");
    format->shape.channels = 3 + entry_whole(flags, "alpha");
    format->shape.depth = bits > 8 ? FSY_U16 : FSY_U8;
    if (frames->changes_to_or_from_hdr)
        return io_fail(error, "part of it is HDR and part is not; split it where that changes");
    if (entry_whole(flags, "rgb") || entry_whole(about, "nb_components") < 3) {
        colour->matrix = MATRIX_RGB;
        colour->range = IO_RANGE_UNKNOWN;
        convert_to_rgb(format, 0);
        storage->is_converted = !g_str_equal(stored, storage->pixel_format);
        return true;
    }

    int matrix = colour->matrix ? colour->matrix : likely_matrix(colour, frames->largest);
    bool is_changing = frames->changes_shape || frames->changes_colour;
    g_autofree char *name = name_planes(about, lies_on_side(&turn), format);
    plane_layout planes;
    bool is_ours = !is_changing && planes_parse_name(name, &planes);
    if (matrix == MATRIX_BT2020_CONSTANT || (!is_ours && planes_know_matrix(matrix))) {
        convert_to_rgb(format, frames->changes_colour ? 0 : matrix);
        return true;
    }
    if (!is_ours || (!planes_know_matrix(matrix) && matrix != MATRIX_YCGCO))
        return io_fail(error,
                       "its colours are stored by the matrix %s, which cannot be converted here; "
                       "export it as YCbCr or RGB",
                       labels_matrix_name(matrix));
    planes.matrix = matrix;
    planes.is_full_range |= colour->range == IO_RANGE_FULL;
    place_chroma(entry_text(frames->first, "chroma_location"), &turn, &planes);
    storage->layout = planes;
    storage->pixel_format = g_intern_string(name);
    storage->is_converted = !g_str_has_prefix(stored, "yuv");
    format->tags.bits = planes.bits > 8 && planes.bits < 16 ? planes.bits : 0;
    return true;
}

bool layout_revert(movie_format *format, movie_reading reading)
{
    movie_storage *storage = &format->storage;
    plane_layout *layout = &storage->layout;
    storage->reading = reading;
    if (layout->matrix == MATRIX_RGB)
        return reading == MOVIE_READ_BY_FFMPEG && storage->is_converted;
    if (reading == MOVIE_READ_BY_FFMPEG || storage->is_converted) {
        convert_to_rgb(format, layout->matrix);
        return true;
    }
    bool differs = layout->site_x != SITE_CENTRE || layout->site_y != SITE_CENTRE;
    layout->site_x = layout->site_y = SITE_CENTRE;
    return differs;
}
