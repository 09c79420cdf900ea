#include "cli/clip/input/open_inputs.h"

#include "cli/clip/input/ranges.h"
#include "cli/common/cancel.h"
#include "cli/common/phrases.h"
#include "cli/common/profile.h"
#include "io/image/fingerprint.h"
#include "io/image/image.h"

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
