/* Reads a clip through once, so that no bad file is first met hours into a render. */
#include "cli/clip/input/reader.h"
#include "cli/common/cancel.h"
#include "cli/common/phrases.h"
#include "cli/common/report.h"
#include "io/image/fingerprint.h"

#include <stdlib.h>

#define MOST_CHANNELS 4

typedef struct survey {
    clip *clip;
    const video_request *request;
    reader *reader;
    bool noted_resizing[TRACK_COUNT];
    bool saw_subject; /* in some mask */
    fsy_thumbnail previous;
} survey;

/* The fewest channels that have the colour and the alpha of both. 0 has neither. */
static int channels_for_both(int a, int b)
{
    bool has_alpha = (a > 0 && a % 2 == 0) || (b > 0 && b % 2 == 0);
    return (MAX(a, b) >= 3 ? 3 : 1) + has_alpha;
}

static void widen(track *track, int channels, fsy_depth depth)
{
    track->channels = channels_for_both(track->channels, channels);
    track->depth = MAX(track->depth, depth);
}

/* True if rounding each side of the smaller picture to whole pixels explains the difference. */
static bool same_aspect(const fsy_image *image, const clip *clip)
{
    long long skew =
        (long long)image->width * clip->height - (long long)image->height * clip->width;
    return llabs(skew) <= MAX(image->width + image->height, clip->width + clip->height);
}

static bool check_shape(survey *survey, track_id id, int frame, const fsy_image *image,
                        GError **error)
{
    const clip *clip = survey->clip;
    bool same_size = image->width == clip->width && image->height == clip->height;
    if (same_size && image->channels <= MOST_CHANNELS)
        return true;
    g_autofree char *name = footage_name(clip->tracks[id].footage, frame);
    if (image->channels > MOST_CHANNELS)
        return io_fail(error, "%s has %d channels, but a video's inputs have at most %d", name,
                       image->channels, MOST_CHANNELS);

    g_autofree char *first = footage_name(clip->tracks[TRACK_FRAMES].footage, clip->needed.first);
    g_autofree char *sizes = g_strdup_printf("%s is %dx%d, but %s is %dx%d", name, image->width,
                                             image->height, first, clip->width, clip->height);
    if (id == TRACK_FRAMES || id == TRACK_FLOW || id == TRACK_BACKFLOW)
        return io_fail(error, "%s; they must have one size", sizes);
    if (id == TRACK_MASKS && survey->request->cutout)
        return io_fail(error, "%s; -cutout needs masks of the frames' size", sizes);
    if (!same_aspect(image, clip))
        return io_fail(error, "%s: the aspect differs, so resizing would not line them up", sizes);
    if (!survey->noted_resizing[id])
        note_once("%s: resized to fit, as are any others like it", sizes);
    survey->noted_resizing[id] = true;
    return true;
}

static const reading *read_checked(survey *survey, track_id id, int frame, GError **error)
{
    const reading *reading =
        cancel_check(error) ? reader_get(survey->reader, id, frame, 1, error) : NULL;
    return reading && check_shape(survey, id, frame, &reading->image, error) ? reading : NULL;
}

/* Every key, needed or not, has a say in the channels and depth, so any range gets the same. */
static bool survey_keys(survey *survey, GError **error)
{
    clip *clip = survey->clip;
    const sequence *keys = clip_keys(clip);
    for (guint i = 0; i < keys->files->len; i++) {
        int frame = sequence_number(keys, i);
        const reading *key = read_checked(survey, TRACK_KEYS, frame, error);
        if (!key)
            return false;
        widen(&clip->tracks[TRACK_KEYS], key->used_channels, key->image.depth);
        clip->stored_key_channels =
            channels_for_both(clip->stored_key_channels, key->image.channels);
        if (range_has(clip->needed, frame))
            clip_stamps(clip, frame)->key = key->stamp;
    }
    return true;
}

static bool is_listed(const cut_choice *cuts, int frame)
{
    for (guint i = 0; i < cuts->listed->len; i++)
        if (g_array_index(cuts->listed, int, i) == frame)
            return true;
    return false;
}

static void look_for_cut(survey *survey, int frame, const fsy_thumbnail *thumbnail)
{
    const cut_choice *cuts = &survey->request->cuts;
    if (frame > survey->clip->needed.first &&
        (is_listed(cuts, frame) ||
         (cuts->detects && fsy_measure_cut(&survey->previous, thumbnail) > cuts->threshold)))
        g_array_append_val(survey->clip->cuts, frame);
    survey->previous = *thumbnail;
}

static bool has_white(const fsy_image *mask)
{
    size_t channels = (size_t)mask->channels, colours = channels < 3 ? 1 : 3;
    for (size_t i = 0; i < (size_t)mask->width * (size_t)mask->height * channels; i += channels) {
        float sum = 0;
        for (size_t c = 0; c < colours; c++)
            sum += fsy_image_get(mask, i + c);
        float alpha = channels > colours ? fsy_image_get(mask, i + colours) : 1;
        if (2 * sum * alpha >= (float)colours)
            return true;
    }
    return false;
}

static uint64_t *stamp_for(const clip *clip, track_id id, int frame)
{
    if (id == TRACK_FLOW || id == TRACK_BACKFLOW)
        return &clip_stamps(clip, frame - (id == TRACK_BACKFLOW))->motion;
    return &clip_stamps(clip, frame)->images;
}

static bool survey_frame(survey *survey, int frame, GError **error)
{
    clip *clip = survey->clip;
    for (track_id id = 0; id < TRACK_COUNT; id++) {
        if (!clip->tracks[id].path || !range_has(track_span(id, clip->needed), frame))
            continue;
        const reading *reading = read_checked(survey, id, frame, error);
        if (!reading)
            return false;
        uint64_t *stamp = stamp_for(clip, id, frame);
        *stamp = stamp_number(*stamp + id, reading->stamp);
        if (id == TRACK_FRAMES)
            look_for_cut(survey, frame, &reading->thumbnail);
        if (id == TRACK_MASKS && !survey->saw_subject)
            survey->saw_subject = has_white(&reading->image);
        if (id >= TRACK_GUIDES)
            widen(&clip->tracks[id], reading->image.channels, reading->image.depth);
    }
    return true;
}

static bool check_listed_cuts(const clip *clip, const cut_choice *cuts, GError **error)
{
    for (guint i = 0; !clip->wanted.given && i < cuts->listed->len; i++) {
        int cut = g_array_index(cuts->listed, int, i);
        if (!range_has(clip->wanted, cut))
            return io_fail(error, "-cuts: there is no frame %d, only %s", cut,
                           say_frames(clip->wanted.first, clip->wanted.last).text);
    }
    return true;
}

bool clip_survey(clip *clip, const video_request *request, GError **error)
{
    int count = range_length(clip->needed);
    clip->stamps = g_new0(frame_stamps, count);
    g_autoptr(reader) reader = reader_new(clip, READ_TO_SURVEY, 0);
    survey survey = {clip, request, reader};
    bool fine = check_listed_cuts(clip, &request->cuts, error) && survey_keys(&survey, error);
    for (int i = 0; fine && i < count; i++) {
        report_progress((double)i / count, "checking the frames");
        fine = survey_frame(&survey, clip->needed.first + i, error);
    }
    report_progress_end();
    /* No error, as the subject may be out of the picture for all of a range. */
    if (fine && request->masks && !survey.saw_subject)
        note_once("%s: no mask has any white, so they show no subject; paint it white on black",
                  request->masks);
    return fine;
}
