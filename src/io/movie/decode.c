#include "io/image/image.h"
#include "io/movie/ffmpeg.h"
#include "io/movie/movie.h"

#include <string.h>

#define MAX_PROBE_BYTES 65536

const char *movie_pixel_format(const fsy_image *shape)
{
    /* Without "le" or "be", ffmpeg takes the host's byte order. */
    static const char *const names[][2] = {
        {"gray", "gray16"}, {"ya8", "ya16"}, {"rgb24", "rgb48"}, {"rgba", "rgba64"}};
    return names[shape->channels - 1][shape->depth != FSY_U8];
}

static ffmpeg *reader_of(const char *path, const char *decoder, const char *encoder)
{
    ffmpeg *reader = ffmpeg_new();
    if (decoder)
        ffmpeg_add(reader, "-c:V:0 %s", decoder);
    ffmpeg_add_input(reader, path);
    ffmpeg_add(reader, "-map 0:V:0 -c:v %s", encoder); /* the capital V leaves out cover art */
    return reader;
}

/* ffmpeg's "framecrc" listing of the first frame. The caller finishes `probe`. */
static char *list_first_frame(ffmpeg *probe, GError **error)
{
    ffmpeg_add(probe, "-frames:v 1 -f framecrc pipe:1");
    if (!ffmpeg_start(probe, FFMPEG_READ_FROM, error))
        return NULL;
    char *listing = g_malloc0(MAX_PROBE_BYTES + 1);
    ffmpeg_read(probe, listing, MAX_PROBE_BYTES);
    return listing;
}

/* VP8 and VP9 keep alpha in a packet's side data, which ffmpeg's own decoders pass over. */
static const char *decoder_for_alpha(const char *path)
{
    if (!g_regex_match_simple("\\.(webm|mkv)$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return NULL;
    g_autoptr(ffmpeg) probe = reader_of(path, NULL, "copy");
    g_autofree char *listing = list_first_frame(probe, NULL);
    if (!listing || !ffmpeg_finish(probe, NULL) || !strstr(listing, ", S="))
        return NULL;
    if (strstr(listing, "#codec_id 0: vp9"))
        return "libvpx-vp9";
    return strstr(listing, "#codec_id 0: vp8") ? "libvpx" : NULL;
}

/* Finds the numbers that the groups of `expression` match. */
static bool find_numbers(const char *text, const char *expression, int *first, int *second)
{
    g_autoptr(GRegex) regex = g_regex_new(expression, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match))
        return false;
    g_auto(GStrv) groups = g_match_info_fetch_all(match);
    *first = (int)MIN(g_ascii_strtoll(groups[1], NULL, 10), INT_MAX);
    if (second)
        *second = (int)MIN(g_ascii_strtoll(groups[2], NULL, 10), INT_MAX);
    return true;
}

/* Reads the header of ffmpeg's "framecrc" listing, and the size in bytes of its one frame. */
static bool parse_listing(const char *listing, movie_format *format)
{
    fsy_image *shape = &format->shape;
    ratio *rate = &format->rate, *aspect = &format->pixel_aspect;
    int bytes;
    if (!find_numbers(listing, "^#dimensions 0: ([1-9]\\d*)x([1-9]\\d*)", &shape->width,
                      &shape->height) ||
        !find_numbers(listing, "^#tb 0: ([1-9]\\d*)/([1-9]\\d*)", &rate->denominator,
                      &rate->numerator) ||
        !find_numbers(listing, "^0,(?:[^,]*,){3} *(\\d+),", &bytes, NULL))
        return false;
    find_numbers(listing, "^#sar 0: (\\d+)/([1-9]\\d*)", &aspect->numerator, &aspect->denominator);
    int pixel_bytes = bytes / shape->width / shape->height;
    shape->depth = pixel_bytes > 4 ? FSY_U16 : FSY_U8;
    shape->channels = shape->depth == FSY_U16 ? pixel_bytes / 2 : pixel_bytes;
    return shape->channels == 3 || shape->channels == 4;
}

/* Asks ffmpeg itself rather than ffprobe: its answer is what decoding will give, after rotation,
 * with whichever of our layouts loses least. */
bool movie_probe(const char *path, movie_format *format, GError **error)
{
    *format = (movie_format){.pixel_aspect = {0, 1}, .decoder = decoder_for_alpha(path)};
    g_autoptr(ffmpeg) probe = reader_of(path, format->decoder, "rawvideo");
    ffmpeg_add(probe, "-vf format=rgb24|rgba|rgb48|rgba64");
    g_autofree char *listing = list_first_frame(probe, error);
    if (!listing)
        return io_blame(error, path);
    bool ran = ffmpeg_finish(probe, NULL);
    if (!ran && !strstr(ffmpeg_complaint(probe), "matches no streams"))
        return io_fail(error, "%s: cannot be read as a movie; ffmpeg says: %s", path,
                       ffmpeg_complaint(probe));
    return (ran && parse_listing(listing, format)) ||
           io_fail(error, "%s: the file holds no video", path);
}

struct movie_decoder {
    char *path;
    ffmpeg *process;
    fsy_image frame;
};

movie_decoder *movie_decoder_new(const char *path, const movie_format *format, GError **error)
{
    g_autoptr(movie_decoder) self = g_new(movie_decoder, 1);
    *self = (movie_decoder){g_strdup(path), reader_of(path, format->decoder, "rawvideo")};
    const fsy_image *shape = &format->shape;
    /* A raw stream has no times, so ffmpeg repeats or drops frames to keep the rate. */
    ffmpeg_add(self->process, "-pix_fmt %s -s %dx%d -f rawvideo pipe:1", movie_pixel_format(shape),
               shape->width, shape->height);
    bool started = (io_alloc_image(&self->frame, shape->width, shape->height, shape->channels,
                                   shape->depth, error) &&
                    ffmpeg_start(self->process, FFMPEG_READ_FROM, error)) ||
                   io_blame(error, path);
    return started ? g_steal_pointer(&self) : NULL;
}

void movie_decoder_free(movie_decoder *decoder)
{
    if (!decoder)
        return;
    ffmpeg_free(decoder->process);
    fsy_image_free(&decoder->frame);
    g_free(decoder->path);
    g_free(decoder);
}

const fsy_image *movie_decoder_next(movie_decoder *decoder)
{
    size_t size = fsy_image_bytes(&decoder->frame);
    return ffmpeg_read(decoder->process, decoder->frame.pixels, size) == size ? &decoder->frame
                                                                              : NULL;
}

/* ffmpeg succeeds on a file that just stops, as after a broken download. */
static bool says_cut_off(const char *complaint)
{
    return strstr(complaint, "partial file") || strstr(complaint, "ended prematurely");
}

bool movie_decoder_finish(movie_decoder *decoder, GPtrArray *notes, GError **error)
{
    if (!ffmpeg_finish(decoder->process, error))
        return io_blame(error, decoder->path);
    const char *complaint = ffmpeg_complaint(decoder->process);
    if (says_cut_off(complaint))
        return io_fail(error, "%s: the movie is cut off: %s", decoder->path, complaint);
    if (*complaint)
        g_ptr_array_add(notes, g_strdup_printf("%s may be damaged: %s", decoder->path, complaint));
    return true;
}
