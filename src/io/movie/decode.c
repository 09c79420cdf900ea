#include "io/image/image.h"
#include "io/movie/animation.h"
#include "io/movie/probe.h"
#include "io/movie/timing.h"
#include "io/movie/truncation.h"

struct movie_decoder {
    char *path;
    movie_format format;
    ffmpeg *process; /* NULL if `animation` decodes the file */
    animation *animation;
    int frame_count;
    fsy_image frame; /* this and `stored` are the buffers of movie_decoder_next() */
    void *stored;
};

static bool is_changing(const movie_storage *storage)
{
    return storage->changes_shape || storage->changes_colour;
}

static bool needs_options(const movie_storage *storage)
{
    return storage->decoder || storage->is_converted || storage->is_retimed ||
           storage->is_reshaped || storage->is_later_stream || is_changing(storage);
}

/* A frame of another shape is fitted into the movie's, between black bars. */
static void append_scaling(GString *filters, const movie_format *format)
{
    const movie_storage *storage = &format->storage;
    int width = format->shape.width, height = format->shape.height;
    ratio aspect = format->pixel_aspect.numerator ? format->pixel_aspect : (ratio){1, 1};
    const char *matrix = storage->converted_from == MATRIX_BT709    ? "bt709"
                         : storage->converted_from == MATRIX_BT2020 ? "bt2020"
                                                                    : "auto";
    g_string_append_printf(
        filters, ",scale=in_color_matrix=%s:flags=bicubic+accurate_rnd+full_chroma_int", matrix);
    if (storage->changes_shape)
        g_string_append_printf(filters,
                               ":eval=frame:w='clip(round(%d*dar*%d/%d),1,%d)'"
                               ":h='clip(round(%d/dar*%d/%d),1,%d)',"
                               "format=%s,pad=%d:%d:(ow-iw)/2:(oh-ih)/2:eval=frame",
                               height, aspect.denominator, aspect.numerator, width, width,
                               aspect.numerator, aspect.denominator, height, storage->pixel_format,
                               width, height);
    else
        g_string_append_printf(filters, ":w=%d:h=%d", width, height);
}

static void add_filters(ffmpeg *process, const movie_format *format)
{
    const movie_storage *storage = &format->storage;
    if (!needs_options(storage))
        return;
    g_autofree char *timing = storage->is_retimed ? timing_filters(format) : NULL;
    g_autoptr(GString) filters = g_string_new(timing ? timing : "null");
    if (storage->reading != MOVIE_READ_BY_FFMPEG)
        append_scaling(filters, format);
    ffmpeg_add(process, "-vf %s -pix_fmt %s", filters->str, storage->pixel_format);
    if (storage->is_retimed)
        ffmpeg_add(process, "-r %d/%d", format->rate.numerator, format->rate.denominator);
}

/* The output has no timestamps, so where ffmpeg cannot decode a frame it repeats the one before. */
static ffmpeg *start_reading(const char *path, const movie_format *format, GError **error)
{
    const movie_storage *storage = &format->storage;
    g_autoptr(ffmpeg) process = ffmpeg_new();
    if (storage->decoder)
        ffmpeg_add(process, "-c:%d %s", storage->stream, storage->decoder);
    ffmpeg_add_input(process, path);
    if (storage->contents)
        ffmpeg_add(process, "-map 0:%d", storage->stream);
    else
        ffmpeg_add(process, "-map 0:V:0"); /* the capital V leaves out cover art */
    add_filters(process, format);
    ffmpeg_add(process, "-avioflags direct -f rawvideo pipe:1"); /* whole frames, not 32 KiB */
    if (ffmpeg_start(process, FFMPEG_READ_FROM, error))
        return g_steal_pointer(&process);
    (void)io_prefix_error(error, path);
    return NULL;
}

/* Takes over the process or the animation. Both are NULL after an error. */
static movie_decoder *adopt(ffmpeg *process, animation *animation, const char *path,
                            const movie_format *format, GError **error)
{
    g_autoptr(movie_decoder) self = g_new(movie_decoder, 1);
    *self = (movie_decoder){g_strdup(path), *format, process, animation};
    contents_ref(format->storage.contents);
    const fsy_image *shape = &format->shape;
    bool fine = (process || animation) && (io_alloc_image(&self->frame, shape->width, shape->height,
                                                          shape->channels, shape->depth, error) ||
                                           io_prefix_error(error, path));
    return fine ? g_steal_pointer(&self) : NULL;
}

movie_decoder *movie_decoder_new(const char *path, const movie_format *format, GError **error)
{
    if (format->storage.contents)
        return adopt(start_reading(path, format, error), NULL, path, format, error);
    movie_format known = *format;
    return adopt(NULL, animation_open(path, &known, error), path, format, error);
}

