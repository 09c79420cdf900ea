#include "video/retouch/check.h"

#include "base/curve.h"
#include "base/status.h"
#include "video/retouch/edit.h"

#define MOST_OF_A_FRAME 0.9

/* Points `shown` at the picture as a display shows it, in `room` if that takes a copy. */
static fsy_status as_displayed(const fsy_lit_image *picture, fsy_image *room,
                               const fsy_image **shown)
{
    fsy_light light = light_of(&picture->image, picture->light);
    *room = (fsy_image){.depth = FSY_F32};
    *shown = light ? room : &picture->image;
    return light ? fsy_convert_light(&picture->image, light, 0, room) : FSY_OK;
}

static fsy_status measure_edit(const clip_given_key *key, double *share)
{
    fsy_image rooms[2] = {0}, matte = {0};
    const fsy_image *painted, *filmed;
    fsy_status status = as_displayed(key->picture, &rooms[0], &painted);
    if (status == FSY_OK)
        status = as_displayed(key->frame, &rooms[1], &filmed);
    if (status == FSY_OK)
        status = retouch_find_matte(painted, filmed, &matte);
    size_t count = (size_t)matte.width * (size_t)matte.height, edited = 0;
    for (size_t i = 0; i < count; i++)
        edited += ((const float *)matte.pixels)[i] > 0;
    *share = edited > 0 ? (double)edited / (double)count : 0;
    fsy_image_free(&rooms[0]);
    fsy_image_free(&rooms[1]);
    fsy_image_free(&matte);
    return status;
}

fsy_status retouch_check_key(fsy_input_check *check, const clip_given_key *key)
{
    /* Only the device can compare a key that must be resized. */
    if (!key->frame || key->picture->image.width != key->frame->image.width ||
        key->picture->image.height != key->frame->image.height)
        return FSY_OK;
    double share;
    fsy_status status = measure_edit(key, &share);
    if (status != FSY_OK)
        return status;
    if (share == 0 && clip_count_blank_key(check))
        return status_fail(FSY_BAD_ARGUMENT,
                           "%s has no edit: it is all clear, or the same as frame %d. Paint on it, "
                           "or on a clear layer over it",
                           key->name, key->number);
    if (share == 0)
        return clip_note(check, "%s has no edit, so those of the keys beside it fade out toward it",
                         key->name);
    if (share > MOST_OF_A_FRAME && !check->params.keeps_luma)
        return clip_note(check,
                         "%s differs from frame %d almost everywhere. If it was painted on that "
                         "frame, save the edit alone, on a clear layer",
                         key->name, key->number);
    return FSY_OK;
}

fsy_status fix_check_key(fsy_input_check *check, const clip_given_key *key)
{
    if (clip_clear_share(&key->picture->image) > 1 - MOST_OF_A_FRAME)
        return FSY_OK;
    (void)check;
    return status_fail(
        FSY_BAD_ARGUMENT,
        "%s covers the whole frame, as a key does; paint a fix on a clear layer, and save "
        "that layer alone",
        key->name);
}
