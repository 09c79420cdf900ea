#include "io/image/formats/webp_animation.h"

#include "io/base/file.h"
#include "io/image/format.h"

#include <string.h>
#include <webp/demux.h>

struct webp_animation {
    GBytes *file;
    WebPAnimDecoder *decoder;
    WebPBitstreamFeatures features;
    uint8_t *canvas; /* the decoder's, in RGBA */
};

static bool start(webp_animation *self, GError **error)
{
    WebPData data = {g_bytes_get_data(self->file, NULL), g_bytes_get_size(self->file)};
    if (WebPGetFeatures(data.bytes, data.size, &self->features) == VP8_STATUS_OK) {
        if (!io_check_size(self->features.width, self->features.height, error))
            return false;
        self->decoder = WebPAnimDecoderNew(&data, NULL);
    }
    return self->decoder || io_fail(error, "bad WebP: the file is damaged or cut off");
}

webp_animation *webp_animation_open(const char *path, GError **error)
{
    webp_animation *self = g_new0(webp_animation, 1);
    self->file = io_read_file(path, IO_MOST_FILE_BYTES, error);
    if (self->file && (start(self, error) || io_prefix_error(error, path)))
        return self;
    webp_animation_free(self);
    return NULL;
}

void webp_animation_free(webp_animation *animation)
{
    if (!animation)
        return;
    WebPAnimDecoderDelete(animation->decoder);
    g_clear_pointer(&animation->file, g_bytes_unref);
    g_free(animation);
}

static size_t pixel_count(const webp_animation *self)
{
    return (size_t)self->features.width * (size_t)self->features.height;
}

/* Encoders make what a frame leaves unchanged transparent, so the file's flag says little. */
fsy_image webp_animation_shape(webp_animation *animation)
{
    uint8_t least = UINT8_MAX;
    while (least == UINT8_MAX && webp_animation_advance(animation))
        for (size_t i = 0; i < pixel_count(animation); i++)
            least &= animation->canvas[4 * i + 3];
    WebPAnimDecoderReset(animation->decoder);
    return (fsy_image){animation->features.width, animation->features.height,
                       least == UINT8_MAX ? 3 : 4, FSY_U8};
}

GArray *webp_animation_durations(const webp_animation *animation)
{
    GArray *durations = g_array_new(FALSE, FALSE, sizeof(int));
    WebPIterator frame;
    for (int more = WebPDemuxGetFrame(WebPAnimDecoderGetDemuxer(animation->decoder), 1, &frame);
         more; more = WebPDemuxNextFrame(&frame))
        g_array_append_val(durations, frame.duration);
    WebPDemuxReleaseIterator(&frame);
    return durations;
}

bool webp_animation_advance(webp_animation *animation)
{
    int end;
    return WebPAnimDecoderGetNext(animation->decoder, &animation->canvas, &end);
}

void webp_animation_get(const webp_animation *animation, const fsy_image *image)
{
    size_t step = (size_t)image->channels;
    for (size_t i = 0; i < pixel_count(animation); i++)
        memcpy((uint8_t *)image->pixels + step * i, animation->canvas + 4 * i, step);
}
