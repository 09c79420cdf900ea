#include "io/base/file.h"
#include "io/image/channels.h"
#include "io/image/image.h"
#include "io/image/timecode.h"
#include "io/movie/picture.h"
#include "io/movie/sound.h"
#include "io/movie/text.h"
#include "io/movie/wrapper.h"

#include <string.h>

struct movie_encoder {
    char *path, *sound_path, *trial_folder;
    movie_format format;
    movie_sound sound;
    movie_encoding encoding;
    picture_plan plan;

    GThread *trial; /* which alone uses the rest, until it is joined */
    GError *refusal;
    const char *picture_encoder;
    sound_way sound_way;
    io_draft *draft;
    ffmpeg *process;
    int frame_count;
};

static bool is_wrapped(const movie_encoder *self)
{
    return wrapper_is_needed(&self->format.tags.colour.hdr, &self->plan.layout, &self->plan.shape);
}

static void add_frames_input(ffmpeg *process, const movie_encoder *self)
{
    const fsy_image *shape = &self->plan.shape;
    ratio rate = self->format.rate;
    g_autofree char *layout = planes_name(&self->plan.layout, shape);
    if (is_wrapped(self))
        ffmpeg_add(process, "-f matroska -r %d/%d", rate.numerator, rate.denominator);
    else
        ffmpeg_add(process, "-f rawvideo -pix_fmt %s -s %dx%d -framerate %d/%d", layout,
                   shape->width, shape->height, rate.numerator, rate.denominator);
    picture_add_input_options(process, &self->plan);
    ffmpeg_add(process, "-i pipe:0");
}

static bool start(movie_encoder *self, const char *folder, bool is_trial, GError **error)
{
    self->draft = io_draft_new_in(folder, is_trial ? NULL : self->path, error);
    if (!self->draft)
        return false;
    ffmpeg *process = self->process = ffmpeg_new();
    self->frame_count = 0;
    add_frames_input(process, self);
    if (self->sound_way != SOUND_NONE) {
        sound_add_input(process, &self->sound, &self->format, is_trial);
        sound_add_tracks(process, &self->sound, &self->format, self->plan.container,
                         self->sound_way);
    }
    picture_add_options(process, &self->plan, &self->format, self->picture_encoder);
    if (timecode_is_valid(self->format.tags.timecode))
        ffmpeg_add(process, "-timecode %s", self->format.tags.timecode);
    /* Without bitexact, Matroska and WebM get random identifiers and no two runs agree. */
    ffmpeg_add(process, "-fflags +bitexact -f %s", self->plan.container->muxer);
    ffmpeg_add_output(process, io_draft_path(self->draft));
    return ffmpeg_start(process, FFMPEG_WRITE_TO, error);
}

static void stop(movie_encoder *self)
{
    g_clear_pointer(&self->process, ffmpeg_free);
    g_clear_pointer(&self->draft, io_draft_free);
}

static bool send_frame(movie_encoder *self, const void *bytes, size_t size)
{
    g_autoptr(GByteArray) prefix =
        is_wrapped(self) ? wrapper_prefix(&self->format.tags.colour.hdr, &self->plan.layout,
                                          &self->plan.shape, self->frame_count++)
                         : NULL;
    return (!prefix || ffmpeg_write(self->process, prefix->data, prefix->len)) &&
           ffmpeg_write(self->process, bytes, size);
}

static bool try_out(movie_encoder *self, sound_way way, GError **error)
{
    size_t size = planes_bytes(&self->plan.layout, &self->plan.shape);
    g_autofree void *blank = g_try_malloc0(size);
    self->sound_way = way;
    bool works = blank ? start(self, self->trial_folder, true, error)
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
    enum { MOST_BYTES = 1 << 18 };
    g_autoptr(ffmpeg) process = ffmpeg_new();
    ffmpeg_add(process, "-encoders");
    if (!ffmpeg_start(process, FFMPEG_READ_FROM, NULL))
        return NULL;
    g_autofree char *list = g_malloc0(MOST_BYTES + 1);
    ffmpeg_read(process, list, MOST_BYTES);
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
    self->picture_encoder = picture_encoder(self->plan.codec, 0);
    if (try_out(self, SOUND_NONE, &cause))
        return true;
    for (int rank = 1; (self->picture_encoder = picture_encoder(self->plan.codec, rank)); rank++)
        if (try_out(self, SOUND_NONE, NULL))
            return true;
    return refuse_codec(self, cause, error);
}

/* One run is enough where all is well. Otherwise picture and sound are tried apart. */
static bool choose_encoders(movie_encoder *self, GError **error)
{
    self->picture_encoder = picture_encoder(self->plan.codec, 0);
    if (!self->sound.path)
        return choose_picture_encoder(self, error);
    if (try_out(self, SOUND_FITTED, NULL))
        return true;
    if (!choose_picture_encoder(self, error))
        return false;
    g_autoptr(GError) cause = NULL;
    return try_out(self, SOUND_FITTED, NULL) || try_out(self, SOUND_ENCODED, NULL) ||
           try_out(self, SOUND_FIRST_TRACK, &cause) ||
           io_fail(error,
                   "it cannot take the %s sound of %s; use .mkv or a folder, or footage without "
                   "that sound (%s)",
                   self->format.storage.tracks[0].codec, self->sound.path, cause->message);
}

