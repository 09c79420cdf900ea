#include "cli/clip/input/check_edits.h"

#include "cli/common/cancel.h"
#include "cli/common/phrases.h"
#include "io/image/image.h"

#define MOST_OF_A_FRAME 0.9

/* Gives -1 for a key that only the device can compare, as it must be resized. */
static bool measure_edit(reader *reader, int number, double *share, GError **error)
{
    const reading *key = reader_get(reader, INPUT_KEYS, number, 0, error);
    const reading *frame = key ? reader_get(reader, INPUT_FRAMES, number, 0, error) : NULL;
    *share = -1;
    if (!frame || key->image.width != frame->image.width ||
        key->image.height != frame->image.height)
        return frame != NULL;
    g_auto(fsy_image) matte = {0}, painted = {0}, filmed = {0};
    if (!io_convert_light(&key->image, key->light.bits, 0, FSY_F32, &painted, error) ||
        !io_convert_light(&frame->image, frame->light.bits, 0, FSY_F32, &filmed, error) ||
        !io_check(fsy_find_edit(painted.pixels ? &painted : &key->image,
                                filmed.pixels ? &filmed : &frame->image, &matte),
                  error))
        return false;
    size_t count = io_sample_count(&matte), edited = 0;
    for (size_t i = 0; i < count; i++)
        edited += ((const float *)matte.pixels)[i] > 0;
    *share = (double)edited / (double)count;
    return true;
}

bool check_edits(const clip_inputs *clip, const clip_request *request, reader *reader,
                 GError **error)
{
    guint blank_count = 0;
    for (guint i = 0; i < clip->keys->len; i++) {
        int number = g_array_index(clip->keys, int, i);
        const char *path = sequence_path(request->keys, number);
        double share;
        if (!cancel_check(error) || !measure_edit(reader, number, &share, error))
            return false;
        if (share == 0 && ++blank_count == request->keys->files->len)
            return io_fail(error,
                           "%s has no edit: it is all clear, or the same as frame %d. Paint on it, "
                           "or on a clear layer over it",
                           path, number);
        if (share == 0)
            note_once("%s has no edit, so those of the keys beside it fade out toward it", path);
        if (share > MOST_OF_A_FRAME && !request->params.keeps_luma)
            note_once("%s differs from frame %d almost everywhere. If it was painted on that "
                      "frame, save the edit alone, on a clear layer",
                      path, number);
    }
    return true;
}
