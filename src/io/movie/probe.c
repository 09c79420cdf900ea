#include "io/movie/probe.h"

#include "io/movie/labels.h"
#include "io/movie/listing.h"
#include "io/movie/packets.h"
#include "io/movie/timing.h"

#include <math.h>

#define TALLEST_SD 576
#define NARROWEST_HD 1280

/* ffmpeg takes a base rate above the first for a clock's, if the mean is under the second. */
#define FASTEST_BASE_RATE 210
#define FASTEST_MEAN_RATE 70

static bool is_heard(const movie_stream *stream)
{
    return stream->type == STREAM_AUDIO && stream->channels > 0;
}

void probe_add_clock(ffmpeg *process, int input, const movie_storage *storage)
{
    ffmpeg_add(process, "-c copy -map %d:%d", input, storage->stream);
    for (int i = 0; i < storage->contents->stream_count; i++)
        if (is_heard(&storage->contents->streams[i]))
            ffmpeg_add(process, "-map %d:%d", input, i);
    ffmpeg_add(process, "-copyinkf -frames:v 1 -f null -");
}

static bool is_picture(const movie_stream *stream)
{
    return stream->type == STREAM_VIDEO && !stream_has_disposition(stream, "attached_pic");
}

/* The track that players show. False if there is none. */
static bool choose_stream(movie_storage *storage)
{
    const movie_stream *first = NULL, *best = NULL;
    int best_score = -1;
    for (int i = 0; i < storage->contents->stream_count; i++) {
        const movie_stream *stream = &storage->contents->streams[i];
        int score = 2 * (entry_whole(stream->json, "width") > 0) +
                    stream_has_disposition(stream, "default");
        if (is_picture(stream) && score > best_score) {
            first = first ? first : stream;
            best = stream;
            best_score = score;
        }
    }
    storage->stream = best ? best->index : 0;
    storage->is_later_stream = best != first;
    return best != NULL;
}

/* From "30/1" or "4:3"; 0 over 1 if unknown. */
static ratio read_ratio(const json_t *entry, const char *key)
{
    char *end;
    gint64 above = g_ascii_strtoll(entry_text(entry, key), &end, 10);
    gint64 below = *end ? g_ascii_strtoll(end + 1, NULL, 10) : 0;
    bool is_known = MIN(above, below) > 0 && MAX(above, below) <= INT_MAX;
    return is_known ? (ratio){(int)above, (int)below} : (ratio){0, 1};
}

