#include "clip/readback.h"

#include "base/image.h"

bool clip_end_read(gpu *gpu, clip_readback *readback)
{
    if (!readback->read)
        return false;
    gpu_end_read_image(gpu, readback->read, &readback->frame.image, 0);
    readback->read = NULL;
    readback->frame.number = readback->number;
    readback->frame.doubt = readback->doubt;
    readback->is_ready = true;
    return true;
}

void clip_begin_read(gpu *gpu, clip_readback *readback, int number, const clip_outputs *outputs)
{
    const clip_picture *picture = &outputs->result;
    if (gpu_status(gpu) != FSY_OK)
        return;
    fsy_status status = image_prepare(&readback->frame.image, picture->texture->width,
                                      picture->texture->height, picture->channels, picture->depth);
    if (status != FSY_OK)
        gpu_fail(gpu, status, "%s", fsy_error_message());
    gpu_readback *read = gpu_begin_read(gpu, picture->texture);
    clip_end_read(gpu, readback);
    readback->number = number;
    readback->doubt = outputs->doubt;
    readback->read = read;
}

void clip_readback_release(gpu *gpu, clip_readback *readback)
{
    if (readback->read)
        gpu_end_read(gpu, readback->read, NULL);
    fsy_image_free(&readback->frame.image);
}
