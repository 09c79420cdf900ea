/* Finds a clip's cuts through the caller's `read`. */
#include "base/status.h"

fsy_status fsy_find_cuts(const fsy_video *video, int first, int last, float threshold, int *cuts,
                         int *cut_count)
{
    if (!video || !video->read || !cuts || !cut_count)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_find_cuts needs a video to read, and room");
    fsy_thumbnail thumbnails[2];
    *cut_count = 0;
    for (int64_t frame = first; frame <= last; frame++) {
        fsy_thumbnail *now = &thumbnails[frame & 1], *before = &thumbnails[~frame & 1];
        fsy_image image = {0};
        if (!video->read(video->user, &(fsy_request){FSY_INPUT_FRAME, (int)frame, .step = 1},
                         &image))
            return status_fail(FSY_CANCELLED, "a callback stopped the video");
        fsy_status status = fsy_make_thumbnail(&image, now);
        if (status != FSY_OK)
            return status;
        if (frame > first && fsy_measure_cut(before, now) > threshold)
            cuts[(*cut_count)++] = (int)frame;
    }
    return FSY_OK;
}
