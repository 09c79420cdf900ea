#include "clip/readback.h"

#include "base/image.h"

#include <stdlib.h>

static void flush_result(const video_clip *clip, video_outbox *outbox)
{
    gpu_end_read_image(clip->gpu, outbox->result, &outbox->image, 0);
    outbox->result = NULL;
    if (gpu_status(clip->gpu) == FSY_OK)
        video_obey(clip, clip->video.write(clip->video.user, outbox->frame, &outbox->image));
}

static void flush_spooled(const video_clip *clip, video_outbox *outbox)
{
    size_t size;
    void *bytes = parcel_end(clip->gpu, &outbox->spooled, &size);
    if (bytes)
        video_obey(clip,
                   clip->video.spool(clip->video.user, outbox->frame, (fsy_blob){bytes, size}));
    free(bytes);
}

void video_flush(const video_clip *clip, video_outbox *outbox)
{
    if (outbox->result)
        flush_result(clip, outbox);
    if (outbox->spooled.reads[0])
        flush_spooled(clip, outbox);
}

void video_post_result(const video_clip *clip, video_outbox *outbox, int frame,
                       const gpu_texture *result, const video_key *key)
{
    if (gpu_status(clip->gpu) != FSY_OK)
        return;
    fsy_status status =
        image_prepare(&outbox->image, result->width, result->height, key->channels, key->depth);
    if (status != FSY_OK)
        gpu_fail(clip->gpu, status, "%s", fsy_error_message());
    gpu_readback *read = gpu_begin_read(clip->gpu, result);
    video_flush(clip, outbox);
    outbox->frame = frame;
    outbox->result = read;
}

void video_post_spooled(const video_clip *clip, video_outbox *outbox, int frame, parcel spooled)
{
    video_flush(clip, outbox);
    outbox->frame = frame;
    outbox->spooled = spooled;
}

void video_close_outbox(const video_clip *clip, video_outbox *outbox)
{
    video_flush(clip, outbox);
    fsy_image_free(&outbox->image);
}
