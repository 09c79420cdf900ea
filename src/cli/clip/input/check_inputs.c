#include "cli/clip/input/check_inputs.h"

#include "cli/clip/input/changes.h"
#include "cli/clip/input/check_tags.h"
#include "cli/clip/input/cuts.h"
#include "cli/clip/input/key_colours.h"
#include "cli/common/cancel.h"
#include "cli/common/phrases.h"
#include "cli/common/report.h"
#include "io/image/fingerprint.h"
#include "io/image/image.h"

#include <string.h>

#define MOST_CHANNELS 4
#define BRIGHTEST_DISPLAYED 2 /* past any overshoot of a filter */
#define LEAST_STRETCH_NOTED 0.02

typedef struct input_check {
    clip_inputs *clip;
    const clip_request *request;
    reader *reader;
    bool noted_resizing[INPUT_COUNT];
    fsy_depth depths[INPUT_COUNT]; /* the deepest of each */
    fsy_input_check keys, masks;
    fsy_cut_finder *finder; /* NULL if cuts are not detected */
    tag_check tags;
} input_check;

static void widen(input *input, const fsy_image *image, int channels)
{
    input->channels = fsy_channels_for_both(input->channels, channels);
    input->stored_channels = fsy_channels_for_both(input->stored_channels, image->channels);
    input->depth = MAX(input->depth, image->depth);
}

static bool check_shape(input_check *check, input_id id, int frame, const fsy_image *image,
                        GError **error)
{
    const clip_inputs *clip = check->clip;
    bool fits_frames = image->width == clip->frame_width && image->height == clip->frame_height;
    bool fits_results = image->width == clip->width && image->height == clip->height;
    double stretch;
    fsy_status fit = fsy_check_aspect(image, clip->frame_width, clip->frame_height, &stretch);
    bool is_cutout = id == INPUT_MASKS && check->request->cutout;
    if (image->channels <= MOST_CHANNELS &&
        (fits_results ? fits_frames || (input_kinds[id].may_be_resized && fit == FSY_OK)
                      : fits_frames && !is_cutout))
        return true;
    g_autofree char *name = footage_name(clip->inputs[id].footage, frame);
    if (image->channels > MOST_CHANNELS)
        return io_fail(error, "%s has %d channels, but a video's inputs have at most %d", name,
                       image->channels, MOST_CHANNELS);

    g_autofree char *first = footage_name(clip->inputs[INPUT_FRAMES].footage, clip->needed.first);
    g_autofree char *sizes =
        g_strdup_printf("%s is %dx%d, but %s is %dx%d", name, image->width, image->height, first,
                        clip->frame_width, clip->frame_height);
    if (!input_kinds[id].may_be_resized)
        return io_fail(error, "%s; they must have one size", sizes);
    if (is_cutout && clip->width != clip->frame_width)
        return io_fail(error, "%s: with -size key, -cutout needs masks of %dx%d", name, clip->width,
                       clip->height);
    if (is_cutout)
        return io_fail(error, "%s; -cutout needs masks of the frames' size", sizes);
    if (fit != FSY_OK)
        return io_fail(error, "%s: %s", sizes, fsy_error_message());
    if (!check->noted_resizing[id])
        note_once("%s: resized to fit, as are any others like it", sizes);
    if (!check->noted_resizing[id] && stretch >= LEAST_STRETCH_NOTED)
        note_once("that stretches it by %.0f%%; if it was cropped instead, it will not line up",
                  100 * stretch);
    check->noted_resizing[id] = true;
    return true;
}

static void note_if_linear(const clip_inputs *clip, const reading *frame)
{
    if (frame->image.depth != FSY_F32 || clip->floats.floats ||
        frame->light.bits & FSY_LIGHT_LINEAR)
        return;
    size_t at = 0, count = io_sample_count(&frame->image);
    while (at < count && fsy_image_get(&frame->image, at) <= BRIGHTEST_DISPLAYED)
        at++;
    if (at < count)
        note_once("%s: the frames go far above 1; if they are linear light, give -floats linear",
                  clip->inputs[INPUT_FRAMES].path);
}

