/* Decoded pictures in nameless scratch files, so that a file that is read again is not decoded
 * again. Any threads may use it. It only saves time: what does not fit is left out. */
#ifndef IO_FRAMES_FRAME_STORE_H
#define IO_FRAMES_FRAME_STORE_H

#include "io/image/tags.h"

typedef struct frame_store frame_store;

/* It takes up to `most_bytes`, and a quarter of the free space. */
frame_store *frame_store_new(int64_t most_bytes);
void frame_store_free(frame_store *store);

/* Sets the folder of the scratch files; until then nothing is stored. Only the first call counts.
 * Do not call it during a read. */
void frame_store_place(frame_store *store, const char *folder);

/* As io_read_tagged(). A file that has changed since is decoded again. */
bool frame_store_read(frame_store *store, const char *path, fsy_image *image, io_tags *tags,
                      bool *was_kept, GError **error);

/* The tags alone. They stay in memory, up to a limit past which the file is decoded again. */
bool frame_store_tags(frame_store *store, const char *path, io_tags *tags, GError **error);

#endif
