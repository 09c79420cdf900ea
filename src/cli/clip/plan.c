#include "cli/clip/plan.h"

#include "cli/common/phrases.h"
#include "io/image/fingerprint.h"

#define MOST_SHOTS_NAMED 8

static range overlap(range a, int first, int last)
{
    return (range){true, MAX(a.first, first), MIN(a.last, last)};
}

static void add_piece(GArray *pieces, int key, int end, bool end_is_key, range owned)
{
    piece added = {key, end, end_is_key, owned, owned};
    if (range_length(owned) > 0)
        g_array_append_val(pieces, added);
}

/* Each key is written by the piece that runs forward from it. False if the shot has no key. */
static bool plan_shot(GArray *pieces, const clip *clip, range shot)
{
    const sequence *keys = clip_keys(clip);
    guint from = sequence_search(keys, shot.first), to = sequence_search(keys, shot.last + 1);
    if (from == to)
        return false;
    int key = sequence_number(keys, from);
    add_piece(pieces, key, shot.first, false, overlap(clip->wanted, shot.first, key - 1));
    for (guint i = from + 1; i < to; i++) {
        int next = sequence_number(keys, i);
        add_piece(pieces, key, next, true, overlap(clip->wanted, key, next - 1));
        key = next;
    }
    add_piece(pieces, key, shot.last, false, overlap(clip->wanted, key, shot.last));
    return true;
}

static range shot_number(const clip *clip, guint index)
{
    const int *cuts = (const int *)(void *)clip->cuts->data;
    return (range){true, index > 0 ? cuts[index - 1] : clip->needed.first,
                   index < clip->cuts->len ? cuts[index] - 1 : clip->needed.last};
}

GArray *plan_pieces(const clip *clip, GError **error)
{
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(piece));
    g_autoptr(GString) keyless = g_string_new(NULL);
    int keyless_count = 0;
    for (guint i = 0; i <= clip->cuts->len; i++) {
        range shot = shot_number(clip, i);
        if (range_length(overlap(clip->wanted, shot.first, shot.last)) == 0 ||
            plan_shot(pieces, clip, shot) || ++keyless_count > MOST_SHOTS_NAMED)
            continue;
        g_string_append_printf(keyless, "%s%s", keyless->len ? ", " : "",
                               say_frames(shot.first, shot.last).text);
    }
    if (keyless_count == 0)
        return g_steal_pointer(&pieces);
    (void)io_fail(error, "no key in %s: %s%s. Paint a key in each shot%s",
                  say_count(keyless_count, "shot").text, keyless->str,
                  keyless_count > MOST_SHOTS_NAMED ? " and more" : "",
                  clip->cuts->len ? ", leave it out with -range, or correct the cuts with -cuts"
                                  : ", or give all the frames that lead to one");
    return NULL;
}

fsy_stretch piece_stretch(const piece *piece, range frames)
{
    fsy_stretch stretch = fsy_default_stretch();
    stretch.key = piece->key;
    stretch.end = piece->end;
    stretch.end_is_key = piece->end_is_key;
    stretch.first_wanted = frames.first;
    stretch.last_wanted = frames.last;
    return stretch;
}

/* From one key, a frame depends on the frames back to it; between two, on both and all between. */
uint64_t piece_fingerprints(const piece *piece, const clip *clip, uint64_t settings,
                            uint64_t *fingerprints)
{
    int step = piece->end < piece->key ? -1 : 1;
    uint64_t fingerprint = settings;
    for (int frame = piece->key; frame != piece->end + step; frame += step) {
        const frame_fingerprints *at = clip_fingerprints(clip, frame);
        uint64_t motion =
            frame == piece->key ? 0 : clip_fingerprints(clip, frame - (step > 0))->motion;
        uint64_t inputs[] = {(uint64_t)frame, at->key, at->images, motion};
        fingerprint = fingerprint_bytes(fingerprint, inputs, sizeof inputs);
        if (range_has(piece->owned, frame))
            fingerprints[frame - piece->owned.first] = fingerprint;
    }
    for (int frame = piece->owned.first; piece->end_is_key && frame <= piece->owned.last; frame++)
        if (frame != piece->key)
            fingerprints[frame - piece->owned.first] =
                fingerprint_number(fingerprint, (uint64_t)frame);
    return fingerprint;
}
