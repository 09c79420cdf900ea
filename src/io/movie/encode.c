#include "io/movie/encode.h"

#include "io/base/file.h"
#include "io/image/timecode.h"
#include "io/movie/description.h"
#include "io/movie/matroska_muxer.h"
#include "io/movie/pack.h"
#include "io/movie/probe.h"
#include "io/movie/quicktime.h"

#include <string.h>

struct movie_encoder {
    char *path, *test_folder;
    movie_format format;
    movie_source source;
    movie_encoding encoding;
    picture_plan plan;
    movie_view view;
    headroom *headroom; /* or NULL */

    GThread *tester; /* runs the test encodes, and owns the fields below until it is joined */
    GError *refusal;
    const char *picture_encoder;
    GArray *tracks; /* NULL if the movie takes nothing but pictures */
    io_draft *draft, *description_file, *cut_file;
    ffmpeg *process;
    bool has_free_keys; /* of its description */
    int frame_count;
};

/* What one run of ffmpeg writes. */
typedef struct run {
    bool is_test;
    bool is_bare; /* the picture alone */
    const track *tracks;
    int track_count;
} run;

static run whole_run(const movie_encoder *self, bool is_test)
{
    return self->tracks ? (run){is_test, false, (const track *)(void *)self->tracks->data,
                                (int)self->tracks->len}
                        : (run){is_test, .is_bare = true};
}

static void add_frames_input(ffmpeg *process, const movie_encoder *self)
{
    const fsy_image *shape = &self->plan.shape;
    ratio rate = self->format.rate;
    g_autofree char *layout = planes_name(&self->plan.layout, shape);
    if (matroska_is_needed(&self->plan, &self->view))
        ffmpeg_add(process, "-f matroska -r %d/%d", rate.numerator, rate.denominator);
    else
        ffmpeg_add(process, "-f rawvideo -pix_fmt %s -s %dx%d -framerate %d/%d", layout,
                   shape->width, shape->height, rate.numerator, rate.denominator);
    picture_add_input_options(process, &self->plan);
    ffmpeg_add(process, "-i pipe:0");
}

/* Adds the inputs and options that carry over the footage's other tracks, tags and chapters. */
static bool add_footage(movie_encoder *self, const char *folder, run run, GError **error)
{
    ffmpeg *process = self->process;
    g_auto(description) description = description_make(&self->source, run.tracks, run.track_count);
    self->description_file = io_draft_new_in(folder, NULL, error);
    if (!self->description_file || !io_draft_append(self->description_file, description.text->str,
                                                    description.text->len, error))
        return false;
    if (!run.is_test && !tracks_cut(self->tracks, &self->source, folder, &self->cut_file, error))
        return false;
    tracks_add_input(process, &self->source, run.is_test);
    ffmpeg_add(process, "-f ffmetadata");
    ffmpeg_add_input(process, io_draft_path(self->description_file));
    if (self->cut_file) { /* its timestamps are already right, and must not be shifted */
        ffmpeg_add(process, "-seek_timestamp 1");
        ffmpeg_add_input(process, io_draft_path(self->cut_file));
    }
    probe_add_clock(process, FOOTAGE_INPUT, &self->source.format->storage);
    ffmpeg_add(process, "-map %d:v", FRAMES_INPUT);
    tracks_add_output(process, run.tracks, run.track_count, &self->source, self->plan.container,
                      self->cut_file != NULL);
    description_add_output(process, &description);
    self->has_free_keys = description.has_free_keys;
    return true;
}

static void add_muxer(ffmpeg *process, const movie_encoder *self)
{
    const container *container = self->plan.container;
    if (timecode_is_valid(self->format.tags.timecode))
        ffmpeg_add(process, "-timecode %s", self->format.tags.timecode);
    if (container_has_boxes(container))
        ffmpeg_add(process, "-movflags +write_colr%s%s",
                   container->family == FAMILY_MP4 ? "+faststart" : "",
                   self->has_free_keys ? "+use_metadata_tags" : "");
    if (self->view.projection || self->view.stereo) /* their MP4 boxes are not ISO standard */
        ffmpeg_add(process, "-strict unofficial");
    /* Without bitexact, Matroska and WebM get random identifiers and no two runs agree. */
    ffmpeg_add(process, "-fflags +bitexact -f %s", container->muxer);
}

static bool start(movie_encoder *self, const char *folder, run run, GError **error)
{
    self->draft = io_draft_new_in(folder, run.is_test ? NULL : self->path, error);
    if (!self->draft)
        return false;
    ffmpeg *process = self->process = ffmpeg_new();
    self->frame_count = 0;
    add_frames_input(process, self);
    if (!run.is_bare && !add_footage(self, folder, run, error))
        return false;
    picture_add_options(process, &self->plan, &self->format, self->picture_encoder);
    add_muxer(process, self);
    ffmpeg_add_output(process, io_draft_path(self->draft));
    return ffmpeg_start(process, FFMPEG_WRITE_TO, error);
}

