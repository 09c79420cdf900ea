#include "cli/clip/input/inputs.h"

#include "cli/clip/input/ranges.h"
#include "cli/common/cancel.h"
#include "cli/common/phrases.h"
#include "cli/common/profile.h"
#include "io/image/fingerprint.h"
#include "io/image/image.h"

const input_kind input_kinds[INPUT_COUNT] = {
    [INPUT_FRAMES] = {FSY_INPUT_FRAME, REQUEST_FIELD(frames)},
    [INPUT_KEYS] = {FSY_INPUT_KEY, .may_be_resized = true, .is_widened = true},
    [INPUT_MASKS] = {FSY_INPUT_MASK, REQUEST_FIELD(masks), .may_be_resized = true,
                     .may_be_one = true},
    [INPUT_FLOW] = {FSY_INPUT_FLOW, REQUEST_FIELD(flow), .step = 1},
    [INPUT_BACKFLOW] = {FSY_INPUT_FLOW, REQUEST_FIELD(backflow), .step = -1},
    [INPUT_GUIDES + 0] = {FSY_INPUT_GUIDE, REQUEST_FIELD(guides[0]), .may_be_resized = true,
                          .is_widened = true},
    [INPUT_GUIDES + 1] = {FSY_INPUT_GUIDE, REQUEST_FIELD(guides[1]), .may_be_resized = true,
                          .is_widened = true},
    [INPUT_GUIDES + 2] = {FSY_INPUT_GUIDE, REQUEST_FIELD(guides[2]), .may_be_resized = true,
                          .is_widened = true},
    [INPUT_GUIDES + 3] = {FSY_INPUT_GUIDE, REQUEST_FIELD(guides[3]), .may_be_resized = true,
                          .is_widened = true},
    [INPUT_STYLED] = {FSY_INPUT_STYLED, REQUEST_FIELD(styled), .may_be_resized = true},
    [INPUT_FRONT] = {FSY_INPUT_FRONT, REQUEST_FIELD(front), .may_be_resized = true},
    [INPUT_BACKGROUND] = {FSY_INPUT_BACKGROUND, REQUEST_FIELD(background), .may_be_resized = true,
                          .may_be_one = true},
    [INPUT_STROKES] = {FSY_INPUT_STROKES, .may_be_resized = true},
};

input_id input_for(const fsy_request *request)
{
    input_id id = 0;
    while (input_kinds[id].serves != request->input ||
           (input_kinds[id].step && input_kinds[id].step != request->to_frame - request->frame))
        id++;
    return id + (request->input == FSY_INPUT_GUIDE ? request->guide : 0);
}

const char *input_path(const clip_request *request, input_id id)
{
    return input_kinds[id].path ? G_STRUCT_MEMBER(const char *, request, input_kinds[id].path)
                                : NULL;
}

void input_set_path(clip_request *request, input_id id, const char *path)
{
    if (input_kinds[id].path)
        G_STRUCT_MEMBER(const char *, request, input_kinds[id].path) = path;
}

range input_span(input_id id, range range)
{
    range.first += input_kinds[id].step < 0;
    range.last -= input_kinds[id].step > 0;
    return range;
}

/* The one picture at `path`, under the number of each frame. NULL if there are none or more. */
static footage *open_still(const char *path, const footage *frames)
{
    g_autofree char *picture = sequence_only_picture(path);
    if (!picture)
        return NULL;
    g_autoptr(sequence) copies = sequence_new();
    const sequence *files = footage_files(frames);
    int count = files ? (int)files->files->len : footage_last(frames) - footage_first(frames) + 1;
    for (int i = 0; i < MAX(count, 1); i++)
        sequence_add(copies, files ? sequence_number(files, (guint)i) : footage_first(frames) + i,
                     picture, NULL);
    bool is_folder = !g_str_equal(picture, path);
    if (is_folder)
        g_ptr_array_add(copies->folders, g_strdup(path));
    if (is_folder && count > 1) /* the others may have gone missing */
        note_once("%s is the only picture there, so it serves every frame", picture);
    return footage_of_files(copies, SEQUENCE_OF_IMAGES);
}

