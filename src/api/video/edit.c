#include "video/retouch/edit.h"

#include "base/image.h"
#include "base/status.h"

fsy_status fsy_find_edit(const fsy_image *key, const fsy_image *frame, fsy_image *matte)
{
    fsy_status status = image_check_picture(key, "the key");
    if (status == FSY_OK)
        status = image_check_picture(frame, "the frame");
    if (status == FSY_OK)
        status = image_check_size(key, "the key", frame->width, frame->height, "the frame");
    if (status == FSY_OK && !matte)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_find_edit needs a place for the matte");
    return status == FSY_OK ? retouch_find_matte(key, frame, matte) : status;
}
