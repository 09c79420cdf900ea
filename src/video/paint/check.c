#include "video/paint/check.h"

#include "base/maths.h"
#include "base/status.h"

#include <stdlib.h>

/* In grey levels of a thumbnail: what saving as a JPEG changes, on average and anywhere. */
#define SAVING_MEAN 3
#define SAVING_MOST 24

/* Shares of a key. */
#define MOST_CLEAR_OF_OPAQUE 0.001
#define LEAST_CLEAR_OF_FIX 0.5

static bool look_alike(const fsy_thumbnail *a, const fsy_thumbnail *b)
{
    const uint8_t *one = (const uint8_t *)a->rgb, *other = (const uint8_t *)b->rgb;
    int sum = 0, most = 0;
    for (size_t i = 0; i < sizeof a->rgb; i++) {
        sum += abs(one[i] - other[i]);
        most = max_int(most, abs(one[i] - other[i]));
    }
    return sum <= SAVING_MEAN * (int)sizeof a->rgb && most <= SAVING_MOST;
}

/* Blended with opaque keys, a mostly clear one would only punch a hole in the shot. */
static fsy_status check_alpha(fsy_input_check *check, const clip_given_key *key)
{
    double clear = clip_clear_share(&key->picture->image);
    bool is_opaque = clear < MOST_CLEAR_OF_OPAQUE;
    bool is_clear = clear > LEAST_CLEAR_OF_FIX;
    if (is_opaque && check->params.is_upper_layer)
        return status_fail(FSY_BAD_ARGUMENT,
                           "%s is opaque, so it would hide the layers below; save it with a clear "
                           "background, and give the bottom layer first",
                           key->name);
    check->opaque_key = is_opaque ? key->number : check->opaque_key;
    check->clear_key = is_clear ? key->number : check->clear_key;
    check->has_opaque_key |= is_opaque;
    check->has_clear_key |= is_clear;
    if (!check->has_opaque_key || !check->has_clear_key)
        return FSY_OK;
    return status_fail(
        FSY_BAD_ARGUMENT,
        "%s: the key of frame %d is mostly clear, but that of frame %d is opaque. If it only "
        "corrects a part of the paint, give it among the fixes (-fixes) instead",
        key->name, check->clear_key, check->opaque_key);
}

static fsy_status check_paint(fsy_input_check *check, const clip_given_key *key)
{
    fsy_thumbnail painted, filmed;
    fsy_status status =
        fsy_make_light_thumbnail(&key->picture->image, key->picture->light, &painted);
    if (status == FSY_OK)
        status = fsy_make_light_thumbnail(&key->frame->image, key->frame->light, &filmed);
    if (status == FSY_OK && look_alike(&painted, &filmed))
        return clip_note(
            check,
            "%s looks just like frame %d, so the frames near it get no paint; paint on "
            "it, or take it out of the keys",
            key->name, key->number);
    /* Black ink on a clear layer looks as black as nothing does. */
    double clear = clip_clear_share(&key->picture->image);
    if (status == FSY_OK && (clear == 0 || clear == 1) && look_alike(&painted, &(fsy_thumbnail){0}))
        return clip_note(check,
                         "%s is blank, and the frames near it will be too; paint it again, or take "
                         "it out of the keys",
                         key->name);
    return status;
}

fsy_status paint_check_key(fsy_input_check *check, const clip_given_key *key)
{
    /* With a key for every frame, no paint is propagated. */
    bool is_spread = check->key_count < check->frame_count || check->frame_count == 0;
    fsy_status status =
        is_spread || check->params.is_upper_layer ? check_alpha(check, key) : FSY_OK;
    return status == FSY_OK && is_spread && key->frame ? check_paint(check, key) : status;
}
