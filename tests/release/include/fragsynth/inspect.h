/* Pictures of the work in progress, for a preview or for debugging. Watching changes no result. */
#ifndef FRAGSYNTH_INSPECT_H
#define FRAGSYNTH_INSPECT_H

#include "session.h"

/* Something that can be drawn. The library owns it, until the observer returns.
 * A synthesis offers "result", "guide", "field", "error" and "usage" after each round, and a video
 * offers its flow, guides, blend choice and result for each frame. */
typedef struct fsy_view {
    const char *name;
    int frame, level, round; /* -1 where there is none; level 0 is the finest */
    bool is_final;           /* for its level or frame */
    int width, height;
} fsy_view;

/* Runs on the calling thread, with the caller's GL context current, and may block to pause the
 * work. Of the session it may use fsy_draw_view() alone. False ends the call with FSY_CANCELLED. */
typedef bool fsy_observer(void *user, const fsy_view *view);

/* A NULL observer ends the watching. A view that is not drawn costs next to nothing. */
FSY_API fsy_status fsy_observe(fsy_session *session, fsy_observer *observer, void *user);

/* Draws a view into a new 8-bit picture, for fsy_image_free(). Numbers become false colour.
 * The picture is scaled so that its longer side is `side`, or is of the view's size if that is 0.
 * It has 1 to 4 channels, and the last of 2 or 4 is alpha. */
FSY_API fsy_status fsy_draw_view(const fsy_view *view, int side, fsy_image *picture);

#endif
