/* What the files of the public interface share. */
#ifndef API_SESSION_H
#define API_SESSION_H

#include "still/still.h"

struct fsy_session {
    gpu *gpu;
    kept_source source;
    fsy_observer *observer;
    void *observer_user;
};

#endif
