#include "cli/clip/input/check_inputs.h"

#include "cli/clip/input/changes.h"
#include "cli/clip/input/check_edits.h"
#include "cli/clip/input/check_paint.h"
#include "cli/clip/input/check_tags.h"
#include "cli/clip/input/key_colours.h"
#include "cli/common/cancel.h"
#include "cli/common/phrases.h"
#include "cli/common/report.h"
#include "io/image/fingerprint.h"

#include <stdlib.h>
#include <string.h>

#define MOST_CHANNELS 4
#define BRIGHTEST_LABEL 0.2f  /* of white; a matte of smoke or glass is brighter somewhere */
#define BRIGHTEST_DISPLAYED 2 /* past any overshoot of a filter */
#define MOST_STRETCH 0.06     /* image models round sides to 8 or even 64 pixels: 540 becomes 512 */
#define LEAST_STRETCH_NOTED 0.02

typedef struct input_check {
    clip_inputs *clip;
    const clip_request *request;
    reader *reader;
    bool noted_resizing[INPUT_COUNT];
    bool has_float_frames;
    bool saw_subject;       /* in some mask */
    float brightest_mask;   /* sample of those before that */
    fsy_cut_finder *finder; /* NULL if cuts are not detected */
    tag_check tags;
} input_check;

/* The fewest channels that have the colour and the alpha of both. 0 has neither. */
static int channels_for_both(int a, int b)
{
    bool has_alpha = (a > 0 && a % 2 == 0) || (b > 0 && b % 2 == 0);
    return (MAX(a, b) >= 3 ? 3 : 1) + has_alpha;
}

static void widen(input *input, const fsy_image *image, int channels)
{
    input->channels = channels_for_both(input->channels, channels);
    input->stored_channels = channels_for_both(input->stored_channels, image->channels);
    input->depth = MAX(input->depth, image->depth);
}

/* By how much resizing it to the frames' size changes its shape: 0.01 for 1%. */
static double stretch(const fsy_image *image, const clip_inputs *clip)
{
    double ratio = (double)image->width * clip->frame_height / image->height / clip->frame_width;
    return MAX(ratio, 1 / ratio) - 1;
}

/* True if rounding the sides explains the difference: to whole pixels, or as an image model does.
 */
static bool same_aspect(const fsy_image *image, const clip_inputs *clip)
{
    long long skew =
        (long long)image->width * clip->frame_height - (long long)image->height * clip->frame_width;
    return llabs(skew) <=
               MAX(image->width + image->height, clip->frame_width + clip->frame_height) ||
           stretch(image, clip) <= MOST_STRETCH;
}