static const reading *read_checked(input_check *check, input_id id, int frame, GError **error)
{
    const reading *reading =
        cancel_check(error) ? reader_get(check->reader, id, frame, 1, error) : NULL;
    if (!reading || !check_shape(check, id, frame, &reading->image, error))
        return NULL;
    check_tags(&check->tags, check->clip, id, frame, &reading->tags);
    io_light *light = &check->clip->inputs[id].light;
    *light = io_light_for_both(*light, reading->light);
    if (id == INPUT_FRAMES && frame == check->clip->needed.first)
        note_if_linear(check->clip, reading);
    check->depths[id] = MAX(check->depths[id], reading->image.depth);
    return reading;
}

/* Keys outside the range count too, so that every -range gives the same channels and depth. */
static bool check_keys(input_check *check, GError **error)
{
    clip_inputs *clip = check->clip;
    const sequence *keys = check->request->keys;
    for (guint i = 0; i < keys->files->len; i++) {
        int frame = sequence_number(keys, i);
        const reading *key = read_checked(check, INPUT_KEYS, frame, error);
        if (!key)
            return false;
        widen(&clip->inputs[INPUT_KEYS], &key->image, key->used_channels);
        if (range_has(clip->needed, frame)) {
            inputs_fingerprints(clip, frame)->key = key->fingerprint;
            g_array_append_val(clip->keys, frame);
        }
    }
    return true;
}

/* Keys that are converted have other pixels, and maybe another depth and light. */
static bool unify_key_colours(input_check *check, GError **error)
{
    clip_inputs *clip = check->clip;
    if ((check->tags.noted_colours[INPUT_KEYS] || check->tags.noted_colours[INPUT_STYLED]) &&
        !key_colours_choose(clip, check->request, check->reader, error))
        return false;
    if (!clip->converted_keys)
        return true;
    reader_free(check->reader);
    input *keys = &clip->inputs[INPUT_KEYS];
    keys->depth = FSY_U8;
    keys->light = (io_light){0};
    memset(keys->checked, 0, sizeof *keys->checked * (size_t)range_length(clip->needed));
    g_array_set_size(clip->keys, 0);
    check->reader = reader_new(clip, READ_TO_CHECK, 0);
    return check_keys(check, error);
}

static uint64_t *fingerprint_for(const clip_inputs *clip, input_id id, int frame)
{
    if (input_kinds[id].step)
        return &inputs_fingerprints(clip, frame - (input_kinds[id].step < 0))->motion;
    return &inputs_fingerprints(clip, frame)->images;
}

/* Of a call that checks an input. */
static bool passed(const fsy_input_check *check, fsy_status status, GError **error)
{
    if (status == FSY_OK && check->note[0])
        note_once("%s", check->note);
    return io_check(status, error);
}

static bool check_mask(input_check *check, int frame, const fsy_image *mask, GError **error)
{
    g_autofree char *name = footage_name(check->clip->inputs[INPUT_MASKS].footage, frame);
    return passed(&check->masks, fsy_check_mask(&check->masks, name, mask), error);
}

static bool check_key_on_frame(input_check *check, int number, const reading *frame, GError **error)
{
    const char *path = sequence_path(check->request->keys, number);
    if (!path || check->clip->facts.keys_are_mattes)
        return true;
    const reading *key = reader_get(check->reader, INPUT_KEYS, number, 0, error);
    return key && passed(&check->keys,
                         fsy_check_key(&check->keys, path, number,
                                       &(fsy_lit_image){key->image, key->light.bits},
                                       &(fsy_lit_image){frame->image, frame->light.bits}),
                         error);
}

