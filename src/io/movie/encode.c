#include "io/base/file.h"
#include "io/image/image.h"
#include "io/movie/ffmpeg.h"
#include "io/movie/movie.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

/* Players take untagged video for either of two colour standards, so we convert and say which. */
#define TO_BT709                                                                                   \
    "scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_inp,"                             \
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709"
#define TAG_BT709 " -colorspace bt709 -color_primaries bt709 -color_trc bt709"
/* As exact as the default preset at -crf 16, and 7% larger, in under half the time. */
#define H264 "-c:v libx264 -preset veryfast -crf 15" TAG_BT709 " -pix_fmt"
#define VP9 "-c:v libvpx-vp9 -crf 20 -b:v 0 -row-mt 1 -cpu-used 4" TAG_BT709 " -pix_fmt"

typedef struct codec {
    const char *filters, *options, *caveat;
} codec;

static const codec h264 = {TO_BT709, H264 " yuv420p"};
static const codec h264_any_size = {
    TO_BT709, H264 " yuv444p",
    "a side is odd, so the movie is H.264 4:4:4, which phones and some players do not show"};
static const codec vp9 = {TO_BT709, VP9 " yuv420p"};
static const codec vp9_alpha = {TO_BT709, VP9 " yuva420p"};
static const codec prores = {TO_BT709, "-c:v prores_ks -profile:v 4444" TAG_BT709};
static const codec ffv1 = {"null", "-c:v ffv1 -level 3"};
/* A palette for each frame: one for all would hold the whole movie in memory. */
static const codec gif = {"split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1",
                          "-c:v gif"};

typedef struct container {
    const char *extension, *muxer;
    const codec *plain, *deep, *with_alpha; /* the last is NULL where alpha has no place */
    const char *sound_copy; /* options that keep the sound as it is; NULL for a silent kind */
} container;

#define COPY_ANY "-c:a copy"
/* MP4 can hold sound that few players know. This filter refuses any but AAC, which they all do. */
#define COPY_AAC "-c:a copy -bsf:a aac_adtstoasc"

static const container containers[] = {
    {".mp4", "mp4 -movflags +faststart", &h264, &h264, NULL, COPY_AAC},
    {".m4v", "mp4 -movflags +faststart", &h264, &h264, NULL, COPY_AAC},
    {".mov", "mov", &h264, &prores, &prores, COPY_ANY},
    {".mkv", "matroska", &ffv1, &ffv1, &ffv1, COPY_ANY},
    {".webm", "webm", &vp9, &vp9, &vp9_alpha, COPY_ANY},
    {".avi", "avi", &h264, &h264, NULL, COPY_ANY},
    {".gif", "gif", &gif, &gif, &gif},
    {".3gp"},
    {".flv"},
    {".m2ts"},
    {".mpeg"},
    {".mpg"},
    {".mts"},
    {".mxf"},
    {".ogv"},
    {".ts"},
    {".wmv"},
};

/* Tried in turn, until the container takes one. */
typedef enum sound_way { SOUND_COPIED, SOUND_ENCODED, SOUND_FIRST_TRACK } sound_way;

struct movie_encoder {
    char *path, *sound_path;
    movie_format format;
    movie_sound sound;
    const container *container;
    const codec *codec;
    sound_way sound_way;
    io_draft *draft;
    ffmpeg *process;
};

static const container *container_of(const char *path)
{
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < G_N_ELEMENTS(containers); i++)
        if (g_ascii_strcasecmp(extension, containers[i].extension) == 0)
            return &containers[i];
    return NULL;
}

bool movie_has_extension(const char *path)
{
    return container_of(path) != NULL;
}

char *movie_list_extensions(void)
{
    GString *list = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(containers); i++)
        if (containers[i].muxer)
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", containers[i].extension);
    return g_string_free(list, FALSE);
}

bool movie_check_extension(const char *path, GError **error)
{
    const container *container = container_of(path);
    g_autofree char *known = movie_list_extensions();
    return (container && container->muxer) ||
           io_fail(error, "%s: movies are written as %s", path, known);
}

static bool has_alpha(const fsy_image *shape)
{
    return shape->channels % 2 == 0;
}

static const codec *codec_for(const container *container, const fsy_image *shape)
{
    if (has_alpha(shape) && container->with_alpha)
        return container->with_alpha;
    const codec *chosen = shape->depth == FSY_U8 ? container->plain : container->deep;
    return chosen == &h264 && (shape->width % 2 || shape->height % 2) ? &h264_any_size : chosen;
}

const char *movie_encoder_caveat(const movie_encoder *encoder)
{
    if (has_alpha(&encoder->format.shape) && !encoder->container->with_alpha)
        return "this kind of movie drops transparency; .mov, .mkv, .webm or a folder keeps it";
    return encoder->codec->caveat;
}

static gint64 microseconds(int frames, ratio rate)
{
    return (gint64)((double)frames * rate.denominator / rate.numerator * G_USEC_PER_SEC);
}

