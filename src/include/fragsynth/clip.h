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

#include "video.h"

typedef enum fsy_method {
    FSY_METHOD_PAINT = 0, /* spreads painted keys */
    FSY_METHOD_ROTO,      /* spreads drawn mattes, which each mark all objects or none */
    /* The same for keys that mark different objects. A stretch is then a whole shot. */
    FSY_METHOD_ROTO_ACROSS_KEYS,
    FSY_METHOD_DEFLICKER, /* steadies FSY_INPUT_STYLED along the frames' motion; takes no keys */
    /* Fills what is at least half covered in FSY_INPUT_MASK with the background. Keys are optional:
     * clean plates, which count wherever they are opaque. Results are like the frames. */
    FSY_METHOD_REMOVE,
    /* Lays only each key's edit over the frames, whose channels and depth the results have. Shots
     * need no key. Masks, guides and imported flow are not used. */
    FSY_METHOD_RETOUCH,
} fsy_method;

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

/* Names the way that a method makes its pictures, which changes only when they do. Age 0 is this
 * release's; higher ages are earlier ones, whose checkpoints still resume. NULL past the oldest. */
FSY_API const char *fsy_method_revision(fsy_method method, int age);

/* How many frames beyond a key that revision reads before its first step, wanted or not, as far as
 * the stretch goes. Every result but the key's own depends on them. */
FSY_API int fsy_method_look_ahead(fsy_method method, int age);

/* For roto: adds the objects of a drawn matte, one for each hue or label, to `objects` as in
 * fsy_video_params. Gives a bit in `shown` for each that it marks, and the share of its pixels that
 * they cover. More than FSY_MAX_OBJECTS is FSY_BAD_ARGUMENT. */
FSY_API fsy_status fsy_find_objects(const fsy_image *matte, uint32_t objects[FSY_MAX_OBJECTS],
                                    unsigned *shown, double *share);

/* For a retouch: a key's edit, as one FSY_F32 channel from 0 to 1. That is its alpha if this lets
 * the frame show anywhere, and otherwise where the two differ by more than the artefacts of saving,
 * with a soft edge. They have one size. `matte` is allocated if it has no pixels. */
FSY_API fsy_status fsy_find_edit(const fsy_image *key, const fsy_image *frame, fsy_image *matte);

/* The weights of the style and the built-in guides. */
typedef struct fsy_weight {
    const char *name;   /* "colour" */
    const char *effect; /* a line of help */
    size_t offset;      /* of its float in fsy_video_params */
} fsy_weight;

/* NULL past the last. */
FSY_API const fsy_weight *fsy_video_weight(int index);

/* The parameters in a form that no release changes, to hash into the name of a stored result. */
typedef struct fsy_digest {
    double values[10]; /* of those up to `seed`, but for the guides' weights */
    uint64_t hash;     /* of the later ones: 0 while they have their defaults */
} fsy_digest;

FSY_API fsy_digest fsy_digest_params(const fsy_video_params *params);

#endif