static bool open_inputs(clip_inputs *clip, const clip_request *request, const char *scratch_folder,
                        GError **error)
{
    unpacking unpacking = {scratch_folder,     MAX(request->start_number, 0),
                           clip->needed.first, clip->needed.last,
                           cancel_check,       request->reading};
    for (input_id id = 0; id < INPUT_COUNT; id++) {
        input *input = &clip->inputs[id];
        input->path = input_path(request, id);
        if (input_kinds[id].may_be_one && input->path)
            input->footage = open_still(input->path, clip->inputs[INPUT_FRAMES].footage);
        if (!input->path || input->footage)
            continue;
        input->opened_version = fingerprint_version(input->path);
        input->footage = footage_open(input->path, (sequence_kind)input_kinds[id].step,
                                      request->listings, &unpacking, error);
        if (!input->footage)
            return false;
        pass_on_notes(footage_notes(input->footage));
    }
    return true;
}

/* Gives the clip the size of that picture, if it is the largest so far. */
static bool grow_to(clip_inputs *clip, input_id id, int frame, GError **error)
{
    g_auto(fsy_image) image = {0};
    g_auto(io_tags) tags = {0};
    bool was_kept;
    gint64 start = g_get_monotonic_time();
    if (!footage_read_once(clip->inputs[id].footage, frame, clip->store, &image, &tags, &was_kept,
                           error))
        return false;
    profile_add(was_kept ? PROFILE_REREAD : PROFILE_DECODE, start, &image);
    if (id == INPUT_FRAMES)
        clip->frame_tags = io_tags_copy(&tags);
    if ((int64_t)image.width * image.height > (int64_t)clip->width * clip->height) {
        clip->width = image.width;
        clip->height = image.height;
    }
    return true;
}

/* Keys outside the range count too, so that every -range gives the same size. */
static bool read_size(clip_inputs *clip, const clip_request *request, GError **error)
{
    if (!grow_to(clip, INPUT_FRAMES, clip->needed.first, error))
        return false;
    clip->frame_width = clip->width;
    clip->frame_height = clip->height;
    for (guint i = 0; request->size == SIZE_OF_KEYS && i < request->keys->files->len; i++)
        if (!grow_to(clip, INPUT_KEYS, sequence_number(request->keys, i), error))
            return false;
    for (input_id id = INPUT_STYLED; request->size == SIZE_OF_KEYS && id <= INPUT_FRONT; id++)
        if (clip->inputs[id].footage && !grow_to(clip, id, clip->needed.first, error))
            return false;
    clip->params.resizes_frames =
        clip->width != clip->frame_width || clip->height != clip->frame_height;
    if (clip->params.hold > 1)
        clip->params.hold_origin = footage_first(clip->inputs[INPUT_FRAMES].footage);
    return true;
}

static void list_stops(clip_inputs *clip, const sequence *stops)
{
    for (guint i = 0; stops && i < stops->files->len; i++) {
        int stop = sequence_number(stops, i);
        if (range_has(clip->needed, stop))
            g_array_append_val(clip->stops, stop);
    }
}

static bool read_styled_tags(clip_inputs *clip, GError **error)
{
    footage *styled = clip->inputs[INPUT_STYLED].footage;
    return !styled ||
           footage_tags(styled, clip->needed.first, clip->store, &clip->styled_tags, error);
}

/* Frames that ffmpeg saves count from 1, and a key one frame out is easily overlooked. */
static void note_if_keys_count_from_one(const clip_inputs *clip, const clip_request *request)
{
    if (footage_movie(clip->inputs[INPUT_FRAMES].footage) && request->start_number == NOT_GIVEN &&
        request->keys->files->len > 0 && sequence_number(request->keys, 0) == 1)
        note_once("a movie's first frame is number 0; if key 1 is meant for it, add "
                  "-start-number 1");
}