static void add_sound(ffmpeg *process, const movie_encoder *encoder, bool is_trial)
{
    const movie_sound *sound = &encoder->sound;
    ratio rate = encoder->format.rate;
    if (sound->is_excerpt)
        ffmpeg_add(process, "-ss %" G_GINT64_FORMAT "us", microseconds(sound->first_frame, rate));
    if (sound->is_excerpt || is_trial)
        ffmpeg_add(process, "-t %" G_GINT64_FORMAT "us",
                   is_trial ? G_USEC_PER_SEC / 4 : microseconds(sound->frame_count, rate));
    ffmpeg_add_input(process, encoder->sound_path);
    ffmpeg_add(process, "-map 0:v -map_chapters -1");
    if (encoder->sound_way == SOUND_COPIED)
        ffmpeg_add(process, "-map 1:a? %s", encoder->container->sound_copy);
    else
        ffmpeg_add(process, encoder->sound_way == SOUND_ENCODED ? "-map 1:a? -b:a 192k"
                                                                : "-map 1:a:0? -ac 2");
}

static bool start(movie_encoder *encoder, bool is_trial, GError **error)
{
    const movie_format *format = &encoder->format;
    ffmpeg *process = encoder->process = ffmpeg_new();
    ffmpeg_add(process, "-f rawvideo -pix_fmt %s -s %dx%d -framerate %d/%d -i pipe:0",
               movie_pixel_format(&format->shape), format->shape.width, format->shape.height,
               format->rate.numerator, format->rate.denominator);
    if (encoder->sound_path)
        add_sound(process, encoder, is_trial);
    ffmpeg_add(process, "-vf setsar=sar=%d/%d:max=65535,%s %s", format->pixel_aspect.numerator,
               format->pixel_aspect.denominator, encoder->codec->filters, encoder->codec->options);
    /* Without bitexact, Matroska and WebM get random identifiers and no two runs agree. */
    ffmpeg_add(process, "-fflags +bitexact -f %s", encoder->container->muxer);
    ffmpeg_add_output(process, io_draft_path(encoder->draft));
    return ffmpeg_start(process, FFMPEG_WRITE_TO, error);
}

static bool try_out(movie_encoder *encoder, GError **error)
{
    size_t size = fsy_image_bytes(&encoder->format.shape);
    bool works = start(encoder, true, error);
    if (works) {
        void *blank = g_malloc0(size);
        ffmpeg_write(encoder->process, blank, size);
        g_free(blank);
        works = ffmpeg_finish(encoder->process, error);
    }
    g_clear_pointer(&encoder->process, ffmpeg_free);
    return works;
}

static bool choose_sound(movie_encoder *encoder, GError **error)
{
    /* A copy could be cut only between packets, so an excerpt is always encoded. */
    encoder->sound_way = encoder->sound.is_excerpt ? SOUND_ENCODED : SOUND_COPIED;
    for (; encoder->sound_path && encoder->sound_way < SOUND_FIRST_TRACK; encoder->sound_way++)
        if (try_out(encoder, NULL))
            return true;
    return try_out(encoder, error) || io_blame(error, encoder->path);
}

movie_encoder *movie_encoder_new(const char *path, const char *draft_folder,
                                 const movie_format *format, const movie_sound *sound,
                                 GError **error)
{
    if (!movie_check_extension(path, error))
        return NULL;
    const container *container = container_of(path);
    g_autofree char *never_committed = g_build_filename(draft_folder, "movie", NULL);
    movie_encoder *self = g_new(movie_encoder, 1);
    *self = (movie_encoder){.path = g_strdup(path),
                            .sound_path = container->sound_copy ? g_strdup(sound->path) : NULL,
                            .format = *format,
                            .sound = *sound,
                            .container = container,
                            .codec = codec_for(container, &format->shape),
                            .draft = io_draft_new(never_committed, error)};
    if (!self->draft || !choose_sound(self, error))
        g_clear_pointer(&self, movie_encoder_free);
    return self;
}

bool movie_encoder_add(movie_encoder *encoder, const fsy_image *frame, GError **error)
{
    const fsy_image *shape = &encoder->format.shape;
    if (frame->width != shape->width || fsy_image_bytes(frame) != fsy_image_bytes(shape))
        return io_fail(error, "%s: a frame does not have the movie's shape", encoder->path);
    if (!encoder->process && !start(encoder, false, error))
        return io_blame(error, encoder->path);
    if (ffmpeg_write(encoder->process, frame->pixels, fsy_image_bytes(frame)))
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
    if (strstr(complaint, "Error writing") || strstr(complaint, "Error closing"))
        return io_fail(error, "%s: ffmpeg failed: %s", encoder->path, complaint);
    g_autofree char *real_path = io_real_path(encoder->path);
    return g_rename(io_draft_path(encoder->draft), real_path) == 0 ||
           io_fail(error, "%s: cannot write: %s", encoder->path, g_strerror(errno));
}

void movie_encoder_free(movie_encoder *encoder)
{
    if (!encoder)
        return;
    ffmpeg_free(encoder->process);
    io_draft_free(encoder->draft);
    g_free(encoder->path);
    g_free(encoder->sound_path);
    g_free(encoder);
}
