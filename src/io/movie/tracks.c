#include "io/movie/tracks.h"

#include "io/base/position.h"
#include "io/movie/probe.h"
#include "io/movie/sound.h"

#define TEST_ENCODE_SECONDS 0.25
#define LONGEST_SECONDS 1e7

/* Some cameras write GPS positions as subtitles. This reads up to the end of the result, since a
 * receiver may take minutes to get its first fix. */
static bool subtitles_tell_position(const movie_stream *stream, const movie_source *source)
{
    g_autoptr(ffmpeg) process = ffmpeg_new();
    if (source->is_excerpt)
        ffmpeg_add(process, "-t %" G_GINT64_FORMAT "us",
                   microseconds(source_start(source) + source_seconds(source)));
    ffmpeg_add_input(process, source->path);
    ffmpeg_add(process, "-map 0:%d -f srt pipe:1", stream->index);
    if (!ffmpeg_start(process, FFMPEG_READ_FROM, NULL))
        return true;
    g_autoptr(GString) text = ffmpeg_read_all(process);
    return text_tells_position(text->str);
}

/* Any codec may be copied into the same kind of container that it came from. */
static bool may_copy(const movie_stream *stream, track_codecs codecs, const movie_source *source,
                     const container *container)
{
    g_autofree char *known = g_strdup_printf("^(%s)$", codecs.copied);
    const struct container *own = container_of(source->path);
    return (own && own->family == container->family) ||
           g_regex_match_simple(known, stream->codec, 0, 0);
}

static bool is_font(const movie_stream *stream)
{
    return stream->type == STREAM_ATTACHMENT &&
           g_regex_match_simple("font|truetype|opentype", stream_tag(stream, "mimetype"), 0, 0);
}

static track_way best_way(const movie_stream *stream, const movie_source *source,
                          const container *container)
{
    bool keeps_all = source->metadata == IO_METADATA_ALL;
    switch (stream->type) {
    case STREAM_VIDEO:
        return TRACK_STALE;
    case STREAM_AUDIO:
        if (!*stream->codec)
            return TRACK_UNFIT;
        return may_copy(stream, container->sound, source, container) &&
                       sound_fits_as_it_is(stream, source, container)
                   ? TRACK_COPIED
                   : TRACK_ENCODED;
    case STREAM_SUBTITLE:
        if (!*stream->codec || !container->subtitles.copied)
            return TRACK_UNFIT;
        if (!keeps_all && subtitles_tell_position(stream, source))
            return TRACK_PRIVATE;
        return may_copy(stream, container->subtitles, source, container) ? TRACK_COPIED
                                                                         : TRACK_ENCODED;
    case STREAM_ATTACHMENT:
        if (g_str_has_prefix(stream_tag(stream, "mimetype"), "image/"))
            return TRACK_STALE;
        if (container->family != FAMILY_MATROSKA)
            return TRACK_UNFIT;
        return keeps_all || is_font(stream) ? TRACK_COPIED : TRACK_PRIVATE;
    default:
        if (!*stream->codec || !container_has_boxes(container))
            return TRACK_UNFIT;
        return keeps_all ? TRACK_COPIED : TRACK_PRIVATE;
    }
}

/* Timecode and chapters, which QuickTime keeps as tracks, are written anew. */
static bool is_passed_over(const movie_stream *stream, const movie_source *source,
                           const container *container)
{
    static const char *const remade[] = {"tmcd", "text", NULL};
    return stream->index == source->format->storage.stream ||
           (stream->type == STREAM_AUDIO && stream->channels == 0) ||
           (stream->type == STREAM_DATA && g_strv_contains(remade, stream->codec_tag)) ||
           (is_font(stream) && container->family != FAMILY_MATROSKA);
}

GArray *tracks_choose(const movie_source *source, const container *container)
{
    GArray *tracks = g_array_new(FALSE, FALSE, sizeof(track));
    const movie_contents *contents = source->path ? source->format->storage.contents : NULL;
    for (int i = 0; contents && i < contents->stream_count; i++) {
        const movie_stream *stream = &contents->streams[i];
        if (!is_passed_over(stream, source, container))
            g_array_append_vals(tracks, &(track){stream, best_way(stream, source, container)}, 1);
    }
    return tracks;
}

