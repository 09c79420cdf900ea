/* Plans and renders a whole clip, cuts included. Inputs come through an fsy_video, whose `write`
 * is not used here: the caller pulls the results.
 *
 *     fsy_render_open(session, &video, NULL, &clip, &render);
 *     while (fsy_render_next(render, &frame) == FSY_OK && frame)
 *         save(frame->number, &frame->image);
 *     fsy_render_close(render);
 */
#ifndef FRAGSYNTH_CLIP_H
#define FRAGSYNTH_CLIP_H

#include "method.h"

/* A change of colour: each of red, green and blue is its row times (red, green, blue, 1). */
typedef struct fsy_grade {
    float rows[3][4];
} fsy_grade;

/* The arrays must last as long as a render of the clip. */
typedef struct fsy_clip {
    fsy_method method;
    int first, last;
    const int *keys; /* frame numbers, ascending */
    int key_count;
    const int *cuts; /* the frames that start a new shot, ascending */
    int cut_count;
    int first_wanted, last_wanted; /* as in fsy_stretch */
    fsy_blob resume;               /* likewise, for the stretch of the first wanted frame */
    const fsy_grade *grades;       /* optional: one for each key, applied as it is read */
    /* Optional, ascending: frames that nothing is carried to or past, unless they have a key. */
    const int *stops;
    int stop_count;
    /* Only for fsy_plan_stretch(), which heeds `hold` and `unkeyed`. It may be NULL. */
    const fsy_video_params *params;
} fsy_clip;

FSY_API fsy_clip fsy_default_clip(void);

/* Reads the frames from `first` to `last`, without a device, and lists those that start a new shot.
 * `cuts` needs room for last - first numbers. FSY_CUT_THRESHOLD is the usual threshold. */
FSY_API fsy_status fsy_find_cuts(const fsy_video *video, int first, int last, float threshold,
                                 int *cuts, int *cut_count);

#define FSY_MAX_PICKED 256

/* Picks `count` of the wanted frames, from 1 to FSY_MAX_PICKED, that together show the most, and
 * prefers sharp ones. There are more if each shot needs one, and fewer if the frames run out:
 * `keys` needs room for the larger of `count` and cut_count + 1. They come ascending. `shown`, if
 * not NULL, gets the share of those frames' pixels that a key shows too.
 * It reads only frames, and spools and reports progress like a render of keyless shots. */
FSY_API fsy_status fsy_pick_keys(fsy_session *session, const fsy_video *video, const fsy_clip *clip,
                                 int count, int *keys, int *key_count, float *shown);

/* Reads each key and its frame, without a device, and gives a grade for each that brings the keys
 * of a shot to their common colours. Only what two keys both show is compared. */
FSY_API fsy_status fsy_match_colours(const fsy_video *video, const fsy_clip *clip,
                                     fsy_grade *grades);

/* The stretch that makes a wanted frame; the next starts at its last_wanted + 1. A key is made by
 * the stretch that leaves it. For a method that needs no keys, a stretch is a whole shot.
 * A shot that lacks a key is FSY_BAD_ARGUMENT, with `key` and `end` set to its ends. */
FSY_API fsy_status fsy_plan_stretch(const fsy_clip *clip, int frame, fsy_stretch *stretch);

/* Refuses what fsy_render_open() would, without a device. A NULL `clip` checks the other two. */
FSY_API fsy_status fsy_check_clip(const fsy_video *video, const fsy_video_params *params,
                                  const fsy_clip *clip);

typedef struct fsy_render fsy_render;

/* The library owns it, until the next call for its render. */
typedef struct fsy_frame {
    int number;
    fsy_image image;
    /* Of a matte, from 0 to 1: above FSY_DOUBTFUL it deserves a look. From de-flicker, 1 for a
     * blank styled frame, which was made from its neighbours. */
    float doubt;
    float unexplained;                /* the share of the frame that no key explains, or else 0 */
    fsy_image passes[FSY_MAX_PASSES]; /* by fsy_pass; only those asked for have pixels */
} fsy_frame;

#define FSY_DOUBTFUL 0.5f

/* Without `spool` and `fetch`, a stretch that is walked both ways keeps its way back in memory, and
 * takes no checkpoints. `params` may be NULL. */
FSY_API fsy_status fsy_render_open(fsy_session *session, const fsy_video *video,
                                   const fsy_video_params *params, const fsy_clip *clip,
                                   fsy_render **render);

/* Gives each wanted frame once, and then NULL. Frames before a shot's first key come in descending
 * order. A failure is final. Between two calls the session is free for other work. */
FSY_API fsy_status fsy_render_next(fsy_render *render, const fsy_frame **frame);

/* Hands over the image or a pass of the latest frame, for fsy_image_free(). That spares a copy
 * where the caller keeps it. Do not use that picture again. Any other `picture` gives an empty
 * image, and so does a held frame if there is no memory for its copy. */
FSY_API fsy_image fsy_render_take(fsy_render *render, const fsy_image *picture);

/* Leaves the session's context current on this thread until the render closes, which saves a quick
 * GPU milliseconds a frame. Meanwhile no other thread may use the session, and this one must
 * use no other GL context. */
FSY_API void fsy_render_hold_context(fsy_render *render);

/* At any time before the session closes. */
FSY_API void fsy_render_close(fsy_render *render);

/* Gives `keep_motion` the flow among the wanted frames, where `find_motion` lacks it, and renders
 * nothing. It needs no keys, so many machines can each take a part of one stretch. */
FSY_API fsy_status fsy_fill_motion(fsy_session *session, const fsy_video *video,
                                   const fsy_video_params *params, const fsy_clip *clip);

#endif
