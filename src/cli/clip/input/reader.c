#include "cli/clip/input/reader.h"

#include "cli/clip/input/changes.h"
#include "cli/clip/input/key_conversion.h"
#include "cli/common/profile.h"
#include "cli/common/threads.h"
#include "io/frames/pattern.h"
#include "io/image/channels.h"
#include "io/image/fingerprint.h"

#define MOST_AT_ONCE 16
#define PIXELS_AT_ONCE (48 << 20)
#define FRAMES_KEPT 2 /* behind the latest, which the engine may ask for again */

typedef struct slot {
    input_id input;
    int frame;
    bool busy; /* a worker owns the rest meanwhile */
    reading reading;
    GError *error;
} slot;

struct reader {
    const clip_inputs *clip;
    reader_purpose purpose;
    int ahead, ring_size;
    slot *rings[INPUT_COUNT]; /* a frame's slot is its number modulo the size */
    GThreadPool *workers;
    GMutex lock;
    GCond decoded;
};

int frames_at_once(int width, int height)
{
    int cores = MIN((int)g_get_num_processors(), MOST_AT_ONCE);
    return MAX(MIN(cores, PIXELS_AT_ONCE / width / height), 1);
}

static bool examine(input_id id, reading *reading, GError **error)
{
    gint64 start = g_get_monotonic_time();
    reading->fingerprint = fingerprint_image(&reading->image);
    profile_add(PROFILE_CHECK, start, &reading->image);
    if (id == INPUT_KEYS)
        reading->used_channels = io_used_channels(&reading->image);
    return id != INPUT_FRAMES ||
           io_check(
               fsy_make_light_thumbnail(&reading->image, reading->light.bits, &reading->thumbnail),
               error);
}

/* Masks and mattes get straight alpha, and a guide of data stays as it is. */
static bool interpret_floats(const clip_inputs *clip, input_id id, reading *reading, GError **error)
{
    fsy_image *image = &reading->image;
    if (input_kinds[id].step) /* a flow */
        return true;
    if (!io_interpret_light(image, &reading->tags, clip->floats, &reading->light, error))
        return false;
    if (!clip->inputs[id].is_data)
        return true;
    fsy_light alpha = id < INPUT_GUIDES ? reading->light.bits & FSY_LIGHT_PREMULTIPLIED : 0;
    reading->light = (io_light){0};
    return io_set_light(image, alpha, 0, image->depth, error);
}

static bool conform(const input *input, reading *reading, GError **error)
{
    fsy_image *image = &reading->image;
    if ((image->depth == FSY_F32 || (input->channels && input->depth == FSY_F32)) &&
        !io_set_light(image, reading->light.bits, input->light.bits, FSY_F32, error))
        return false;
    if (!input->channels || (image->channels == input->channels && image->depth == input->depth))
        return true;
    fsy_image stored = *image;
    *image = (fsy_image){0};
    bool converted = io_convert(&stored, input->channels, input->depth, image, error);
    fsy_image_free(&stored);
    return converted;
}

/* The engine would do the same, but on its one thread. */
static bool reduce_mask(fsy_image *mask, GError **error)
{
    if (mask->channels == 1)
        return true;
    fsy_image stored = *mask;
    bool reduced = io_check(fsy_read_mask(&stored, mask), error);
    fsy_image_free(&stored);
    return reduced;
}

static void decode(void *item, void *user)
{
    reader *self = user;
    slot *slot = item;
    const input *input = &self->clip->inputs[slot->input];
    fsy_image *image = &slot->reading.image;
    gint64 start = g_get_monotonic_time();
    bool was_kept, checks = self->purpose == READ_TO_CHECK;
    uint64_t version = checks ? changes_version(input, slot->frame) : 0;
    if (footage_read_once(input->footage, slot->frame, self->clip->store, image,
                          &slot->reading.tags, &was_kept, &slot->error)) {
        profile_add(was_kept ? PROFILE_REREAD : PROFILE_DECODE, start, image);
        bool fine =
            interpret_floats(self->clip, slot->input, &slot->reading, &slot->error) &&
            (slot->input != INPUT_KEYS ||
             key_convert(self->clip, slot->frame, &slot->reading.tags, &slot->reading.image,
                         &slot->reading.light, &slot->error)) &&
            ((slot->input != INPUT_STYLED && slot->input != INPUT_BACKGROUND) ||
             picture_convert(self->clip, slot->input, &slot->reading.tags, &slot->reading.image,
                             &slot->reading.light, &slot->error)) &&
            (checks ? examine(slot->input, &slot->reading, &slot->error)
                    : changes_check(self->clip, slot->input, slot->frame, image, &slot->error) &&
                          conform(input, &slot->reading, &slot->error));
        if (fine && slot->input == INPUT_MASKS)
            fine = reduce_mask(image, &slot->error);
        if (checks)
            changes_note(self->clip, slot->input, slot->frame,
                         (checked_picture){version, slot->reading.fingerprint});
        g_autofree char *name = fine ? NULL : footage_name(input->footage, slot->frame);
        if (name)
            (void)io_prefix_error(&slot->error, name);
    }
    g_mutex_lock(&self->lock);
    slot->busy = false;
    g_cond_signal(&self->decoded);
    g_mutex_unlock(&self->lock);
}