static void mark_data(clip_inputs *clip, const clip_request *request)
{
    clip->inputs[INPUT_MASKS].is_data = clip->inputs[INPUT_STROKES].is_data = true;
    clip->inputs[INPUT_KEYS].is_data = clip->facts.keys_are_mattes;
    for (int i = 0; i < request->guide_count; i++)
        clip->inputs[INPUT_GUIDES + i].is_data = request->guide_is_data[i];
}

clip_inputs *inputs_open(const clip_request *request, const char *scratch_folder, GError **error)
{
    clip_inputs *self = g_new0(clip_inputs, 1);
    self->method = request->method;
    self->params = request->params;
    self->expects_masks = request->masks || request->masks_are_traced;
    self->stops = g_array_new(FALSE, FALSE, sizeof(int));
    self->facts = fsy_method_info(request->method, &request->params);
    self->cuts = g_array_new(FALSE, FALSE, sizeof(int));
    self->keys = g_array_new(FALSE, FALSE, sizeof(int));
    if (request->keys->files->len > 0)
        self->inputs[INPUT_KEYS].footage = footage_of_files(request->keys, SEQUENCE_OF_IMAGES);
    pass_on_notes(request->keys->notes);
    if (request->strokes && request->strokes->files->len > 0) {
        self->inputs[INPUT_STROKES].footage =
            footage_of_files(request->strokes, SEQUENCE_OF_IMAGES);
        pass_on_notes(request->strokes->notes);
    }
    self->store = request->store;
    self->is_watched = request->watch != NULL;
    self->floats = request->job->run->floats;
    self->metadata = request->job->run->metadata;
    mark_data(self, request);
    if (!request->dry_run && !request->motion_only)
        frame_store_place(self->store, scratch_folder);
    ranges_plan(self, request);
    if (!open_inputs(self, request, scratch_folder, error) ||
        !ranges_settle(self, request, error) || !read_size(self, request, error) ||
        !read_styled_tags(self, error)) {
        inputs_free(self);
        return NULL;
    }
    list_stops(self, request->stops);
    note_if_keys_count_from_one(self, request);
    return self;
}

void inputs_free(clip_inputs *clip)
{
    if (!clip)
        return;
    for (input_id id = 0; id < INPUT_COUNT; id++) {
        footage_free(clip->inputs[id].footage);
        g_free(clip->inputs[id].checked);
    }
    g_array_unref(clip->keys);
    g_array_unref(clip->cuts);
    g_array_unref(clip->stops);
    g_free(clip->fingerprints);
    g_free(clip->grades);
    io_tags_clear(&clip->frame_tags);
    io_tags_clear(&clip->key_tags);
    io_tags_clear(&clip->styled_tags);
    g_clear_pointer(&clip->converted_keys, g_hash_table_unref);
    g_free(clip);
}

ratio inputs_rate(const clip_inputs *clip, ratio asked)
{
    const movie_format *movie = footage_movie(clip->inputs[INPUT_FRAMES].footage);
    if (movie || asked.numerator)
        return movie ? movie->rate : asked;
    const int *tagged = clip->frame_tags.rate;
    return tagged[0] > 0 && tagged[1] > 0 ? (ratio){tagged[0], tagged[1]} : (ratio){24, 1};
}

fsy_clip inputs_plan(const clip_inputs *clip, range wanted)
{
    return (fsy_clip){clip->method,
                      clip->needed.first,
                      clip->needed.last,
                      (const int *)(void *)clip->keys->data,
                      (int)clip->keys->len,
                      (const int *)(void *)clip->cuts->data,
                      (int)clip->cuts->len,
                      wanted.first,
                      wanted.last,
                      .grades = clip->grades,
                      (const int *)(void *)clip->stops->data,
                      (int)clip->stops->len,
                      &clip->params};
}
