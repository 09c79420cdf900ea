/* Encodes and writes frames on threads. It holds a fixed number, and then makes the caller wait. */
#ifndef CLI_CLIP_OUTPUT_WRITER_H
#define CLI_CLIP_OUTPUT_WRITER_H

#include "cli/clip/output/result_tags.h"
#include "cli/common/overwrite.h"
#include "io/image/linear_light.h"

typedef struct writer writer;
typedef struct outgoing outgoing;

typedef struct writer_setup {
    const io_format *format;
    int threads;
    int channels; /* that the files get; 0 for each image's own */
    /* Optional; called on a worker, with the image as it is in the file. */
    bool (*written)(void *user, const outgoing *frame, GError **error);
    void *user;
    result_tags tags; /* if it has a clip, in place of each frame's own */
    io_light light;   /* of the images */
    io_float_choice floats;
    const char *name; /* for notes */
    bool feeds_movie; /* so the files' tags are not those that the user gets */
    bool is_for_painting;
    const overwrite_rule *rule;
} writer_setup;

struct outgoing {
    int frame;
    char *path;           /* NULL for no file */
    uint64_t fingerprint; /* 0 for a draft */
    fsy_image image;
    fsy_image matte;   /* optional: a mask that scales the alpha */
    bool is_handed_on; /* for `written`: the movie takes it from memory */
    io_tags tags;
};

writer *writer_new(const writer_setup *setup);

/* Finishes the frames that it holds. */
void writer_free(writer *writer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(writer, writer_free)

/* Takes over the image, and copies the rest. A failure may be that of an earlier frame. */
bool writer_put(writer *writer, const outgoing *frame, GError **error);

/* The same for an image that the caller keeps. */
bool writer_put_copy(writer *writer, const outgoing *frame, GError **error);

/* Waits until every frame is in its file. */
bool writer_flush(writer *writer, GError **error);

#endif
