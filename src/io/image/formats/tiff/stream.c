#include "io/image/formats/tiff/stream.h"

#include "io/image/format.h"

#include <string.h>

#define MOST_BLOCK_BYTES ((tmsize_t)FSY_MAX_PIXELS * 4 * (tmsize_t)sizeof(float))

static tmsize_t read_bytes(thandle_t handle, void *to, tmsize_t wanted)
{
    tiff_stream *stream = handle;
    uint64_t start = MIN(stream->position, stream->size);
    size_t count = MIN((uint64_t)wanted, stream->size - start);
    stream->is_cut_off |= count < (size_t)wanted;
    if (count > 0)
        memcpy(to, stream->bytes + start, count);
    stream->position += count;
    return (tmsize_t)count;
}

static tmsize_t write_bytes(thandle_t handle, void *from, tmsize_t count)
{
    tiff_stream *stream = handle;
    uint64_t end = stream->position + (uint64_t)count;
    if (end > stream->size) {
        g_byte_array_set_size(stream->written, (guint)end);
        if (stream->position > stream->size)
            memset(stream->written->data + stream->size, 0, stream->position - stream->size);
        stream->bytes = stream->written->data;
        stream->size = end;
    }
    memcpy(stream->written->data + stream->position, from, (size_t)count);
    stream->position = end;
    return count;
}

static toff_t seek(thandle_t handle, toff_t offset, int origin)
{
    tiff_stream *stream = handle;
    uint64_t start = origin == SEEK_SET ? 0 : origin == SEEK_CUR ? stream->position : stream->size;
    return stream->position = start + offset;
}

static toff_t tell_size(thandle_t handle)
{
    return ((tiff_stream *)handle)->size;
}

static int close_nothing(G_GNUC_UNUSED thandle_t handle)
{
    return 0;
}

static int on_error(G_GNUC_UNUSED TIFF *tiff, void *user, G_GNUC_UNUSED const char *module,
                    const char *format, va_list values)
{
    tiff_stream *stream = user;
    if (!*stream->complaint)
        g_vsnprintf(stream->complaint, sizeof stream->complaint, format, values);
    return true;
}

/* These codecs only warn of damage. */
static int on_warning(TIFF *tiff, void *user, const char *module, const char *format,
                      va_list values)
{
    if (!module || !(g_str_equal(module, "JPEGLib") || g_str_has_prefix(module, "Fax") ||
                     g_str_has_prefix(module, "PackBits")))
        return true;
    ((tiff_stream *)user)->lost_pixels = true;
    return on_error(tiff, user, module, format, values);
}

static bool open_stream(tiff_stream *stream, const char *mode, GError **error)
{
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options)
        return io_fail(error, "out of memory");
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, MOST_BLOCK_BYTES);
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, stream);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_warning, stream);
    stream->tiff = TIFFClientOpenExt("TIFF", mode, stream, read_bytes, write_bytes, seek,
                                     close_nothing, tell_size, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    return stream->tiff || tiff_stream_fail(stream, error);
}

bool tiff_stream_read(tiff_stream *stream, const uint8_t *bytes, size_t size, GError **error)
{
    stream->bytes = bytes;
    stream->size = size;
    return open_stream(stream, "rmO", error); /* no mapping, and offsets only as they are needed */
}

bool tiff_stream_write(tiff_stream *stream, GError **error)
{
    stream->written = g_byte_array_new();
    return open_stream(stream, "wm", error);
}

bool tiff_stream_fail(const tiff_stream *stream, GError **error)
{
    return io_fail(error, "bad TIFF: %s",
                   stream->is_cut_off   ? IO_CUT_OFF
                   : *stream->complaint ? stream->complaint
                                        : "the file is damaged");
}

GBytes *tiff_stream_finish(tiff_stream *stream, GError **error)
{
    if (!TIFFWriteDirectory(stream->tiff)) {
        tiff_stream_fail(stream, error);
        return NULL;
    }
    g_clear_pointer(&stream->tiff, TIFFClose);
    return g_byte_array_free_to_bytes(g_steal_pointer(&stream->written));
}

void tiff_stream_clear(tiff_stream *stream)
{
    g_clear_pointer(&stream->tiff, TIFFClose);
    g_clear_pointer(&stream->written, g_byte_array_unref);
}
