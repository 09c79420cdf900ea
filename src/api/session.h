/* What the files of the public interface share. */
#ifndef API_SESSION_H
#define API_SESSION_H

#include "still/source.h"

struct fsy_session {
    gpu *gpu;
    kept_source source;
    void *inspector; /* one block from malloc, freed with the session */
};

#endif
