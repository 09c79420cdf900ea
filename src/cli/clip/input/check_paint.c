#include "cli/clip/input/check_paint.h"

#include "cli/common/phrases.h"

/* In grey levels of a thumbnail: what saving as a JPEG changes, on average and anywhere. */
#define SAVING_MEAN 3
#define SAVING_MOST 24

static bool look_alike(const fsy_thumbnail *a, const fsy_thumbnail *b)
{
    const uint8_t *one = (const uint8_t *)a->rgb, *other = (const uint8_t *)b->rgb;
    int sum = 0, most = 0;
    for (size_t i = 0; i < sizeof a->rgb; i++) {
        sum += ABS(one[i] - other[i]);
        most = MAX(most, ABS(one[i] - other[i]));
    }
    return sum <= SAVING_MEAN * (int)sizeof a->rgb && most <= SAVING_MOST;
}

bool check_paint(const clip_inputs *clip, const clip_request *request, reader *reader, int frame,
                 const fsy_thumbnail *filmed, GError **error)
{
    const char *path = sequence_path(request->keys, frame);
    /* With a key for every frame, nothing spreads. */
    if (!path || request->method != FSY_METHOD_PAINT ||
        (int)clip->keys->len == range_length(clip->needed))
        return true;
    const reading *key = reader_get(reader, INPUT_KEYS, frame, 0, error);
    fsy_thumbnail painted;
    if (!key || !io_check(fsy_make_light_thumbnail(&key->image, key->light.bits, &painted), error))
        return false;
    if (look_alike(&painted, filmed))
        note_once("%s looks just like frame %d, so the frames near it get no paint; paint on it, "
                  "or take it out of the keys",
                  path, frame);
    else if (look_alike(&painted, &(fsy_thumbnail){0}))
        note_once("%s is blank, and the frames near it will be too; paint it again, or take it "
                  "out of the keys",
                  path);
    return true;
}