reader *reader_new(const clip_inputs *clip, reader_purpose purpose, int reach)
{
    reader *self = g_new(reader, 1);
    int ahead = frames_at_once(clip->width, clip->height);
    *self = (reader){clip, purpose, ahead, ahead + 1 + FRAMES_KEPT};
    g_mutex_init(&self->lock);
    g_cond_init(&self->decoded);
    for (input_id id = 0; id < INPUT_COUNT; id++) {
        if (!clip->inputs[id].footage)
            continue;
        footage_reserve(clip->inputs[id].footage, reach + 2 * self->ring_size);
        self->rings[id] = g_new0(slot, self->ring_size);
        for (int i = 0; i < self->ring_size; i++)
            self->rings[id][i] = (slot){id, NO_FRAME};
    }
    self->workers = threads_start(decode, self, ahead);
    return self;
}

static void empty(slot *slot)
{
    fsy_image_free(&slot->reading.image);
    io_tags_clear(&slot->reading.tags);
    g_clear_error(&slot->error);
}

static void wait_for(reader *reader, const slot *slot)
{
    g_mutex_lock(&reader->lock);
    while (slot->busy)
        g_cond_wait(&reader->decoded, &reader->lock);
    g_mutex_unlock(&reader->lock);
}

static slot *request(reader *reader, input_id id, int frame)
{
    slot *slot = &reader->rings[id][(frame - MIN_FRAME_NUMBER) % reader->ring_size];
    if (slot->frame != frame) {
        wait_for(reader, slot);
        empty(slot);
        slot->frame = frame;
        slot->busy = true;
        g_thread_pool_push(reader->workers, slot, NULL);
    }
    return slot;
}

const reading *reader_get(reader *reader, input_id id, int frame, int step, GError **error)
{
    const clip_inputs *clip = reader->clip;
    slot *slot = request(reader, id, frame);
    for (int i = 1; i <= reader->ahead; i++) {
        int next = frame + i * step;
        if (range_has(clip->needed, next) && footage_has(clip->inputs[id].footage, next))
            request(reader, id, next);
    }
    wait_for(reader, slot);
    if (!slot->error)
        return &slot->reading;
    g_propagate_error(error, g_error_copy(slot->error));
    return NULL;
}

static bool read_input(void *user, const fsy_request *request, fsy_image *image)
{
    callback_context *context = user;
    input_id id = input_for(request);
    const footage *footage = context->reader->clip->inputs[id].footage;
    /* Motion may be imported one way only, and most frames have no strokes. */
    if (!footage || (id == INPUT_STROKES && !footage_has(footage, request->frame)))
        return true;
    const reading *reading =
        reader_get(context->reader, id, request->frame, request->step, &context->error);
    if (reading)
        *image = reading->image;
    return reading != NULL;
}

static bool find_motion(void *user, uint64_t key, fsy_blob *blob)
{
    *blob = motion_folder_find(&((callback_context *)user)->motion, key);
    return true;
}

static bool keep_motion(void *user, uint64_t key, fsy_blob blob)
{
    callback_context *context = user;
    return motion_folder_keep(&context->motion, key, blob, &context->error);
}

fsy_video reader_video(const clip_inputs *clip, callback_context *context)
{
    fsy_video video = fsy_default_video();
    video.width = clip->width;
    video.height = clip->height;
    video.has_masks = clip->expects_masks;
    video.has_strokes = clip->inputs[INPUT_STROKES].footage;
    video.has_flow = clip->inputs[INPUT_FLOW].footage || clip->inputs[INPUT_BACKFLOW].footage;
    for (input_id id = INPUT_GUIDES; id <= INPUT_LAST_GUIDE; id++) {
        video.guide_count += clip->inputs[id].footage != NULL;
        video.guide_lights[id - INPUT_GUIDES] = clip->inputs[id].light.bits;
    }
    video.frame_light = clip->inputs[INPUT_FRAMES].light.bits;
    video.key_light = clip->inputs[INPUT_KEYS].light.bits;
    video.styled_light = clip->inputs[INPUT_STYLED].light.bits;
    video.front_light = clip->inputs[INPUT_FRONT].light.bits;
    video.background_light = clip->inputs[INPUT_BACKGROUND].light.bits;
    video.key_channels = clip->inputs[INPUT_KEYS].channels;
    video.key_depth = clip->inputs[INPUT_KEYS].depth;
    video.user = context;
    video.read = read_input;
    if (context && context->motion.path) {
        video.find_motion = find_motion;
        video.keep_motion = keep_motion;
    }
    return video;
}

void reader_free(reader *reader)
{
    if (!reader)
        return;
    g_thread_pool_free(reader->workers, TRUE, TRUE);
    for (input_id id = 0; id < INPUT_COUNT; id++) {
        for (int i = 0; reader->rings[id] && i < reader->ring_size; i++)
            empty(&reader->rings[id][i]);
        g_free(reader->rings[id]);
    }
    g_mutex_clear(&reader->lock);
    g_cond_clear(&reader->decoded);
    g_free(reader);
}
