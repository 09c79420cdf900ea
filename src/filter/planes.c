#include "base/maths.h"
#include "filter/filter.h"

int filter_plane_count(int channels)
{
    return divide_up(channels, 4);
}

int filter_plane_channels(int channels, int plane)
{
    return min_int(channels - 4 * plane, 4);
}

filter_planes filter_acquire_planes(gpu *gpu, const char *label, int width, int height,
                                    int channels)
{
    filter_planes planes = {.channels = channels};
    for (int plane = 0; plane < filter_plane_count(channels); plane++)
        planes.textures[plane] =
            gpu_acquire(gpu, label, width, height,
                        gpu_format_for(FSY_F32, filter_plane_channels(channels, plane)));
    return planes;
}

filter_planes filter_upload_planes(gpu *gpu, const char *label, const fsy_image *image)
{
    filter_planes planes = {.channels = image->channels};
    for (int plane = 0; plane < filter_plane_count(image->channels); plane++)
        planes.textures[plane] = gpu_upload(gpu, label, image, 4 * plane);
    return planes;
}

void filter_release_planes(gpu *gpu, filter_planes *planes)
{
    for (int plane = 0; plane < FILTER_MAX_PLANES; plane++)
        gpu_release(gpu, &planes->textures[plane]);
}

static gpu_readback *begin_read_as(gpu *gpu, const gpu_texture *texture, gpu_format format)
{
    if (texture->format == format)
        return gpu_begin_read(gpu, texture);
    gpu_texture *converted = gpu_acquire_like(gpu, "filter output", texture, format);
    filter_copy(gpu, texture, converted);
    gpu_readback *readback = gpu_begin_read(gpu, converted);
    gpu_release(gpu, &converted);
    return readback;
}

void filter_read_planes(gpu *gpu, const filter_planes *planes, fsy_image *image)
{
    int count = filter_plane_count(planes->channels);
    gpu_readback *readbacks[FILTER_MAX_PLANES];
    for (int plane = 0; plane < count; plane++) {
        int channels = filter_plane_channels(planes->channels, plane);
        readbacks[plane] =
            begin_read_as(gpu, planes->textures[plane], gpu_format_for(image->depth, channels));
    }
    for (int plane = 0; plane < count; plane++)
        gpu_end_read_image(gpu, readbacks[plane], image, 4 * plane);
}