static void add_notes(const char *path, const movie_format *format, GPtrArray *notes)
{
    if (format->storage.is_interlaced)
        g_ptr_array_add(notes, g_strdup_printf("%s is interlaced, and each pair of fields is taken "
                                               "for one picture; if it shows combing, deinterlace "
                                               "it first, as with ffmpeg's bwdif filter",
                                               path));
    if (format->storage.is_uneven)
        g_ptr_array_add(notes,
                        g_strdup_printf("%s is unevenly timed, so it is read at %.5g frames a "
                                        "second, with frames repeated where needed",
                                        path, ratio_value(format->rate)));
    if (format->storage.dropped_count)
        g_ptr_array_add(notes, g_strdup_printf("%s has frames that come too closely to be shown, "
                                               "and %d of them are dropped",
                                               path, format->storage.dropped_count));
    if (format->storage.changes_shape)
        g_ptr_array_add(notes, g_strdup_printf("%s changes its size on the way, so each frame is "
                                               "fitted into the largest, %dx%d",
                                               path, format->shape.width, format->shape.height));
}

/* Most movies need no options, so their decoding starts while they are still being probed. */
movie_decoder *movie_open(const char *path, movie_format *format, GPtrArray *notes, GError **error)
{
    if (animation_is_webp(path)) {
        *format = (movie_format){.pixel_aspect = {0, 1}};
        animation *animation = animation_open(path, format, error);
        add_notes(path, format, notes);
        return adopt(NULL, animation, path, format, error);
    }
    g_autoptr(ffmpeg) plain = start_reading(path, &(movie_format){0}, error);
    if (!plain)
        return NULL;
    movie_decoder *decoder = NULL;
    if (movie_probe(path, format, error)) {
        add_notes(path, format, notes);
        decoder = needs_options(&format->storage)
                      ? movie_decoder_new(path, format, error)
                      : adopt(g_steal_pointer(&plain), NULL, path, format, error);
    }
    contents_unref(format->storage.contents);
    if (!decoder)
        format->storage.contents = NULL;
    return decoder;
}

void movie_decoder_free(movie_decoder *decoder)
{
    if (!decoder)
        return;
    ffmpeg_free(decoder->process);
    animation_free(decoder->animation);
    contents_unref(decoder->format.storage.contents);
    fsy_image_free(&decoder->frame);
    g_free(decoder->stored);
    g_free(decoder->path);
    g_free(decoder);
}

size_t movie_stored_bytes(const movie_format *format)
{
    return planes_bytes(&format->storage.layout, &format->shape);
}

bool movie_decoder_read(movie_decoder *decoder, void *stored)
{
    size_t size = movie_stored_bytes(&decoder->format);
    bool is_whole = decoder->animation ? animation_read(decoder->animation, stored)
                                       : ffmpeg_read(decoder->process, stored, size) == size;
    decoder->frame_count += is_whole;
    return is_whole;
}

const fsy_image *movie_decoder_next(movie_decoder *decoder)
{
    const plane_layout *layout = &decoder->format.storage.layout;
    if (layout->matrix == MATRIX_RGB)
        return movie_decoder_read(decoder, decoder->frame.pixels) ? &decoder->frame : NULL;
    if (!decoder->stored)
        decoder->stored = g_malloc(movie_stored_bytes(&decoder->format));
    if (!movie_decoder_read(decoder, decoder->stored))
        return NULL;
    planes_unpack(layout, decoder->stored, &decoder->frame);
    return &decoder->frame;
}

bool movie_decoder_finish(movie_decoder *decoder, GPtrArray *notes, GError **error)
{
    if (decoder->animation)
        return animation_finish(decoder->animation, error) || io_prefix_error(error, decoder->path);
    if (!ffmpeg_finish(decoder->process, error))
        return io_prefix_error(error, decoder->path);
    const char *complaint = ffmpeg_complaint(decoder->process), *path = decoder->path;
    const char *demuxer = decoder->format.storage.contents->demuxer;
    int count = decoder->frame_count;
    bool is_cut_off = ffmpeg_said(decoder->process, "partial file") ||
                      ffmpeg_said(decoder->process, "ended prematurely") ||
                      movie_is_truncated(path, decoder->format.storage.contents);
    /* The others are streams, and a recording of one may well stop anywhere. */
    if (is_cut_off && (g_str_equal(demuxer, "mov") || g_str_equal(demuxer, "matroska")))
        return io_fail(error, "%s: the movie is cut off after %d frames; -range takes fewer", path,
                       count);
    if (is_cut_off)
        g_ptr_array_add(notes, g_strdup_printf("%s is cut off after %d frames, and the last may be "
                                               "damaged",
                                               path, count));
    else if (*complaint)
        g_ptr_array_add(notes, g_strdup_printf("%s may be damaged: %s", path, complaint));
    return true;
}
