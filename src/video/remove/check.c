#include "video/remove/check.h"

#include "base/maths.h"
#include "base/status.h"
#include "clip/objects.h"

#define TRACED_GROW_SHARE 0.01 /* of the longer side */

int fsy_traced_grow(int width, int height)
{
    return 1 + (int)(TRACED_GROW_SHARE * max_int(width, height));
}

fsy_status remove_check_key(fsy_input_check *check, const clip_given_key *key)
{
    if (!check->is_traced)
        return FSY_OK;
    matte_drawing drawing = matte_study(&key->picture->image);
    if (drawing.count > FSY_MAX_OBJECTS || drawing.share == 1)
        return status_fail(FSY_BAD_ARGUMENT,
                           "%s covers the whole frame, or is no mask; paint only what to remove, "
                           "white on black. A clean plate needs masks beside it",
                           key->name);
    if (drawing.share == 0 && clip_count_blank_key(check))
        return status_fail(FSY_BAD_ARGUMENT, "%s is empty; paint what to remove, white on black",
                           key->name);
    return FSY_OK;
}
