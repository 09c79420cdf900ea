#include "io/movie/probe.h"

#include "io/movie/labels.h"
#include "io/movie/text.h"
#include "io/movie/timing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_LISTING_BYTES (4 << 20)
#define TIMED_PACKETS 240
#define MOST_REORDERED 16 /* frames: those at the end of a listing may have gaps between them */
#define TALLEST_SD 576
#define NARROWEST_HD 1280

#define STREAM_LINE "^\\[info\\] +Stream #0:(\\d+)[^ ]*: "
#define FRAME_LINE "\\[info\\] n: *0 .*"

ffmpeg *probe_reader(const char *path, const char *decoder)
{
    ffmpeg *reader = ffmpeg_new();
    if (decoder)
        ffmpeg_add(reader, "-c:V:0 %s", decoder);
    ffmpeg_add_input(reader, path);
    ffmpeg_add(reader, "-map 0:V:0 -c:v rawvideo"); /* the capital V leaves out cover art */
    return reader;
}

/* The picture with the storage's tracks of sound, or with all. ffmpeg's specifier for usable
 * streams has no spelling that its old and new releases both take. */
static void copy_streams(ffmpeg *process, int input, const movie_storage *storage)
{
    ffmpeg_add(process, "-c copy -map %d:V:0", input);
    if (!storage)
        ffmpeg_add(process, "-map %d:a?", input);
    for (int i = 0; storage && i < storage->track_count; i++)
        ffmpeg_add(process, "-map %d:%d", input, storage->tracks[i].stream);
}

void probe_add_clock(ffmpeg *process, int input, const movie_storage *storage)
{
    copy_streams(process, input, storage);
    ffmpeg_add(process, "-copyinkf -frames:v 1 -f null -");
}

/* A run of ffmpeg that prints a "framecrc" listing: a header, and a line for each packet. */
typedef struct listing {
    ffmpeg *process;
    char *text;
    bool is_whole;
} listing;