static void stop(movie_encoder *self)
{
    g_clear_pointer(&self->process, ffmpeg_free);
    g_clear_pointer(&self->draft, io_draft_free);
    g_clear_pointer(&self->description_file, io_draft_free);
    g_clear_pointer(&self->cut_file, io_draft_free);
}

static bool send_frame(movie_encoder *self, const void *bytes, size_t size)
{
    g_autoptr(GByteArray) prefix =
        matroska_is_needed(&self->plan, &self->view)
            ? matroska_frame_prefix(&self->plan, &self->view, self->frame_count++)
            : NULL;
    return (!prefix || ffmpeg_write(self->process, prefix->data, prefix->len)) &&
           ffmpeg_write(self->process, bytes, size);
}

static bool test_encode(movie_encoder *self, run run, GError **error)
{
    size_t size = planes_bytes(&self->plan.layout, &self->plan.shape);
    g_autofree void *blank = g_try_malloc0(size);
    bool works = blank ? start(self, self->test_folder, run, error)
                       : io_fail(error, "out of memory for a frame");
    if (works) {
        send_frame(self, blank, size);
        works = ffmpeg_finish(self->process, error);
    }
    stop(self);
    return works;
}

/* ffmpeg's list of its encoders, or NULL. */
static char *list_encoders(void)
{
    g_autoptr(ffmpeg) process = ffmpeg_new();
    ffmpeg_add(process, "-encoders");
    if (!ffmpeg_start(process, FFMPEG_READ_FROM, NULL))
        return NULL;
    g_autofree char *list = g_string_free(ffmpeg_read_all(process), FALSE);
    return ffmpeg_finish(process, NULL) ? g_steal_pointer(&list) : NULL;
}

static bool is_listed(const char *list, movie_codec codec)
{
    bool is_there = false;
    for (int rank = 0; picture_encoder(codec, rank); rank++) {
        g_autofree char *word = g_strdup_printf(" %s ", picture_encoder(codec, rank));
        is_there |= strstr(list, word) != NULL;
    }
    return is_there;
}

static bool refuse_codec(const movie_encoder *self, const GError *cause, GError **error)
{
    movie_codec codec = self->plan.codec;
    g_autofree char *list = list_encoders();
    if (!list)
        return io_fail(error, "%s", cause->message);
    g_autoptr(GString) ways = g_string_new(NULL);
    for (movie_codec other = MOVIE_H264; other < MOVIE_GIF; other++)
        if (other != codec && (self->plan.container->codecs & CODEC_BIT(other)) &&
            is_listed(list, other))
            g_string_append_printf(ways, "-codec %s, ", codec_name(other));
    g_string_append(ways, codec == MOVIE_FFV1 ? "a folder" : "FFV1 in a .mkv file, a folder");
    if (is_listed(list, codec))
        return io_fail(error, "%s; for %s of %dx%d, try instead %s", cause->message,
                       codec_name(codec), self->plan.shape.width, self->plan.shape.height,
                       ways->str);
    return io_fail(error,
                   "this ffmpeg lacks %s, the encoder for %s; use %s, or install a fuller ffmpeg "
                   "or name one in FRAGSYNTH_FFMPEG",
                   picture_encoder(codec, 0), codec_name(codec), ways->str);
}

static bool choose_picture_encoder(movie_encoder *self, GError **error)
{
    g_autoptr(GError) cause = NULL;
    run bare = {.is_test = true, .is_bare = true};
    if (test_encode(self, bare, &cause))
        return true;
    for (int rank = 1; (self->picture_encoder = picture_encoder(self->plan.codec, rank)); rank++)
        if (test_encode(self, bare, NULL))
            return true;
    return refuse_codec(self, cause, error);
}

/* Usually one test encode of everything succeeds. If it fails, the picture and each track are
 * tested alone, to find which needs another encoder. */
static bool choose_encoders(movie_encoder *self, GError **error)
{
    self->picture_encoder = picture_encoder(self->plan.codec, 0);
    if (!self->source.path || self->plan.container->family == FAMILY_ANIMATION)
        return choose_picture_encoder(self, error);
    self->tracks = tracks_choose(&self->source, self->plan.container);
    if (!test_encode(self, whole_run(self, true), NULL)) {
        if (!choose_picture_encoder(self, error))
            return false;
        for (guint i = 0; i < self->tracks->len; i++) {
            track *each = &g_array_index(self->tracks, track, i);
            while (track_is_kept(each) && !test_encode(self, (run){true, false, each, 1}, NULL))
                track_fall_back(each);
        }
        if (!test_encode(self, whole_run(self, true), error))
            return false;
    }
    return tracks_check(self->tracks, &self->source, error);
}

static void *run_test_encodes(void *user)
{
    movie_encoder *self = user;
    if (!choose_encoders(self, &self->refusal))
        (void)io_prefix_error(&self->refusal, self->path);
    return NULL;
}

