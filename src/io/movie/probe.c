#include "io/movie/probe.h"

#include "io/movie/labels.h"
#include "io/movie/layout.h"
#include "io/movie/listing.h"
#include "io/movie/packets.h"
#include "io/movie/timing.h"

#include <math.h>

/* ffmpeg distrusts a base rate above the first of these when the mean rate is below the second: it
 * is then the container's tick rate, and not a frame rate. */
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

/* The rate that ffmpeg takes the stream to have. */
static ratio guess_rate(const movie_stream *stream, bool is_timed, bool is_interlaced)
{
    ratio base = entry_ratio(stream->json, "r_frame_rate");
    ratio mean = entry_ratio(stream->json, "avg_frame_rate");
    double often = ratio_value(base), usually = ratio_value(mean);
    if (!often || (often > FASTEST_BASE_RATE && usually > 0 && usually < FASTEST_MEAN_RATE))
        return usually > 0 ? mean : (ratio){25, 1};
    /* The base rate may count fields. Newer versions of ffprobe do that for every elementary H.264
     * stream. */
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

static void choose_rate(const GArray *times, movie_format *format)
{
    const movie_stream *stream = &format->storage.contents->streams[format->storage.stream];
    format->rate = guess_rate(stream, times->len > 0, format->storage.is_interlaced);
    timing_choose_rate(format, (double *)(void *)times->data, (int)times->len,
                       entry_number(stream->json, "time_base"));
}

static void read_times(const json_t *frame, movie_storage *storage)
{
    const movie_stream *streams = storage->contents->streams, *stream = &streams[storage->stream];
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
    storage->first_time = storage->picture_start;
    if (packets_may_jump(storage->contents))
        storage->first_time = fmax(first - entry_number(stream->json, "start_time"), 0);
}

/* VP8 and VP9 may have packets for frames that are never shown, and may change size at any frame.
 * Both show up as uneven packet times, so such a stream is decoded to get the true times. */
static bool read_frames(const char *path, const GArray *packets, survey *frames,
                        movie_format *format, GError **error)
{
    const movie_contents *contents = format->storage.contents;
    const movie_stream *stream = &contents->streams[format->storage.stream];
    g_autoptr(GArray) times = packets_times(packets, contents, stream->index);
    choose_rate(times, format);
    bool is_of_all = format->storage.is_retimed &&
                     (g_str_equal(stream->codec, "vp8") || g_str_equal(stream->codec, "vp9"));
    if ((is_of_all ||
         survey_is_needed(contents, stream, packets_count_keys(packets, stream->index))) &&
        !survey_add(frames, path, stream, is_of_all, error))
        return false;
    if (is_of_all)
        choose_rate(frames->times, format);
    return true;
}

/* Lists the stream as its container describes it, before a decoder can overwrite anything. */
static ffmpeg *list_header(const char *path, int stream, GError **error)
{
    g_autofree char *options =
        g_strdup_printf("-nofind_stream_info -select_streams %d -show_streams", stream);
    return listing_start(path, options, error);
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
    packets_find_extent(packets, contents);
    storage->contents = contents;
    if (!choose_stream(storage))
        return io_fail(error, "the file holds no video");
    g_autoptr(json_t) frame =
        find_first_frame(path, storage, g_steal_pointer(&start), packets->len, error);
    if (!frame)
        return false;
    const movie_stream *stream = &contents->streams[storage->stream];
    read_times(frame, storage);
    storage->has_captions = entry_side_data(frame, "ATSC A53 Part 4 Closed Captions") != NULL;
    g_autoptr(ffmpeg) header = NULL;
    if (labels_may_be_hidden(contents, stream) &&
        !(header = list_header(path, stream->index, error)))
        return false;
    g_auto(survey) frames = survey_of(frame);
    g_autoptr(json_t) labels = NULL;
    if (!read_frames(path, packets, &frames, format, error) ||
        (header && !(labels = listing_read(header, NULL, NULL, error))))
        return false;
    labels_read(contents, stream, frame, json_array_get(json_object_get(labels, "streams"), 0),
                &format->tags);
    return layout_choose(&frames, format, error);
}

bool movie_probe(const char *path, movie_format *format, GError **error)
{
    *format = (movie_format){0};
    return probe(path, format, error) || io_prefix_error(error, path);
}
