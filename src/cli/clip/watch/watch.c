#include "cli/clip/watch/watch.h"

void watch_start_task(watch *watch, const clip_inputs *clip, const destination *destination,
                      const bool *is_done, ratio rate)
{
    if (!watch)
        return;
    watch->frames = clip->wanted;
    if (!watch->player)
        return;
    const footage *frames = clip->inputs[INPUT_FRAMES].footage;
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (int frame = clip->wanted.first; frame <= clip->wanted.last; frame++)
        g_ptr_array_add(paths, destination_path(destination, frames, frame));
    rate = inputs_rate(clip, rate);
    player_set_shot(watch->player, clip->wanted.first, paths, is_done,
                    (double)rate.numerator / rate.denominator);
}

static const char *key_path(const clip_inputs *clip, int key)
{
    return sequence_path(footage_files(clip->inputs[INPUT_KEYS].footage), key);
}

void watch_add_keys(watch *watch, const clip_inputs *clip)
{
    for (guint i = 0; watch && i < clip->keys->len; i++)
        key_files_add(watch->keys, key_path(clip, g_array_index(clip->keys, int, i)));
}

bool watch_key_is_fresh(const watch *watch, const clip_inputs *clip, int key)
{
    return watch && key_files_is_fresh(watch->keys, key_path(clip, key));
}

bool watch_carry_on(watch *watch, GError **error)
{
    if (!watch || !key_files_changed(watch->keys))
        return true;
    g_set_error(error, IO_ERROR, FSY_CANCELLED, "a key has changed");
    return false;
}

void watch_keep_folder(watch *watch, const char *folder)
{
    g_hash_table_add(watch->folders, g_strdup(folder));
}

void watch_note_written(watch *watch, int frame, bool is_draft)
{
    if (watch && watch->player)
        player_add_frame(watch->player, frame, is_draft);
}