void track_fall_back(track *track)
{
    const movie_stream *stream = track->stream;
    if (track->way == TRACK_COPIED &&
        (stream->type == STREAM_AUDIO || stream->type == STREAM_SUBTITLE))
        track->way = TRACK_ENCODED;
    else
        track->way =
            track->way == TRACK_ENCODED && stream->channels > 2 ? TRACK_STEREO : TRACK_UNFIT;
}

/* The timestamps are shifted instead of seeking, which is not exact in every container. */
void tracks_add_input(ffmpeg *process, const movie_source *source, bool is_test)
{
    if (is_test)
        ffmpeg_add(process, "-t %" G_GINT64_FORMAT "us", microseconds(TEST_ENCODE_SECONDS));
    else
        ffmpeg_add(process, "-itsoffset %" G_GINT64_FORMAT "us",
                   microseconds(-source_start(source)));
    ffmpeg_add_input(process, source->path);
}

/* Only subtitles and data need a run of their own. Sound is cut while it is encoded. */
static bool needs_cut(const track *track, const movie_source *source)
{
    stream_type type = track->stream->type;
    return track_is_kept(track) && (type == STREAM_SUBTITLE || type == STREAM_DATA) &&
           (source->is_excerpt || source_start(source) > 0);
}

/* Drops the packets that lie outside the picture's time, and shortens those that lie across an end.
 * It is a run of its own, since in ffmpeg 5 these filters lose the last packet of a stream that is
 * encoded, or that is not read to its end. */
bool tracks_cut(const GArray *tracks, const movie_source *source, const char *folder,
                io_draft **file, GError **error)
{
    g_autoptr(GString) maps = g_string_new(NULL);
    for (guint i = 0; i < tracks->len; i++)
        if (needs_cut(&g_array_index(tracks, track, i), source))
            g_string_append_printf(maps, "-map 0:%d ",
                                   g_array_index(tracks, track, i).stream->index);
    if (maps->len == 0)
        return true;
    if (!(*file = io_draft_new_in(folder, NULL, error)))
        return false;
    const movie_storage *storage = &source->format->storage;
    gint64 end = microseconds(source->is_excerpt ? source_seconds(source) : LONGEST_SECONDS);
    g_autoptr(ffmpeg) process = ffmpeg_new();
    tracks_add_input(process, source, false);
    /* ffmpeg cannot open Matroska without a packet, so a last track holds a sample of silence. */
    ffmpeg_add(process, "-f s16le -i pipe:0");
    probe_add_clock(process, 0, storage);
    ffmpeg_add(process,
               "%s-map 1 -c copy -map_chapters -1 -bsf noise=amount=0:"
               "drop=lt(pts\\,0)*lte(pts+d\\,0)+gte(pts*tb\\,%" G_GINT64_FORMAT "e-6),"
               "setts=pts=max(PTS\\,0):dts=max(PTS\\,0):"
               "duration=min(PTS+DURATION\\,%" G_GINT64_FORMAT "e-6/TB)-max(PTS\\,0) -f %s",
               maps->str, end, end,
               g_str_equal(storage->contents->demuxer, "mov") ? "mov" : "matroska");
    ffmpeg_add_output(process, io_draft_path(*file));
    if (!ffmpeg_start(process, FFMPEG_WRITE_TO, error))
        return false;
    ffmpeg_write(process, &(int16_t){0}, sizeof(int16_t));
    return ffmpeg_finish(process, error);
}

/* Left to itself, ffmpeg makes the first track of each kind a default one. */
static void add_disposition(ffmpeg *process, int number, const movie_stream *stream)
{
    g_autoptr(GString) names = g_string_new(NULL);
    json_t *all = json_object_get(stream->json, "disposition");
    for (void *at = json_object_iter(all); at; at = json_object_iter_next(all, at))
        if (stream_has_disposition(stream, json_object_iter_key(at)))
            g_string_append_printf(names, "+%s", json_object_iter_key(at));
    ffmpeg_add(process, "-disposition:%d %s", number, names->len ? names->str + 1 : "0");
}

