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

/* The room is made only now, since the caller may have taken the last one. */
static void end_picture(gpu *gpu, clip_readback *readback, int read)
{
    const fsy_image *shape = &readback->shapes[read];
    fsy_image *room = room_for(readback, read);
    if (gpu_latch(gpu,
                  image_prepare(room, shape->width, shape->height, shape->channels, shape->depth)))
        gpu_end_read_image(gpu, readback->reads[read], room, 0);
    else
        gpu_end_read(gpu, readback->reads[read], NULL);
}

bool clip_end_read(gpu *gpu, clip_readback *readback)
{
    if (!readback->reads[RESULT])
        return false;
    for (int i = 0; i < CLIP_READ_COUNT; i++)
        if (readback->reads[i])
            end_picture(gpu, readback, i);
    bool has_coverage = readback->reads[COVERAGE] && gpu_status(gpu) == FSY_OK;
    readback->frame.unexplained = has_coverage ? mean_of(&readback->coverage) : 0;
    memset(readback->reads, 0, sizeof readback->reads);
    readback->frame.number = readback->span.first;
    readback->repeats = readback->span.count - 1;
    readback->direction = readback->span.direction;
    readback->frame.doubt = readback->doubt;
    readback->is_ready = true;
    return true;
}

void clip_begin_read(gpu *gpu, clip_readback *readback, clip_span span, const clip_outputs *outputs,
                     uint32_t passes)
{
    clip_picture pictures[CLIP_READ_COUNT] = {
        outputs->result, [COVERAGE] = {outputs->coverage, 1, FSY_F32}};
    memcpy(&pictures[FIRST_PASS], outputs->passes, sizeof outputs->passes);
    uint32_t wanted =
        1u << RESULT | passes << FIRST_PASS | (outputs->coverage ? 1u << COVERAGE : 0);
    /* These start before the last frame's end, so that the device has work meanwhile. */
    gpu_readback *reads[CLIP_READ_COUNT] = {0};
    for (int i = 0; i < CLIP_READ_COUNT && gpu_status(gpu) == FSY_OK; i++) {
        if (wanted >> i & 1 && !pictures[i].texture)
            gpu_fail(gpu, FSY_GPU_ERROR, "the method left out a picture that was asked for");
        else if (wanted >> i & 1)
            reads[i] = gpu_begin_read(gpu, pictures[i].texture);
    }
    if (!reads[RESULT])
        return;
    clip_end_read(gpu, readback);
    readback->span = span;
    readback->doubt = outputs->doubt;
    for (int i = 0; i < CLIP_READ_COUNT; i++) {
        const gpu_texture *texture = pictures[i].texture;
        readback->reads[i] = reads[i];
        if (reads[i])
            readback->shapes[i] = (fsy_image){texture->width, texture->height, pictures[i].channels,
                                              pictures[i].depth};
    }
}

bool clip_repeat_read(clip_readback *readback)
{
    if (readback->repeats == 0)
        return false;
    readback->repeats--;
    readback->frame.number += readback->direction;
    return true;
}

static fsy_image copy_of(const fsy_image *image)
{
    fsy_image copy = {0};
    if (image->pixels && fsy_image_alloc(&copy, image->width, image->height, image->channels,
                                         image->depth) == FSY_OK)
        memcpy(copy.pixels, image->pixels, fsy_image_bytes(image));
    return copy;
}

fsy_image clip_readback_take(clip_readback *readback, const fsy_image *picture)
{
    for (int i = RESULT; i < COVERAGE; i++) {
        fsy_image *room = room_for(readback, i), taken = *room;
        if (room == picture && readback->repeats > 0)
            return copy_of(room);
        if (room == picture) {
            *room = (fsy_image){0};
            return taken;
        }
    }
    return (fsy_image){0};
}

void clip_readback_release(gpu *gpu, clip_readback *readback)
{
    for (int i = 0; i < CLIP_READ_COUNT; i++) {
        if (readback->reads[i])
            gpu_end_read(gpu, readback->reads[i], NULL);
        fsy_image_free(room_for(readback, i));
    }
}
