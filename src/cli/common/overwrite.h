/* The one rule on what a job may replace. An input is never replaced, by any of its names. Among a
 * clip's frames, neither is a file that someone else made or changed. -overwrite lifts the rule,
 * but for the inputs of a clip, which are still being read as its results are written. */
#ifndef CLI_COMMON_OVERWRITE_H
#define CLI_COMMON_OVERWRITE_H

#include "io/image/format.h"

typedef struct overwrite_rule overwrite_rule;

typedef enum overwrite_job {
    OVERWRITE_FOR_PICTURE,
    OVERWRITE_FOR_CLIP,
    OVERWRITE_FOR_PAINTING, /* frames to paint on: they get no mark, and no result gives way */
} overwrite_job;

overwrite_rule *overwrite_rule_new(overwrite_job job, bool is_lifted);
overwrite_rule *overwrite_rule_share(overwrite_rule *rule); /* each owner frees it */
void overwrite_rule_free(overwrite_rule *rule);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(overwrite_rule, overwrite_rule_free)

/* A file, perhaps with a layer, or a folder that is read whole. */
void overwrite_add_input(overwrite_rule *rule, const char *path);

/* Refuses a file or a folder that is an input. */
bool overwrite_check_output(const overwrite_rule *rule, const char *path, GError **error);

/* Names a frame that will be written. `key` is the file of its key, or NULL: a frame that was
 * touched up and saved as the key too loses nothing by being replaced. */
void overwrite_add_frame(overwrite_rule *rule, const char *path, const io_format *format,
                         const char *key);

/* Before the work: looks at all those frames, and refuses if any is someone else's. */
bool overwrite_check_frames(overwrite_rule *rule, GError **error);

/* From any thread: writes a frame, unless someone's file has taken its place since the check.
 * Takes over `file`, the encoded picture. */
bool overwrite_write_frame(const overwrite_rule *rule, const char *path, const io_format *format,
                           GBytes *file, uint64_t fingerprint, bool is_private, GError **error);

#endif
