/* Each frame that we write carries a mark: its fingerprint, and a checksum of the file. The mark
 * tells -resume what is up to date, and tells our files from those that someone else made or
 * changed. Where a format has no room for it, it lies in a hidden folder beside the frames. */
#ifndef IO_FRAMES_MARK_H
#define IO_FRAMES_MARK_H

#include "io/image/format.h"

typedef enum frame_origin {
    FRAME_ABSENT,  /* or a pipe or device, which holds nothing to lose */
    FRAME_OURS,    /* just as it was written */
    FRAME_DAMAGED, /* cut off, or spoilt in a way that no paint program saves */
    FRAME_UNKNOWN, /* without a mark, in a format that earlier releases did not mark */
    FRAME_FOREIGN,
} frame_origin;

frame_origin mark_find_origin(const char *path, const io_format *format);

/* Whether the file is whole, and has that fingerprint. */
bool mark_is_current(const char *path, const io_format *format, uint64_t fingerprint);

/* Takes over `file`, the encoded picture. */
bool mark_write_frame(const char *path, const io_format *format, GBytes *file, uint64_t fingerprint,
                      bool is_private, GError **error);

#endif