static void *run_trial(void *user)
{
    movie_encoder *self = user;
    if (!choose_encoders(self, &self->refusal))
        (void)io_blame(&self->refusal, self->path);
    return NULL;
}

movie_encoder *movie_encoder_new(const char *path, const char *trial_folder,
                                 const movie_format *format, const movie_sound *sound,
                                 movie_encoding encoding, GError **error)
{
    if (!movie_check_extension(path, encoding.codec, error))
        return NULL;
    const container *container = container_of(path);
    bool has_sound = container->copied_sound && format->storage.track_count > 0;
    movie_encoder *self = g_new(movie_encoder, 1);
    *self = (movie_encoder){.path = g_strdup(path),
                            .sound_path = has_sound ? g_strdup(sound->path) : NULL,
                            .trial_folder = g_strdup(trial_folder),
                            .format = *format,
                            .sound = *sound,
                            .encoding = encoding,
                            .plan = picture_choose(container, format, encoding)};
    self->sound.path = self->sound_path;
    self->trial = g_thread_try_new("trial", run_trial, self, NULL);
    if (!self->trial)
        run_trial(self);
    return self;
}

bool movie_encoder_suits(const movie_encoder *encoder, const movie_format *format)
{
    const movie_format *own = &encoder->format;
    const io_colour *a = &own->tags.colour, *b = &format->tags.colour;
    return own->shape.channels == format->shape.channels &&
           own->shape.depth == format->shape.depth && own->tags.bits == format->tags.bits &&
           g_str_equal(own->tags.timecode, format->tags.timecode) && a->primaries == b->primaries &&
           a->transfer == b->transfer && a->matrix == b->matrix && a->range == b->range &&
           a->hdr.display_max_nits == b->hdr.display_max_nits &&
           a->hdr.max_cll_nits == b->hdr.max_cll_nits;
}

bool movie_encoder_check(movie_encoder *encoder, GPtrArray *notes, GError **error)
{
    if (encoder->trial)
        g_thread_join(g_steal_pointer(&encoder->trial));
    if (encoder->refusal) {
        g_propagate_error(error, g_error_copy(encoder->refusal));
        return false;
    }
    picture_add_notes(&encoder->plan, &encoder->format, notes);
    movie_codec codec = encoder->plan.codec;
    if (encoder->encoding.quality && (codec == MOVIE_FFV1 || codec == MOVIE_GIF))
        g_ptr_array_add(notes, g_strdup_printf("-quality has no effect on %s", codec_name(codec)));
    if (encoder->sound_way == SOUND_FIRST_TRACK)
        g_ptr_array_add(notes, g_strdup("it takes only the first track of sound, as stereo"));
    return true;
}

bool movie_encoder_start(movie_encoder *encoder, const char *draft_folder, GError **error)
{
    return start(encoder, draft_folder, false, error) || io_blame(error, encoder->path);
}

static void free_image(void *image)
{
    fsy_image_free(image);
    g_free(image);
}

GBytes *movie_encoder_pack(const movie_encoder *encoder, const fsy_image *frame, GError **error)
{
    const fsy_image *shape = &encoder->plan.shape;
    const plane_layout *layout = &encoder->plan.layout;
    size_t size = planes_bytes(layout, shape);
    if (frame->width != shape->width || frame->height != shape->height) {
        (void)io_fail(error, "%s: a frame does not have the movie's size", encoder->path);
        return NULL;
    }
    g_auto(fsy_image) converted = {0};
    if (layout->matrix == MATRIX_RGB || frame->channels != shape->channels ||
        frame->depth != shape->depth) {
        if (!io_convert(frame, shape->channels, shape->depth, &converted, error))
            return NULL;
        frame = &converted;
    }
    if (layout->matrix == MATRIX_RGB) {
        fsy_image *kept = g_memdup2(&converted, sizeof converted);
        converted = (fsy_image){0};
        return g_bytes_new_with_free_func(kept->pixels, size, free_image, kept);
    }
    void *planes = g_try_malloc(size);
    if (!planes) {
        (void)io_fail(error, "%s: out of memory for a frame", encoder->path);
        return NULL;
    }
    planes_pack(layout, frame, planes);
    return g_bytes_new_take(planes, size);
}

bool movie_encoder_add(movie_encoder *encoder, GBytes *packed, GError **error)
{
    if (send_frame(encoder, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed)))
        return true;
    if (ffmpeg_finish(encoder->process, error))
        (void)io_fail(error, "ffmpeg stopped before the last frame");
    return io_blame(error, encoder->path);
}

bool movie_encoder_finish(movie_encoder *encoder, GError **error)
{
    if (!ffmpeg_finish(encoder->process, error))
        return io_blame(error, encoder->path);
    /* Some versions of ffmpeg succeed although the disk filled while they wrote the index. */
    const char *complaint = ffmpeg_complaint(encoder->process);
    if (text_has(complaint, "Error (writing|closing)"))
        return io_fail(error, "%s: ffmpeg failed: %s", encoder->path, complaint);
    return io_draft_commit(encoder->draft, error);
}

void movie_encoder_free(movie_encoder *encoder)
{
    if (!encoder)
        return;
    if (encoder->trial)
        g_thread_join(encoder->trial);
    stop(encoder);
    g_clear_error(&encoder->refusal);
    g_free(encoder->path);
    g_free(encoder->sound_path);
    g_free(encoder->trial_folder);
    g_free(encoder);
}
