#include "cli/clip/input/inputs.h"

#include "cli/common/cancel.h"
#include "cli/common/phrases.h"
#include "cli/common/profile.h"
#include "io/frames/numbering.h"
#include "io/frames/pattern.h"
#include "io/image/fingerprint.h"
#include "io/image/image.h"

/* The cut finder needs this many more frames to tell a cut from a flash or fast motion. */
#define CUT_CONTEXT 6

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

/* Widens a range to the nearest key on each side. */
static range reach_to_keys(range range, const sequence *keys)
{
    guint after_first = sequence_search(keys, range.first + 1);
    guint from_last = sequence_search(keys, range.last);
    if (after_first > 0)
        range.first = sequence_number(keys, after_first - 1);
    if (from_last < keys->files->len)
        range.last = sequence_number(keys, from_last);
    return range;
}

/* Widens a range that runs on from its first or last key by the frames that are read there. */
static range reach_ahead(range range, const sequence *keys, int look_ahead)
{
    guint first = sequence_search(keys, range.first), end = sequence_search(keys, range.last + 1);
    if (first == end)
        return range;
    int first_key = sequence_number(keys, first), last_key = sequence_number(keys, end - 1);
    if (range.first < first_key)
        range.first = MIN(range.first, MAX(first_key - look_ahead, MIN_FRAME_NUMBER));
    if (range.last > last_key)
        range.last = MAX(range.last, MIN(last_key, MAX_FRAME_NUMBER - look_ahead) + look_ahead);
    return range;
}

