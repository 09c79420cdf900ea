/* Motion between two frames. Frames are grey or RGB, with or without alpha, at any depth. */
#ifndef FRAGSYNTH_FLOW_H
#define FRAGSYNTH_FLOW_H

#include "session.h"

typedef struct fsy_flow_params {
    fsy_preset preset;
    fsy_light light; /* of the frames */
} fsy_flow_params;

/* Each is optional, and has the frames' size. If an image's `pixels` is NULL the library allocates
 * them, for fsy_image_free(); otherwise it must have the right shape already. */
typedef struct fsy_flow_result {
    /* Two FSY_F32 channels: where each pixel of the first frame went, in pixels right and down. */
    fsy_image *forward;
    fsy_image *backward; /* the same from the second frame to the first */
    /* One FSY_U8 channel: 255 where a pixel of the first frame is hidden in the second or has left
     * it, and 0 where both directions agree on its motion. */
    fsy_image *occlusion;
} fsy_flow_result;

FSY_API fsy_flow_params fsy_default_flow_params(void);
FSY_API fsy_flow_result fsy_default_flow_result(void);

/* Dense optical flow between frames of one size. `params` may be NULL. */
FSY_API fsy_status fsy_flow(fsy_session *session, const fsy_image *first, const fsy_image *second,
                            const fsy_flow_params *params, const fsy_flow_result *result);

/* Cuts are found on the host, from thumbnails: no session, any thread, the same on any device. */
#define FSY_THUMBNAIL_WIDTH 64
#define FSY_THUMBNAIL_HEIGHT 48

typedef struct fsy_thumbnail {
    uint8_t rgb[FSY_THUMBNAIL_HEIGHT][FSY_THUMBNAIL_WIDTH][3];
} fsy_thumbnail;

FSY_API fsy_status fsy_make_thumbnail(const fsy_image *frame, fsy_thumbnail *thumbnail);
FSY_API fsy_status fsy_make_light_thumbnail(const fsy_image *frame, fsy_light light,
                                            fsy_thumbnail *thumbnail);

/* How much of the change between two frames neither motion nor exposure explains, from 0 to 1. */
FSY_API float fsy_measure_cut(const fsy_thumbnail *before, const fsy_thumbnail *after);

/* A measure above this is a cut. */
#define FSY_CUT_THRESHOLD 0.5f

/* Two frames cannot tell a cut from a flash or from fast motion, nor show a dissolve. A cut finder
 * can, since it takes all of a clip's thumbnails in order. It keeps only the last
 * FSY_CUT_HISTORY, so later frames cannot change what it said of one before those. */
#define FSY_CUT_HISTORY 50
typedef struct fsy_cut_finder fsy_cut_finder;

typedef enum fsy_transition_kind {
    FSY_TRANSITION_CUT = 0, /* `first` and `last` are both the frame that starts a shot */
    FSY_TRANSITION_DISSOLVE /* or a fade: they are about the first and last mixed frames */
} fsy_transition_kind;

typedef struct fsy_transition {
    fsy_transition_kind kind;
    int first, last;
} fsy_transition;

/* `first_frame` is the number of the first thumbnail. A higher `threshold` finds fewer. */
FSY_API fsy_status fsy_cut_finder_open(int first_frame, float threshold, fsy_cut_finder **finder);
FSY_API fsy_status fsy_cut_finder_add(fsy_cut_finder *finder, const fsy_thumbnail *thumbnail);
FSY_API void fsy_cut_finder_close(fsy_cut_finder *finder);

/* What was found, in order of `last`, or NULL past the end. Later frames can change the list, so
 * ask after the last one. The finder owns the result. */
FSY_API const fsy_transition *fsy_cut_finder_result(const fsy_cut_finder *finder, int index);

#endif
