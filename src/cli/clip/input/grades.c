#include "cli/clip/input/grades.h"

#include "cli/clip/input/reader.h"
#include "io/image/fingerprint.h"

bool match_colours(clip_inputs *clip, GError **error)
{
    g_autoptr(reader) reader = reader_new(clip, READ_TO_RENDER, 0);
    callback_context context = {reader};
    fsy_video video = reader_video(clip, &context);
    fsy_clip plan = inputs_plan(clip, clip->wanted);
    clip->grades = g_new0(fsy_grade, clip->keys->len + 1);
    if (!context_check(&context, fsy_match_colours(&video, &plan, clip->grades), error))
        return false;
    for (guint i = 0; i < clip->keys->len; i++) {
        uint64_t *key = &inputs_fingerprints(clip, g_array_index(clip->keys, int, i))->key;
        *key = fingerprint_bytes(*key, &clip->grades[i], sizeof(fsy_grade));
    }
    return true;
}