static range reach_further(range range, int frames)
{
    return (struct range){range.given, MAX(range.first - frames, MIN_FRAME_NUMBER),
                          MIN(range.last + frames, MAX_FRAME_NUMBER)};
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

/* Other programs number a movie's frames from 1. */
static const char *say_movie_start(const clip_inputs *clip)
{
    int movie_first = NO_FRAME, files_first = NO_FRAME;
    for (const input *at = clip->inputs; at < clip->inputs + INPUT_COUNT; at++) {
        if (at->footage && footage_movie(at->footage))
            movie_first = footage_first(at->footage);
        else if (at->footage && at->path && files_first == NO_FRAME)
            files_first = footage_first(at->footage);
    }
    if (movie_first == NO_FRAME || files_first < 0 || files_first == movie_first)
        return "";
    g_autofree char *hint = g_strdup_printf(". A movie's first frame counts as number %d; if it "
                                            "goes with file %d, add -start-number %d",
                                            movie_first, files_first, files_first);
    return g_intern_string(hint);
}

/* Names the file after a gap, which may be a stray picture with a number. */
static bool refuse_gap(const clip_inputs *clip, const input *input, range gap, GError **error)
{
    const footage *footage = input->footage;
    g_autofree char *next =
        footage_has(footage, gap.last + 1) ? footage_name(footage, gap.last + 1) : NULL;
    return io_fail(error, "%s: %s %s missing%s%s; the numbers run from %d to %d%s", input->path,
                   say_frames(gap.first, gap.last).text, gap.first == gap.last ? "is" : "are",
                   next ? " before " : "", next ? next : "", footage_first(footage),
                   footage_last(footage), say_movie_start(clip));
}

static bool check_inputs_cover(const clip_inputs *clip, range frames, GError **error)
{
    for (input_id id = 0; id < INPUT_COUNT; id++) {
        const input *input = &clip->inputs[id];
        range span = input_span(id, frames), gap;
        if (input->path &&
            footage_find_gap(input->footage, span.first, span.last, &gap.first, &gap.last))
            return refuse_gap(clip, input, gap, error);
    }
    return true;
}

static bool check_keys_have_frames(const clip_inputs *clip, const sequence *keys, GError **error)
{
    const input *frames = &clip->inputs[INPUT_FRAMES];
    for (guint i = 0; i < keys->files->len; i++) {
        int key = sequence_number(keys, i);
        if (!range_has(clip->wanted, key))
            return io_fail(
                error,
                "%s is a key for frame %d, but %s has %s%s. If its name is misread, " NAMING_ADVICE,
                sequence_path(keys, key), key, frames->path,
                say_frames(clip->wanted.first, clip->wanted.last).text,
                footage_movie(frames->footage) ? " (see -start-number)" : "");
    }
    return true;
}

/* A key beyond the range counts only if the footage goes all the way to it. */
static int reachable(const clip_inputs *clip, int key, int edge)
{
    g_autoptr(GError) cause = NULL;
    range way = {true, MIN(key, edge), MAX(key, edge)};
    if (key == edge || check_inputs_cover(clip, way, &cause))
        return key;
    note_once("the key at frame %d is not used (%s)", key, cause->message);
    return edge;
}

/* Moves `edge` toward `goal` for as long as every input has the frame. */
static int follow_footage(const clip_inputs *clip, int edge, int goal)
{
    for (int step = goal < edge ? -1 : 1; edge != goal; edge += step) {
        g_autoptr(GError) gap = NULL;
        if (!check_inputs_cover(clip, (range){true, MIN(edge, edge + step), MAX(edge, edge + step)},
                                &gap))
            break;
    }
    return edge;
}

static bool find_ranges(clip_inputs *clip, const sequence *keys, GError **error)
{
    if (!clip->wanted.given) {
        const footage *frames = clip->inputs[INPUT_FRAMES].footage;
        const footage *strokes = clip->inputs[INPUT_STROKES].footage;
        clip->wanted = clip->needed = (range){false, footage_first(frames), footage_last(frames)};
        return check_inputs_cover(clip, clip->wanted, error) &&
               check_keys_have_frames(clip, keys, error) &&
               (!strokes || check_keys_have_frames(clip, footage_files(strokes), error));
    }
    if (!check_inputs_cover(clip, clip->wanted, error))
        return false;
    range to_keys = reach_to_keys(clip->wanted, keys);
    clip->needed.first = reachable(clip, to_keys.first, clip->wanted.first);
    clip->needed.last = reachable(clip, to_keys.last, clip->wanted.last);
    range ahead =
        reach_further(reach_ahead(clip->needed, keys, clip->look_ahead), clip->facts.reach);
    clip->needed.first = follow_footage(clip, clip->needed.first, ahead.first);
    clip->needed.last = follow_footage(clip, clip->needed.last, ahead.last);
    return true;
}

/* Sequences of unequal length are out of step somewhere, or belong to another edit. */
static bool find_whole_range(clip_inputs *clip, const sequence *keys, GError **error)
{
    range wanted = clip->wanted;
    clip->wanted.given = false;
    if (!find_ranges(clip, keys, error))
        return false;
    clip->wanted = wanted.given ? wanted : clip->wanted;
    for (input_id id = 0; id < INPUT_COUNT; id++) {
        const input *input = &clip->inputs[id];
        if (!input->path || input_kinds[id].step)
            continue;
        int first = footage_first(input->footage), last = footage_last(input->footage);
        if (first < clip->needed.first || last > clip->needed.last)
            return io_fail(
                error, "%s has %s, but %s has only %s; they must be equally long%s", input->path,
                say_frames(first, last).text, clip->inputs[INPUT_FRAMES].path,
                say_frames(clip->needed.first, clip->needed.last).text, say_movie_start(clip));
    }
    return check_inputs_cover(clip, clip->wanted, error);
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
    self->wanted = request->range;
    bool is_whole = self->facts.needs_whole_shots || request->matches_colours;
    self->look_ahead = fsy_method_look_ahead(request->method, 0);
    if (self->look_ahead > 0 && request->cuts.detects)
        self->look_ahead += CUT_CONTEXT;
    self->needed = (range){false, MIN_FRAME_NUMBER, MAX_FRAME_NUMBER};
    if (request->shots.given)
        self->needed = request->shots;
    else if (request->range.given && !is_whole)
        self->needed = reach_further(reach_ahead(reach_to_keys(request->range, request->keys),
                                                 request->keys, self->look_ahead),
                                     self->facts.reach);
    if (!open_inputs(self, request, scratch_folder, error) ||
        !(request->shots.given
              ? check_inputs_cover(self, self->needed, error)
              : (is_whole ? find_whole_range : find_ranges)(self, request->keys, error)) ||
        !read_size(self, request, error) || !read_styled_tags(self, error)) {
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
