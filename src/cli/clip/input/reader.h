/* Decodes a clip's images on threads, a fixed number of frames ahead of their use. */
#ifndef CLI_CLIP_INPUT_READER_H
#define CLI_CLIP_INPUT_READER_H

#include "cli/clip/input/inputs.h"
#include "cli/clip/input/motion_folder.h"
#include "fragsynth/flow.h"

typedef struct reading {
    fsy_image image;
    io_tags tags;
    io_light light;
    /* Only when checking. */
    uint64_t fingerprint;
    int used_channels;       /* of a key */
    fsy_thumbnail thumbnail; /* of a frame */
} reading;

typedef struct reader reader;

typedef enum reader_purpose { READ_TO_CHECK, READ_TO_RENDER } reader_purpose;

/* `reach` is the most frames that will be read backward in one go. */
reader *reader_new(const clip_inputs *clip, reader_purpose purpose, int reach);
void reader_free(reader *reader);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(reader, reader_free)

/* Valid until the next call for that input. Frames further on by `step` start to decode. */
const reading *reader_get(reader *reader, input_id id, int frame, int step, GError **error);

/* The `user` of the engine's callbacks. */
typedef struct callback_context {
    reader *reader;
    GError *error;        /* why a callback returned false */
    motion_folder motion; /* in use if it has a path */
    void *owner;          /* for the callbacks that a caller adds */
} callback_context;

static inline void *context_owner(void *user)
{
    return ((callback_context *)user)->owner;
}

/* The engine's view of the inputs, with a `read` that takes them from the reader. */
fsy_video reader_video(const clip_inputs *clip, callback_context *context);

/* io_check() for a call with these callbacks, which prefers the error of a callback. */
static inline bool context_check(callback_context *context, fsy_status status, GError **error)
{
    if (!context->error)
        return io_check(status, error);
    g_propagate_error(error, g_steal_pointer(&context->error));
    return false;
}

/* How many frames of this size to work on at once: one a core, within a budget of memory. */
int frames_at_once(int width, int height);

#endif
