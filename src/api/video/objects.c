#include "video/roto/objects.h"
#include "base/image.h"
#include "base/status.h"

fsy_status fsy_find_objects(const fsy_image *matte, uint32_t objects[FSY_MAX_OBJECTS],
                            unsigned *shown, double *share)
{
    if (!objects || !shown || !share)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_find_objects needs places for its results");
    fsy_status status = image_check_picture(matte, "the matte");
    if (status != FSY_OK)
        return status;
    roto_drawing drawing = roto_study_matte(matte);
    *share = drawing.share;
    if (!roto_add_objects(&drawing, objects, shown))
        return status_fail(
            FSY_BAD_ARGUMENT,
            "too many colours for a matte: draw at most %d objects, each in one flat "
            "colour on black",
            FSY_MAX_OBJECTS);
    return FSY_OK;
}