static void listing_clear(listing *self)
{
    g_clear_pointer(&self->process, ffmpeg_free);
    g_clear_pointer(&self->text, g_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(listing, listing_clear)

/* Without "scale", ffmpeg may convert a frame before it turns it, and so before "showinfo". */
static bool list_first_frame(listing *self, const char *path, const movie_storage *known,
                             GError **error)
{
    listing_clear(self);
    self->process = probe_reader(path, known ? known->decoder : NULL);
    ffmpeg_add(self->process,
               "-loglevel repeat+level+verbose -threads 1 -frames:v 1 "
               "-vf showinfo=checksum=0,scale,format=rgb24|rgba|rgb48|rgba64 -f framecrc pipe:1");
    probe_add_clock(self->process, 0, known);
    return ffmpeg_start(self->process, FFMPEG_READ_FROM, error);
}

static bool list_packets(listing *self, const char *path, const movie_storage *known,
                         GError **error)
{
    listing_clear(self);
    self->process = ffmpeg_new();
    ffmpeg_add_input(self->process, path);
    copy_streams(self->process, 0, known);
    ffmpeg_add(self->process, "-frames:v %d -f framecrc pipe:1", TIMED_PACKETS);
    return ffmpeg_start(self->process, FFMPEG_READ_FROM, error);
}

static void read_listing(listing *self)
{
    self->text = g_malloc0(MAX_LISTING_BYTES + 1);
    ffmpeg_read(self->process, self->text, MAX_LISTING_BYTES);
    self->is_whole = ffmpeg_finish(self->process, NULL);
}

/* `known` is what an earlier try found, or NULL. */
static bool list_both(listing *frame, listing *packets, const char *path,
                      const movie_storage *known, GError **error)
{
    if (!list_first_frame(frame, path, known, error) || !list_packets(packets, path, known, error))
        return io_blame(error, path);
    read_listing(frame);
    read_listing(packets);
    return true;
}

/* VP8 and VP9 keep alpha in a packet's side data, which ffmpeg's own decoders pass over. */
static const char *decoder_for_alpha(const char *packets, const char *log)
{
    if (!text_has(log, "(?i)^\\[info\\] +alpha_mode *: 1"))
        return NULL;
    if (strstr(packets, "#codec_id 0: vp9"))
        return "libvpx-vp9";
    return strstr(packets, "#codec_id 0: vp8") ? "libvpx" : NULL;
}

static int whole(double number)
{
    return (int)MIN(number, INT_MAX);
}

static bool read_shape(const char *text, movie_format *format)
{
    double size[2], period[2], bytes, aspect[2] = {0, 1};
    if (!text_find_numbers(text, "^#dimensions 0: ([1-9]\\d*)x([1-9]\\d*)", size, 2) ||
        !text_find_numbers(text, "^#tb 0: ([1-9]\\d*)/([1-9]\\d*)", period, 2) ||
        !text_find_numbers(text, "^0,(?:[^,]*,){3} *(\\d+),", &bytes, 1))
        return false;
    text_find_numbers(text, "^#sar 0: (\\d+)/([1-9]\\d*)", aspect, 2);
    int pixel_bytes = whole(bytes / size[0] / size[1]);
    bool is_deep = pixel_bytes > 4;
    format->shape = (fsy_image){whole(size[0]), whole(size[1]), pixel_bytes >> is_deep,
                                is_deep ? FSY_U16 : FSY_U8};
    format->rate = (ratio){whole(period[1]), whole(period[0])};
    format->pixel_aspect = (ratio){whole(aspect[0]), whole(aspect[1])};
    return format->shape.channels == 3 || format->shape.channels == 4;
}

/* For a movie that does not say, as players choose: by the size as stored, before rotation. */
static int likely_matrix(const movie_format *format, const char *log)
{
    double size[2] = {format->shape.width, format->shape.height};
    text_find_numbers(log, "^\\[info\\] +Stream #0:.*: Video: .*?, (\\d+)x(\\d+)", size, 2);
    if (format->tags.colour.primaries == IO_PRIMARIES_BT2020)
        return MATRIX_BT2020;
    return size[0] >= NARROWEST_HD || size[1] > TALLEST_SD ? MATRIX_BT709 : MATRIX_BT601;
}

static const char *chroma_site(const char *log)
{
    g_autofree char *name = text_find(log, "^\\[info\\] +Stream #0:.*: Video: .*[( ]"
                                           "(left|center|(?:top|bottom)(?:left)?)\\),");
    return g_intern_string(name ? name : "unspecified");
}

static void read_layout(const char *log, movie_format *format)
{
    movie_storage *storage = &format->storage;
    io_colour *colour = &format->tags.colour;
    g_autofree char *name = text_find(log, FRAME_LINE " fmt:(\\w+)");
    g_autofree char *as_rgb = planes_name(&storage->layout, &format->shape);
    g_autofree char *as_stored = g_strdup_printf(STREAM_LINE "Video: .*, %s[(,]", name ? name : "");
    if (name && !text_has(log, as_stored))
        g_strlcpy(storage->turned_layout, name, sizeof storage->turned_layout);
    plane_layout planes;
    int matrix = colour->matrix ? colour->matrix : likely_matrix(format, log);
    if (!name || !planes_parse_name(name, &planes) || !planes_know_matrix(matrix)) {
        storage->is_converted = g_strcmp0(name, as_rgb) != 0;
        if (name && text_has(name, "rgb|bgr|gbr|gray|^ya|^pal|^mono"))
            colour->matrix = MATRIX_RGB, colour->range = IO_RANGE_UNKNOWN;
        else if (name && planes_know_matrix(matrix))
            storage->converted_from = matrix;
        return;
    }
    planes.matrix = matrix;
    planes.is_full_range |= colour->range == IO_RANGE_FULL;
    storage->layout = planes;
    storage->chroma_site = planes.halves_x ? chroma_site(log) : NULL;
    format->shape.channels = 3 + planes.has_alpha;
    format->shape.depth = planes.bits > 8 ? FSY_U16 : FSY_U8;
    format->tags.bits = planes.bits > 8 && planes.bits < 16 ? planes.bits : 0;
}

/* The part of a log that describes the input, for g_free(). */
static char *input_part(const char *log)
{
    const char *end = strstr(log, "\n[info] Stream mapping:");
    return g_strndup(log, end ? (size_t)(end - log) : strlen(log));
}

static void read_tracks(const char *log, movie_storage *storage)
{
    g_autofree char *input = input_part(log);
    g_autoptr(GMatchInfo) match =
        text_match(input, STREAM_LINE "Audio: (\\w+)(?!.* 0 channels)\\b");
    for (double stream; text_get_numbers(match, &stream, 1); g_match_info_next(match, NULL)) {
        bool is_new = storage->track_count < MOVIE_MOST_TRACKS;
        for (int i = 0; i < storage->track_count; i++) /* programmes may share a stream */
            is_new &= storage->tracks[i].stream != whole(stream);
        if (!is_new)
            continue;
        sound_track *track = &storage->tracks[storage->track_count++];
        g_autofree char *codec = g_match_info_fetch(match, 2);
        track->stream = whole(stream);
        g_strlcpy(track->codec, codec, sizeof track->codec);
    }
}

static void read_log(const char *log, movie_format *format)
{
    movie_storage *storage = &format->storage;
    g_autofree char *input = input_part(log);
    g_autofree char *demuxer = text_find(log, "^\\[info\\] Input #0, (\\w+)");
    g_strlcpy(storage->demuxer, demuxer ? demuxer : "", sizeof storage->demuxer);
    labels_read(log, &format->tags);
    read_layout(log, format);
    storage->is_interlaced = text_has(log, FRAME_LINE " i:[TB] ") ||
                             text_has(input, STREAM_LINE "Video: .*(top|bottom) (coded )?first");
    text_find_numbers(log, FRAME_LINE " pts_time:([-\\d.e]+)", &storage->picture_start, 1);
}

/* In seconds, ascending: when the packets are shown or, if one does not say, decoded. */
static GArray *packet_times(const char *text, int stream, double *tick)
{
    g_autofree char *header = g_strdup_printf("^#tb %d: (\\d+)/([1-9]\\d*)", stream);
    g_autofree char *line = g_strdup_printf("^%d, *(-?\\d+), *(-?\\d+),", stream);
    double unit[2] = {0, 1}, stamps[2];
    text_find_numbers(text, header, unit, 2);
    *tick = unit[0] / unit[1];
    g_autofree char *unknown = g_strdup_printf("^%d, *-?\\d+, *-\\d{19},", stream);
    int column = !text_has(text, unknown);
    GArray *times = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GMatchInfo) match = text_match(text, line);
    for (; text_get_numbers(match, stamps, 2); g_match_info_next(match, NULL)) {
        double time = *tick * stamps[column];
        guint at = times->len;
        while (at > 0 && g_array_index(times, double, at - 1) > time)
            at--;
        g_array_insert_val(times, at, time);
    }
    return times;
}

static void read_times(const char *text, movie_format *format)
{
    double tick;
    g_autoptr(GArray) sound = packet_times(text, 1, &tick);
    g_autoptr(GArray) times = packet_times(text, 0, &tick);
    format->storage.sound_start = sound->len > 0 ? g_array_index(sound, double, 0) : NAN;
    int count = (int)times->len - (times->len >= TIMED_PACKETS ? MOST_REORDERED : 0);
    timing_settle(format, (double *)(void *)times->data, count, tick);
}

bool movie_probe(const char *path, movie_format *format, GError **error)
{
    *format = (movie_format){0};
    g_auto(listing) frame = {0};
    g_auto(listing) packets = {0};
    movie_storage *storage = &format->storage;
    if (!list_both(&frame, &packets, path, NULL, error))
        return false;
    read_tracks(ffmpeg_log(frame.process), storage);
    storage->decoder = decoder_for_alpha(packets.text, ffmpeg_log(frame.process));
    /* A broadcast may announce a track that never comes, and ffmpeg refuses to copy that. */
    bool has_empty_track = text_has(ffmpeg_log(frame.process), STREAM_LINE "Audio: .* 0 channels");
    if ((storage->decoder || has_empty_track) && !list_both(&frame, &packets, path, storage, error))
        return false;
    const char *complaint = ffmpeg_complaint(frame.process);
    if (!frame.is_whole && !strstr(complaint, "matches no streams"))
        return io_fail(error, "%s: cannot be read as a movie%s; ffmpeg says: %s", path,
                       strstr(complaint, "moov atom") ? ", and may be cut off" : "", complaint);
    if (!frame.is_whole || !read_shape(frame.text, format))
        return io_fail(error, "%s: the file holds no video", path);
    read_log(ffmpeg_log(frame.process), format);
    read_times(packets.text, format);
    return true;
}
