#include "video/roto/check.h"

#include "base/status.h"
#include "clip/objects.h"

fsy_status roto_check_key(fsy_input_check *check, const clip_given_key *key)
{
    matte_drawing drawing = matte_study(&key->picture->image);
    unsigned marked;
    if (!matte_add_objects(&drawing, check->params.objects, &marked))
        return status_fail(FSY_BAD_ARGUMENT,
                           "%s: too many colours for a matte: draw at most %d objects, each in one "
                           "flat colour on black",
                           key->name, FSY_MAX_OBJECTS);
    /* An empty matte says that all objects are out of the picture, so it lacks none. */
    if (marked) {
        check->objects_in_all = check->objects_in_any ? check->objects_in_all & marked : marked;
        check->objects_in_any |= marked;
    }
    check->method = check->objects_in_all == check->objects_in_any ? FSY_METHOD_ROTO
                                                                   : FSY_METHOD_ROTO_ACROSS_KEYS;
    bool is_full = drawing.share == 1;
    if ((is_full || drawing.share == 0) && clip_count_blank_key(check))
        return status_fail(FSY_BAD_ARGUMENT,
                           "%s %s%s; draw the subject in white or a colour, on black or clear",
                           key->name, is_full ? "covers the whole frame" : "is empty",
                           check->key_count > 1 ? ", and no other matte has an outline" : "");
    if (is_full)
        return clip_note(check, "%s covers the whole frame, so it shows no background", key->name);
    return FSY_OK;
}
