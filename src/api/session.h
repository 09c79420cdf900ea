/* What the files of the public interface share. */
#ifndef API_SESSION_H
#define API_SESSION_H

#include "base/text.h"
#include "synth/synth.h"

/* The last job's example, kept for a next job with the same `source_id`. */
typedef struct kept_source {
    uint64_t key; /* 0 if it is not to be kept */
    gpu_texture *style[SYNTH_STYLE_PLANES], *excluded;
    synth_source *packed;
} kept_source;

struct fsy_session {
    gpu *gpu;
    kept_source source;
    void *inspector; /* one block from malloc, freed with the session */
};

#endif