/* ffmpeg crops and turns a frame as the file says. Returns whether it then lies on its side. */
static bool read_shape(const json_t *stream, const json_t *frame, movie_format *format)
{
    const json_t *crop = entry_side_data(stream, "Frame Cropping");
    const json_t *turn = entry_side_data(frame, "3x3 displaymatrix");
    turn = turn ? turn : entry_side_data(stream, "Display Matrix");
    int width = entry_whole(frame, "width") - entry_whole(crop, "crop_left") -
                entry_whole(crop, "crop_right");
    int height = entry_whole(frame, "height") - entry_whole(crop, "crop_top") -
                 entry_whole(crop, "crop_bottom");
    ratio aspect = read_ratio(frame, "sample_aspect_ratio");
    bool is_on_side = abs(entry_whole(turn, "rotation") % 180) == 90;
    format->shape.width = is_on_side ? height : width;
    format->shape.height = is_on_side ? width : height;
    format->pixel_aspect =
        is_on_side && aspect.numerator ? (ratio){aspect.denominator, aspect.numerator} : aspect;
    format->storage.is_reshaped = turn || crop;
    format->storage.degrees = entry_whole(turn, "rotation");
    return is_on_side;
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

/* For frames that we cannot convert ourselves: ffmpeg gives the RGB that loses least. */
static void choose_rgb(const char *name, int matrix, movie_format *format)
{
    movie_storage *storage = &format->storage;
    const json_t *layout =
        entry_find(json_object_get(storage->contents->root, "pixel_formats"), "name", name);
    const json_t *flags = json_object_get(layout, "flags");
    int bits = entry_whole(json_array_get(json_object_get(layout, "components"), 0), "bit_depth");
    format->shape.channels = 3 + entry_whole(flags, "alpha");
    format->shape.depth = bits > 8 ? FSY_U16 : FSY_U8;
    g_autofree char *as_rgb = planes_name(&storage->layout, &format->shape);
    storage->is_converted = !g_str_equal(name, as_rgb);
    storage->pixel_format = g_intern_string(as_rgb);
    if (entry_whole(flags, "rgb") || entry_whole(layout, "nb_components") < 3)
        format->tags.colour.matrix = MATRIX_RGB, format->tags.colour.range = IO_RANGE_UNKNOWN;
    else if (planes_know_matrix(matrix))
        storage->converted_from = matrix;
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

static void read_layout(const movie_stream *stream, const json_t *frame, bool is_on_side,
                        movie_format *format)
{
    movie_storage *storage = &format->storage;
    const io_colour *colour = &format->tags.colour;
    const char *name = entry_text(frame, "pix_fmt"), *site = entry_text(frame, "chroma_location");
    int matrix = colour->matrix ? colour->matrix : likely_matrix(colour, frame);
    storage->decoder = decoder_for_alpha(stream);
    g_autoptr(GString) given =
        g_string_new(storage->decoder && g_str_equal(name, "yuv420p") ? "yuva420p" : name);
    if (is_on_side) /* chroma that is halved one way alone cannot be turned */
        g_string_replace(given, "422p", "444p", 1);
    plane_layout planes;
    if (!planes_parse_name(given->str, &planes) || !planes_know_matrix(matrix)) {
        choose_rgb(given->str, matrix, format);
        return;
    }
    planes.matrix = matrix;
    planes.is_full_range |= colour->range == IO_RANGE_FULL;
    storage->layout = planes;
    storage->pixel_format = g_intern_string(given->str);
    storage->chroma_site = planes.halves_x ? g_intern_string(*site ? site : "unspecified") : NULL;
    format->shape.channels = 3 + planes.has_alpha;
    format->shape.depth = planes.bits > 8 ? FSY_U16 : FSY_U8;
    format->tags.bits = planes.bits > 8 && planes.bits < 16 ? planes.bits : 0;
}

/* The rate that ffmpeg takes the stream to have. */
static ratio guess_rate(const movie_stream *stream, bool is_timed, bool is_interlaced)
{
    ratio base = read_ratio(stream->json, "r_frame_rate");
    ratio mean = read_ratio(stream->json, "avg_frame_rate");
    double often = ratio_value(base), usually = ratio_value(mean);
    if (!often || (often > FASTEST_BASE_RATE && usually > 0 && usually < FASTEST_MEAN_RATE))
        return usually > 0 ? mean : (ratio){25, 1};
    /* The base rate may be that of fields, as in any bare H.264 stream for a newer ffprobe. */
    bool is_of_fields = is_timed ? is_interlaced && fabs(often - 2 * usually) < 0.01 * often
                                 : g_str_equal(stream->codec, "h264") && often != usually;
    if (is_of_fields && base.numerator % 2 == 0)
        base.numerator /= 2;
    return base;
}

/* Where ffmpeg's clock starts, with the streams of probe_add_clock(). */
static double find_origin(const movie_storage *storage)
{
    const movie_contents *contents = storage->contents;
    double origin = entry_number(contents->streams[storage->stream].json, "start_time");
    for (int i = 0; i < contents->stream_count; i++)
        if (is_heard(&contents->streams[i]))
            origin = fmin(origin, entry_number(contents->streams[i].json, "start_time"));
    if (!packets_may_jump(contents))
        origin = entry_number(json_object_get(contents->root, "format"), "start_time");
    return isnan(origin) ? 0 : origin;
}

static void read_times(const GArray *packets, const json_t *frame, movie_format *format)
{
    movie_storage *storage = &format->storage;
    const movie_stream *stream = &storage->contents->streams[storage->stream];
    static const char *const field_orders[] = {"tt", "bb", "tb", "bt", NULL};
    storage->is_interlaced = entry_whole(frame, "interlaced_frame") ||
                             g_strv_contains(field_orders, entry_text(stream->json, "field_order"));
    /* The frame knows best: ffprobe calls every interlaced H.264 stream "tt". */
    storage->is_bottom_first = entry_whole(frame, "interlaced_frame")
                                   ? !entry_whole(frame, "top_field_first")
                                   : *entry_text(stream->json, "field_order") == 'b';
    storage->origin = find_origin(storage);
    double first = entry_number(frame, "best_effort_timestamp_time");
    storage->picture_start = isnan(first) ? 0 : first - storage->origin;
    g_autoptr(GArray) times = packets_times(packets, storage->contents, storage->stream);
    format->rate = guess_rate(stream, times->len > 0, storage->is_interlaced);
    timing_settle(format, (double *)(void *)times->data, (int)times->len,
                  entry_number(stream->json, "time_base"));
}

static void keep_first(json_t *entry, void *first)
{
    if (!*(json_t **)first)
        *(json_t **)first = json_incref(entry);
}

/* A broadcast may start with packets that cannot be decoded, so each try reads more of them. */
static ffmpeg *list_frames(const char *path, const char *stream, int packet_count, GError **error)
{
    g_autofree char *options = g_strdup_printf(
        "-select_streams %s -read_intervals %%+#%d -show_frames", stream, packet_count);
    return listing_start(path, options, error);
}

/* Takes over `process`, which lists the first packet of the first stream of video. */
static json_t *find_first_frame(const char *path, const movie_storage *storage, ffmpeg *process,
                                guint packet_count, GError **error)
{
    enum { GROWTH = 16 };
    g_autofree char *stream = g_strdup_printf("%d", storage->stream);
    if (storage->is_later_stream) {
        ffmpeg_free(process);
        process = list_frames(path, stream, 1, error);
    }
    for (gint64 count = 1; process; count *= GROWTH) {
        g_autoptr(json_t) frame = NULL;
        g_autoptr(ffmpeg) current = g_steal_pointer(&process);
        g_autoptr(json_t) rest = listing_read(current, keep_first, &frame, error);
        if (!rest || frame)
            return rest ? g_steal_pointer(&frame) : NULL;
        const char *complaint = ffmpeg_complaint(current);
        if (count >= packet_count)
            (void)io_fail(error, "cannot be read as a movie: no frame of it can be decoded%s%s",
                          *complaint ? "; ffprobe says: " : "", complaint);
        else
            process = list_frames(path, stream, (int)MIN(count * GROWTH, INT_MAX), error);
    }
    return NULL;
}

static bool probe(const char *path, movie_format *format, GError **error)
{
    movie_storage *storage = &format->storage;
    g_autoptr(ffmpeg) whole =
        listing_start(path,
                      "-show_format -show_streams -show_chapters -show_pixel_formats "
                      "-show_entries " PACKET_ENTRIES,
                      error);
    g_autoptr(ffmpeg) start = whole ? list_frames(path, "V:0", 1, error) : NULL;
    g_autoptr(GArray) packets = g_array_new(FALSE, FALSE, sizeof(packet));
    g_autoptr(json_t) root = start ? listing_read(whole, packets_take, packets, error) : NULL;
    if (!root)
        return false;
    movie_contents *contents = contents_new(root);
    packets_find_starts(packets, contents);
    storage->contents = contents;
    if (!choose_stream(storage))
        return io_fail(error, "the file holds no video");
    g_autoptr(json_t) frame =
        find_first_frame(path, storage, g_steal_pointer(&start), packets->len, error);
    if (!frame)
        return false;
    const movie_stream *stream = &contents->streams[storage->stream];
    labels_read(contents, stream, frame, &format->tags);
    read_layout(stream, frame, read_shape(stream->json, frame, format), format);
    read_times(packets, frame, format);
    return true;
}

bool movie_probe(const char *path, movie_format *format, GError **error)
{
    *format = (movie_format){0};
    return probe(path, format, error) || io_blame(error, path);
}
