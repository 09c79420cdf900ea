/* Finds a clip's cuts through the caller's `read`. */
#include "base/status.h"

static fsy_status add_frame(const fsy_video *video, int frame, fsy_cut_finder *finder)
{
    fsy_image image = {0};
    if (!video->read(video->user, &(fsy_request){FSY_INPUT_FRAME, frame, .step = 1}, &image))
        return status_fail(FSY_CANCELLED, "a callback stopped the video");
    fsy_thumbnail thumbnail;
    fsy_status status = fsy_make_light_thumbnail(&image, video->frame_light, &thumbnail);
    return status == FSY_OK ? fsy_cut_finder_add(finder, &thumbnail) : status;
}

fsy_status fsy_find_cuts(const fsy_video *video, int first, int last, float threshold, int *cuts,
                         int *cut_count)
{
    if (!video || !video->read || !cuts || !cut_count)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_find_cuts needs a video to read, and room");
    *cut_count = 0;
    fsy_cut_finder *finder;
    fsy_status status = fsy_cut_finder_open(first, threshold, &finder);
    for (int64_t frame = first; frame <= last && status == FSY_OK; frame++)
        status = add_frame(video, (int)frame, finder);
    const fsy_transition *found;
    for (int i = 0; status == FSY_OK && (found = fsy_cut_finder_result(finder, i)); i++)
        if (found->kind == FSY_TRANSITION_CUT)
            cuts[(*cut_count)++] = found->first;
    fsy_cut_finder_close(finder);
    return status;
}
