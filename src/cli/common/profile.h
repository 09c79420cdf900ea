/* -profile: the engine's passes and phases, and the program's own. */
#ifndef CLI_COMMON_PROFILE_H
#define CLI_COMMON_PROFILE_H

#include "io/base/error.h"

typedef enum profile_phase {
    PROFILE_DECODE,
    PROFILE_REREAD, /* of a decoded frame, from a scratch file */
    PROFILE_CHECK,
    PROFILE_ENCODE,
    PROFILE_PHASES,
} profile_phase;

/* Counts the time since `start`, from g_get_monotonic_time(). Safe to call from any thread. */
void profile_add(profile_phase phase, gint64 start, const fsy_image *image);

void profile_print(const fsy_session *session);

#endif