void tracks_add_output(ffmpeg *process, const track *tracks, int count, const movie_source *source,
                       const container *container, bool is_cut)
{
    ffmpeg_add(process, "-disposition:0 default");
    for (int i = 0, number = 0, cut_count = 0; i < count; i++) {
        const track *track = &tracks[i];
        const movie_stream *stream = track->stream;
        if (!track_is_kept(track))
            continue;
        number++;
        if (is_cut && needs_cut(track, source))
            ffmpeg_add(process, "-map %d:%d", CUT_INPUT, cut_count++);
        else
            ffmpeg_add(process, "-map %d:%d", FOOTAGE_INPUT, stream->index);
        add_disposition(process, number, stream);
        if (track->way == TRACK_COPIED)
            ffmpeg_add(process, "-c:%d copy", number);
        else if (stream->type == STREAM_SUBTITLE)
            ffmpeg_add(process, "-c:%d %s", number, container->subtitles.encoder);
        else
            sound_add_encoding(process, number, stream, source, container);
        if (track->way == TRACK_STEREO)
            ffmpeg_add(process, "-ac:%d 2", number);
    }
}

int tracks_find_optional_subtitles(const GArray *tracks)
{
    int first = 0, number = 0;
    for (guint i = 0; i < tracks->len; i++) {
        const track *each = &g_array_index(tracks, track, i);
        number += track_is_kept(each);
        if (!track_is_kept(each) || each->stream->type != STREAM_SUBTITLE)
            continue;
        if (stream_has_disposition(each->stream, "default") ||
            (!first && stream_has_disposition(each->stream, "forced")))
            return 0;
        first = first ? first : number;
    }
    return first;
}

/* For messages. A codec that ffmpeg does not know may still have a code. */
static const char *codec_of(const movie_stream *stream)
{
    if (*stream->codec && !g_str_equal(stream->codec, "bin_data"))
        return stream->codec;
    return g_ascii_isalnum(*stream->codec_tag) ? stream->codec_tag : "unknown";
}

bool tracks_check(const GArray *tracks, const movie_source *source, GError **error)
{
    const movie_stream *lost = NULL;
    for (guint i = 0; i < tracks->len; i++) {
        const track *each = &g_array_index(tracks, track, i);
        if (each->stream->type == STREAM_AUDIO && track_is_kept(each))
            return true;
        if (each->stream->type == STREAM_AUDIO && !lost)
            lost = each->stream;
    }
    return !lost ||
           io_fail(error,
                   "ffmpeg cannot carry the %s sound of %s into it; write a folder of frames, "
                   "or save the footage with AAC or PCM sound, or with none",
                   codec_of(lost), source->path);
}

static const char *fate_of(const track *track)
{
    const movie_stream *stream = track->stream;
    switch (track->way) {
    case TRACK_STEREO:
        return "is mixed down to stereo; .mkv and .mov keep all its channels";
    case TRACK_PRIVATE:
        return "is left out, since it may tell where the movie was shot; -metadata all keeps it";
    case TRACK_STALE:
        return "is left out, since it may show the picture before the edit";
    case TRACK_UNFIT:
        return *stream->codec ? "is left out, since ffmpeg cannot put it in this kind of file"
                              : "is left out, since ffmpeg cannot read it";
    default:
        return NULL;
    }
}

void tracks_add_notes(const GArray *tracks, const movie_source *source, GPtrArray *notes)
{
    static const char *const kinds[] = {[STREAM_VIDEO] = "picture",
                                        [STREAM_AUDIO] = "sound",
                                        [STREAM_SUBTITLE] = "subtitles",
                                        [STREAM_DATA] = "data",
                                        [STREAM_ATTACHMENT] = "attachment"};
    for (guint i = 0; i < tracks->len; i++) {
        const track *each = &g_array_index(tracks, track, i);
        const movie_stream *stream = each->stream;
        if (fate_of(each))
            g_ptr_array_add(notes, g_strdup_printf("track %d of %s (%s, %s) %s", stream->index,
                                                   source->path, kinds[stream->type],
                                                   codec_of(stream), fate_of(each)));
    }
    if (source->format->storage.has_captions)
        g_ptr_array_add(notes, g_strdup_printf("the closed captions inside the picture of %s are "
                                               "left out; a track of subtitles would be kept",
                                               source->path));
}
