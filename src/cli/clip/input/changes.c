#include "cli/clip/input/changes.h"

#include "io/image/fingerprint.h"

static uint64_t version_now(const input *input, int frame)
{
    const sequence *files = footage_files(input->footage);
    const char *path = files ? sequence_path(files, frame) : input->path;
    return path ? fingerprint_version(path) : 0;
}

void changes_start(clip_inputs *clip)
{
    for (input_id id = 0; id < INPUT_COUNT; id++)
        if (clip->inputs[id].footage)
            clip->inputs[id].checked = g_new0(checked_picture, range_length(clip->needed));
}

uint64_t changes_version(const input *input, int frame)
{
    return footage_files(input->footage) ? version_now(input, frame) : input->opened_version;
}

static checked_picture *find(const clip_inputs *clip, input_id id, int frame)
{
    checked_picture *checked = clip->inputs[id].checked;
    return checked && range_has(clip->needed, frame) ? &checked[frame - clip->needed.first] : NULL;
}

void changes_note(const clip_inputs *clip, input_id id, int frame, checked_picture picture)
{
    checked_picture *checked = find(clip, id, frame);
    if (checked && !checked->version)
        *checked = picture;
}

/* A file that was only touched, or saved again as it was, has a new version but the same pixels. */
bool changes_check(const clip_inputs *clip, input_id id, int frame, const fsy_image *image,
                   GError **error)
{
    const checked_picture *checked = find(clip, id, frame);
    if (!checked || !checked->version ||
        checked->version == version_now(&clip->inputs[id], frame) ||
        checked->fingerprint == fingerprint_image(image))
        return true;
    if (id == INPUT_KEYS && clip->is_watched) { /* the next round takes it up */
        g_set_error_literal(error, IO_ERROR, FSY_CANCELLED, "a key has changed");
        return false;
    }
    return io_fail(error, "it was changed during the run");
}