static bool check_shape(input_check *check, input_id id, int frame, const fsy_image *image,
                        GError **error)
{
    const clip_inputs *clip = check->clip;
    bool fits_frames = image->width == clip->frame_width && image->height == clip->frame_height;
    bool fits_results = image->width == clip->width && image->height == clip->height;
    bool is_cutout = id == INPUT_MASKS && check->request->cutout;
    if (image->channels <= MOST_CHANNELS &&
        (fits_results ? fits_frames || (input_kinds[id].may_be_resized && same_aspect(image, clip))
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
    if (!same_aspect(image, clip))
        return io_fail(error, "%s: the aspect differs, so resizing would not line them up", sizes);
    if (!check->noted_resizing[id])
        note_once("%s: resized to fit, as are any others like it", sizes);
    if (!check->noted_resizing[id] && stretch(image, clip) >= LEAST_STRETCH_NOTED)
        note_once("that stretches it by %.0f%%; if it was cropped instead, it will not line up",
                  100 * stretch(image, clip));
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
    check_tags(&check->tags, check->clip, check->request, id, frame, &reading->tags);
    io_light *light = &check->clip->inputs[id].light;
    *light = io_light_for_both(*light, reading->light);
    if (id == INPUT_FRAMES && frame == check->clip->needed.first)
        note_if_linear(check->clip, reading);
    if (id == INPUT_FRAMES)
        check->has_float_frames |= reading->image.depth == FSY_F32;
    return reading;
}

/* Every key, needed or not, has a say in the channels and depth, so any range gets the same. */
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
    if (check->tags.noted_colours[INPUT_KEYS] &&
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

static bool has_cut_within(const GArray *cuts, int first, int last)
{
    for (guint i = 0; i < cuts->len; i++)
        if (g_array_index(cuts, int, i) >= first && g_array_index(cuts, int, i) <= last)
            return true;
    return false;
}

static int compare_frames(const void *a, const void *b)
{
    return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

static void add_cut(clip_inputs *clip, int frame)
{
    if (frame > clip->needed.first && frame <= clip->needed.last &&
        !has_cut_within(clip->cuts, frame, frame))
        g_array_append_val(clip->cuts, frame);
}

/* A dissolve is only named: whether to blend across it or to cut it is the user's choice. */
static void gather_cuts(const input_check *check)
{
    clip_inputs *clip = check->clip;
    const GArray *listed = check->request->cuts.listed;
    const fsy_transition *found;
    for (guint i = 0; i < listed->len; i++)
        add_cut(clip, g_array_index(listed, int, i));
    for (int i = 0; (found = fsy_cut_finder_result(check->finder, i)); i++)
        if (found->kind == FSY_TRANSITION_CUT)
            add_cut(clip, found->first);
    g_array_sort(clip->cuts, compare_frames);
    for (int i = 0; (found = fsy_cut_finder_result(check->finder, i)); i++)
        if (found->kind == FSY_TRANSITION_DISSOLVE &&
            !has_cut_within(clip->cuts, found->first, found->last + 1))
            note_once("found a dissolve or fade at about %s, which is not taken as a cut; put a "
                      "key on each side of it, or split it with -cuts auto,%d",
                      say_frames(found->first, found->last).text,
                      found->first + (found->last - found->first + 1) / 2);
}

static uint64_t *fingerprint_for(const clip_inputs *clip, input_id id, int frame)
{
    if (input_kinds[id].step)
        return &inputs_fingerprints(clip, frame - (input_kinds[id].step < 0))->motion;
    return &inputs_fingerprints(clip, frame)->images;
}

static bool check_mask(input_check *check, int frame, const fsy_image *mask, GError **error)
{
    bool is_hole = check->request->masks_are_holes;
    double share = is_hole || !check->saw_subject ? fsy_mask_share(mask) : 0;
    check->saw_subject |= share > 0;
    for (size_t i = 0; !check->saw_subject && i < io_sample_count(mask); i++)
        check->brightest_mask = MAX(check->brightest_mask, fsy_image_get(mask, i));
    if (!is_hole || share < 1)
        return true;
    g_autofree char *name = footage_name(check->clip->inputs[INPUT_MASKS].footage, frame);
    return io_fail(error, "%s covers the whole frame; paint only what to remove, white on black",
                   name);
}

static bool check_frame(input_check *check, int frame, GError **error)
{
    clip_inputs *clip = check->clip;
    for (input_id id = 0; id < INPUT_COUNT; id++) {
        if (!clip->inputs[id].path || !range_has(input_span(id, clip->needed), frame))
            continue;
        const reading *reading = read_checked(check, id, frame, error);
        if (!reading)
            return false;
        uint64_t *fingerprint = fingerprint_for(clip, id, frame);
        *fingerprint = fingerprint_number(*fingerprint + id, reading->fingerprint);
        if (id == INPUT_FRAMES && check->finder &&
            !io_check(fsy_cut_finder_add(check->finder, &reading->thumbnail), error))
            return false;
        if (id == INPUT_FRAMES &&
            !check_paint(clip, check->request, check->reader, frame, &reading->thumbnail, error))
            return false;
        if (id == INPUT_MASKS && !check_mask(check, frame, &reading->image, error))
            return false;
        if (input_kinds[id].is_widened || id == check->request->results_like)
            widen(&clip->inputs[id], &reading->image, reading->image.channels);
    }
    return true;
}

static bool check_listed_cuts(const clip_inputs *clip, const cut_choice *cuts, GError **error)
{
    for (guint i = 0; !clip->wanted.given && i < cuts->listed->len; i++) {
        int cut = g_array_index(cuts->listed, int, i);
        if (!range_has(clip->wanted, cut))
            return io_fail(error, "-cuts: there is no frame %d, only %s", cut,
                           say_frames(clip->wanted.first, clip->wanted.last).text);
    }
    return true;
}

/* Paint that takes the footage's light would be clipped at a key's white. */
static void widen_keys_for_light(const input_check *check)
{
    const clip_request *request = check->request;
    if (check->has_float_frames && request->method == FSY_METHOD_PAINT &&
        (request->params.keeps_luma || request->params.relight > 0))
        check->clip->inputs[INPUT_KEYS].depth = FSY_F32;
}

/* For masks of which none has any white. */
static bool check_dark_masks(const input_check *check, GError **error)
{
    const clip_request *request = check->request;
    /* In a range, faint values may be all that is left of a subject that fades. */
    if (check->brightest_mask > 0 && check->brightest_mask < BRIGHTEST_LABEL &&
        !request->range.given)
        return io_fail(error,
                       "%s: the masks are nearly black, as labels such as 0 and 1 are, so they "
                       "would mark nothing; save them white on black",
                       request->masks);
    if (request->masks_are_holes)
        return io_fail(error, "%s: every mask is empty; paint what to remove, white on black",
                       request->masks);
    /* No error, as the subject may be out of the picture for all of a range. */
    note_once("%s: no mask has any white, so they show no subject; paint it white on black",
              request->masks);
    return true;
}

bool check_inputs(clip_inputs *clip, const clip_request *request, GError **error)
{
    int count = range_length(clip->needed);
    clip->fingerprints = g_new0(frame_fingerprints, count);
    changes_start(clip);
    input_check check = {clip, request, reader_new(clip, READ_TO_CHECK, 0)};
    bool fine = check_listed_cuts(clip, &request->cuts, error) && check_keys(&check, error) &&
                unify_key_colours(&check, error);
    if (fine && request->cuts.detects)
        fine = io_check(
            fsy_cut_finder_open(clip->needed.first, request->cuts.threshold, &check.finder), error);
    if (fine && request->method == FSY_METHOD_RETOUCH) {
        fine = check_edits(clip, request, check.reader, error);
        if (request->params.keeps_luma) /* grey film gains colour */
            clip->inputs[INPUT_FRAMES].channels = clip->inputs[INPUT_FRAMES].stored_channels = 3;
    }
    for (int i = 0; fine && i < count; i++) {
        report_progress((double)i / count, "checking the frames");
        fine = check_frame(&check, clip->needed.first + i, error);
    }
    report_progress_end();
    reader_free(check.reader);
    widen_keys_for_light(&check);
    if (fine)
        gather_cuts(&check);
    fsy_cut_finder_close(check.finder);
    return fine && (!request->masks || check.saw_subject || check_dark_masks(&check, error));
}

void note_cuts(const clip_inputs *clip, const clip_request *request)
{
    g_autofree char *list = say_numbers(clip->cuts);
    if (clip->cuts->len > 0 && request->cuts.detects)
        note_once("found %s; new shots start at %s", say_count(clip->cuts->len, "cut").text, list);
}

bool match_colours(clip_inputs *clip, GError **error)
{
    g_autoptr(reader) reader = reader_new(clip, READ_TO_RENDER, 0);
    serving serving = {reader};
    fsy_video video = reader_video(clip, &serving);
    fsy_clip plan = inputs_plan(clip, FSY_METHOD_PAINT, clip->wanted);
    clip->grades = g_new0(fsy_grade, clip->keys->len + 1);
    if (!serving_check(&serving, fsy_match_colours(&video, &plan, clip->grades), error))
        return false;
    for (guint i = 0; i < clip->keys->len; i++) {
        uint64_t *key = &inputs_fingerprints(clip, g_array_index(clip->keys, int, i))->key;
        *key = fingerprint_bytes(*key, &clip->grades[i], sizeof(fsy_grade));
    }
    return true;
}