static bool check_frame(input_check *check, int frame, GError **error)
{
    clip_inputs *clip = check->clip;
    for (input_id id = 0; id < INPUT_COUNT; id++) {
        const input *input = &clip->inputs[id];
        bool has_strokes =
            id == INPUT_STROKES && input->footage && footage_has(input->footage, frame);
        if (!has_strokes && (!input->path || !range_has(input_span(id, clip->needed), frame)))
            continue;
        const reading *reading = read_checked(check, id, frame, error);
        if (!reading)
            return false;
        uint64_t *fingerprint = fingerprint_for(clip, id, frame);
        *fingerprint = fingerprint_number(*fingerprint + id, reading->fingerprint);
        if (id == INPUT_FRAMES && check->finder &&
            !io_check(fsy_cut_finder_add(check->finder, &reading->thumbnail), error))
            return false;
        if (id == INPUT_FRAMES && !check_key_on_frame(check, frame, reading, error))
            return false;
        if (id == INPUT_MASKS && !check_mask(check, frame, &reading->image, error))
            return false;
        if (has_strokes &&
            !io_check(fsy_check_strokes(sequence_path(footage_files(input->footage), frame),
                                        &reading->image),
                      error))
            return false;
        if (input_kinds[id].is_widened || id == inputs_like(clip))
            widen(&clip->inputs[id], &reading->image, reading->image.channels);
    }
    return true;
}

static bool check_all_masks(input_check *check, GError **error)
{
    const clip_request *request = check->request;
    bool must_mark = check->clip->facts.masks_are_holes && !request->motion_only;
    if (request->masks_are_traced)
        return true;
    return passed(
        &check->masks,
        fsy_check_all_masks(&check->masks, request->masks, !request->range.given, must_mark),
        error);
}

/* Results are like the keys, so those must hold all that shows beside their paint. */
static void suit_keys(const input_check *check)
{
    const clip_inputs *clip = check->clip;
    input *keys = &check->clip->inputs[INPUT_KEYS];
    if (check->depths[INPUT_FRAMES] == FSY_F32 && clip->facts.relights_keys)
        keys->depth = FSY_F32;
    keys->channels = fsy_channels_for_both(keys->channels, clip->facts.least_key_channels) *
                     (keys->channels > 0);
    keys->stored_channels =
        fsy_channels_for_both(keys->stored_channels, keys->channels) * (keys->channels > 0);
    for (input_id id = 0; id < INPUT_COUNT; id++) {
        if (!(clip->facts.composited_inputs & FSY_INPUT_BIT(input_kinds[id].serves)))
            continue;
        keys->depth = MAX(keys->depth, check->depths[id]);
        keys->light = io_light_for_both(keys->light, clip->inputs[id].light);
    }
}

bool check_inputs(clip_inputs *clip, const clip_request *request, GError **error)
{
    int count = range_length(clip->needed);
    clip->fingerprints = g_new0(frame_fingerprints, count);
    changes_start(clip);
    input_check check = {clip, request, reader_new(clip, READ_TO_CHECK, 0),
                         .keys = {clip->method, request->params,
                                  .key_count = (int)request->keys->files->len,
                                  .frame_count = count},
                         .masks = {clip->method, request->params, request->masks_are_traced}};
    bool fine = cuts_check_listed(clip, &request->cuts, error) && check_keys(&check, error) &&
                unify_key_colours(&check, error);
    if (fine && request->cuts.detects)
        fine = io_check(
            fsy_cut_finder_open(clip->needed.first, request->cuts.threshold, &check.finder), error);
    if (clip->facts.frames_gain_colour)
        clip->inputs[INPUT_FRAMES].channels = clip->inputs[INPUT_FRAMES].stored_channels = 3;
    for (int i = 0; fine && i < count; i++) {
        report_progress((double)i / count, "checking the frames");
        fine = check_frame(&check, clip->needed.first + i, error);
    }
    report_progress_end();
    reader_free(check.reader);
    suit_keys(&check);
    if (fine)
        cuts_gather(clip, request->cuts.listed, check.finder);
    fsy_cut_finder_close(check.finder);
    return fine && (!request->masks || check_all_masks(&check, error));
}

bool check_drawn_keys(const sequence *keys, fsy_input_check *check, size2 *first_size,
                      GError **error)
{
    check->key_count = (int)keys->files->len;
    for (guint i = 0; i < keys->files->len; i++) {
        const numbered_file *file = &g_array_index(keys->files, numbered_file, i);
        g_auto(fsy_image) image = {0};
        if (!cancel_check(error) || !io_read_image(file->path, &image, error) ||
            !passed(check,
                    fsy_check_key(check, file->path, sequence_number(keys, i),
                                  &(fsy_lit_image){image}, NULL),
                    error))
            return false;
        if (first_size && i == 0)
            *first_size = (size2){image.width, image.height};
    }
    return true;
}