movie_encoder *movie_encoder_new(const char *path, const char *test_folder,
                                 const movie_format *format, const movie_source *source,
                                 movie_encoding encoding, GError **error)
{
    if (!movie_check_extension(path, encoding.codec, error))
        return NULL;
    const container *container = container_of(path);
    movie_encoder *self = g_new(movie_encoder, 1);
    *self = (movie_encoder){.path = g_strdup(path),
                            .test_folder = g_strdup(test_folder),
                            .format = *format,
                            .source = *source,
                            .encoding = encoding,
                            .plan = picture_choose(container, format, source, encoding),
                            .view = view_of(source)};
    if (picture_takes_headroom(&self->plan, format, source))
        self->headroom = headroom_new(&self->source.original);
    self->tester = g_thread_try_new("test encode", run_test_encodes, self, NULL);
    if (!self->tester)
        run_test_encodes(self);
    return self;
}

bool movie_encoder_suits(const movie_encoder *encoder, const movie_format *format)
{
    const movie_format *own = &encoder->format;
    const io_colour *a = &own->tags.colour, *b = &format->tags.colour;
    return own->shape.width == format->shape.width && own->shape.height == format->shape.height &&
           own->shape.channels == format->shape.channels &&
           own->shape.depth == format->shape.depth && own->tags.bits == format->tags.bits &&
           g_str_equal(own->tags.timecode, format->tags.timecode) && a->primaries == b->primaries &&
           a->transfer == b->transfer && a->matrix == b->matrix && a->range == b->range &&
           a->hdr.display_max_nits == b->hdr.display_max_nits &&
           a->hdr.max_cll_nits == b->hdr.max_cll_nits;
}

bool movie_encoder_check(movie_encoder *encoder, GPtrArray *notes, GError **error)
{
    if (encoder->tester)
        g_thread_join(g_steal_pointer(&encoder->tester));
    if (encoder->refusal) {
        g_propagate_error(error, g_error_copy(encoder->refusal));
        return false;
    }
    picture_add_notes(&encoder->plan, &encoder->format, notes);
    movie_codec codec = encoder->plan.codec;
    if (encoder->encoding.quality && (codec == MOVIE_FFV1 || codec >= MOVIE_GIF))
        g_ptr_array_add(notes, g_strdup_printf("-quality has no effect on %s", codec_name(codec)));
    view_add_notes(&encoder->view, encoder->plan.container, notes);
    if (encoder->tracks) {
        tracks_add_notes(encoder->tracks, &encoder->source, notes);
        description_add_notes(&encoder->source, encoder->tracks, encoder->plan.container, notes);
    }
    return true;
}

bool movie_encoder_start(movie_encoder *encoder, const char *draft_folder, GError **error)
{
    return start(encoder, draft_folder, whole_run(encoder, false), error) ||
           io_prefix_error(error, encoder->path);
}

GBytes *movie_encoder_pack(const movie_encoder *encoder, int index, const fsy_image *frame,
                           const io_colour *colour, GError **error)
{
    const fsy_image *shape = &encoder->format.shape;
    GBytes *packed = NULL;
    if (frame->width != shape->width || frame->height != shape->height)
        (void)io_fail(error, "a frame does not have the movie's size");
    else
        packed = pack_frame(&encoder->plan, encoder->headroom, index, frame, colour, error);
    if (!packed)
        (void)io_prefix_error(error, encoder->path);
    return packed;
}

bool movie_encoder_add(movie_encoder *encoder, GBytes *packed, GError **error)
{
    if (send_frame(encoder, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed)))
        return true;
    if (ffmpeg_finish(encoder->process, error))
        (void)io_fail(error, "ffmpeg stopped before the last frame");
    return io_prefix_error(error, encoder->path);
}

static bool amend_index(const movie_encoder *self, GError **error)
{
    const char *path = io_draft_path(self->draft);
    int unwanted = self->tracks ? tracks_find_optional_subtitles(self->tracks) : 0;
    return (!unwanted || quicktime_disable_track(path, unwanted, error)) &&
           (self->plan.container->family != FAMILY_QUICKTIME ||
            quicktime_add_view(path, &self->view, error));
}

bool movie_encoder_finish(movie_encoder *encoder, GError **error)
{
    if (!ffmpeg_finish(encoder->process, error))
        return io_prefix_error(error, encoder->path);
    /* Some versions of ffmpeg succeed although the disk filled while they wrote the index. */
    if (ffmpeg_said(encoder->process, "Error writing") ||
        ffmpeg_said(encoder->process, "Error closing"))
        return io_fail(error, "%s: ffmpeg failed: %s", encoder->path,
                       ffmpeg_complaint(encoder->process));
    if (container_has_boxes(encoder->plan.container) && !amend_index(encoder, error))
        return io_prefix_error(error, encoder->path);
    bool is_named = io_draft_commit(encoder->draft, error);
    stop(encoder);
    return is_named;
}

void movie_encoder_free(movie_encoder *encoder)
{
    if (!encoder)
        return;
    if (encoder->tester)
        g_thread_join(encoder->tester);
    stop(encoder);
    g_clear_error(&encoder->refusal);
    g_free(encoder->path);
    headroom_free(encoder->headroom);
    g_clear_pointer(&encoder->tracks, g_array_unref);
    g_free(encoder->test_folder);
    g_free(encoder);
}
