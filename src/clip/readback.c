#include "clip/readback.h"

#include "base/image.h"

#include <string.h>

enum { RESULT, FIRST_PASS, COVERAGE = FIRST_PASS + FSY_MAX_PASSES };

static fsy_image *room_for(clip_readback *readback, int read)
{
    if (read == COVERAGE)
        return &readback->coverage;
    return read == RESULT ? &readback->frame.image : &readback->frame.passes[read - FIRST_PASS];
}

static float mean_of(const fsy_image *image)
{
    size_t count = (size_t)image->width * (size_t)image->height;
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += fsy_image_get(image, i);
    return (float)(sum / (double)count);
}

bool clip_end_read(gpu *gpu, clip_readback *readback)
{
    if (!readback->reads[RESULT])
        return false;
    for (int i = 0; i < CLIP_READ_COUNT; i++)
        if (readback->reads[i])
            gpu_end_read_image(gpu, readback->reads[i], room_for(readback, i), 0);
    bool has_coverage = readback->reads[COVERAGE] && gpu_status(gpu) == FSY_OK;
    readback->frame.unexplained = has_coverage ? mean_of(&readback->coverage) : 0;
    memset(readback->reads, 0, sizeof readback->reads);
    readback->frame.number = readback->number;
    readback->frame.doubt = readback->doubt;
    readback->is_ready = true;
    return true;
}

static gpu_readback *begin_picture(gpu *gpu, clip_picture picture, fsy_image *room)
{
    if (!picture.texture)
        gpu_fail(gpu, FSY_GPU_ERROR, "the method left out a picture that was asked for");
    else if (gpu_latch(gpu, image_prepare(room, picture.texture->width, picture.texture->height,
                                          picture.channels, picture.depth)))
        return gpu_begin_read(gpu, picture.texture);
    return NULL;
}

void clip_begin_read(gpu *gpu, clip_readback *readback, int number, const clip_outputs *outputs,
                     uint32_t passes)
{
    if (gpu_status(gpu) != FSY_OK)
        return;
    gpu_readback *reads[CLIP_READ_COUNT] = {
        begin_picture(gpu, outputs->result, &readback->frame.image)};
    for (int pass = 0; pass < FSY_MAX_PASSES; pass++)
        if (passes & FSY_PASS_BIT(pass))
            reads[FIRST_PASS + pass] =
                begin_picture(gpu, outputs->passes[pass], &readback->frame.passes[pass]);
    if (outputs->coverage)
        reads[COVERAGE] =
            begin_picture(gpu, (clip_picture){outputs->coverage, 1, FSY_F32}, &readback->coverage);
    clip_end_read(gpu, readback);
    readback->number = number;
    readback->doubt = outputs->doubt;
    memcpy(readback->reads, reads, sizeof reads);
}

void clip_readback_release(gpu *gpu, clip_readback *readback)
{
    for (int i = 0; i < CLIP_READ_COUNT; i++) {
        if (readback->reads[i])
            gpu_end_read(gpu, readback->reads[i], NULL);
        fsy_image_free(room_for(readback, i));
    }
}
