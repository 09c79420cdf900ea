#include "video/paint/check.h"

#include "base/maths.h"

#include <stdlib.h>

/* In grey levels of a thumbnail: what saving as a JPEG changes, on average and anywhere. */
#define SAVING_MEAN 3
#define SAVING_MOST 24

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

fsy_status paint_check_key(fsy_input_check *check, const clip_given_key *key)
{
    /* With a key for every frame, no paint is propagated. */
    if (!key->frame || check->key_count >= check->frame_count)
        return FSY_OK;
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
    if (status == FSY_OK && look_alike(&painted, &(fsy_thumbnail){0}))
        return clip_note(check,
                         "%s is blank, and the frames near it will be too; paint it again, or take "
                         "it out of the keys",
                         key->name);
    return status;
}
