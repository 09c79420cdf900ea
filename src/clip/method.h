/* What a clip command does to each frame. The driver does the rest.
 *
 * From one key the driver walks once: start, then step and emit for each frame. Between two keys,
 * and over a keyless shot, it first walks backward with start and step alone, and stores each
 * frame's state. It then walks forward, and emit joins the two. */
#ifndef CLIP_METHOD_H
#define CLIP_METHOD_H

#include "base/curve.h"
#include "clip/input_check.h"
#include "clip/motion.h"
#include "clip/settings.h"
#include "clip/state.h"

#define CLIP_MAX_REVISIONS 8

typedef enum clip_walk_kind { CLIP_ALONE, CLIP_STORING, CLIP_JOINING } clip_walk_kind;

typedef struct clip_walk {
    const clip *clip;
    clip_walk_kind kind;
    const clip_key *key; /* where it starts; NULL in a keyless shot */
    int first, last;     /* the frames at the two ends of the stretch, in the walk's order */
    int direction;
    clip_state state;
    void *method; /* the method's own struct, zeroed before start */
} clip_walk;

/* The driver releases these textures, unless the key or the walk's state owns them. */
typedef struct clip_outputs {
    clip_picture result;
    float doubt;                         /* as in fsy_frame */
    clip_picture passes[FSY_MAX_PASSES]; /* each that params.passes asks for, at keys too */
    /* Optional, tiny, GPU_R32F and of one size: its mean becomes fsy_frame's `unexplained`. */
    gpu_texture *coverage;
} clip_outputs;

typedef struct clip_method {
    /* Newest first. Add one only when the method's pictures or its state change. */
    const char *revisions[CLIP_MAX_REVISIONS];
    /* For each: how many frames after the key `start` may read, where the walk has as many. */
    int look_ahead[CLIP_MAX_REVISIONS];
    /* As fsy_method_info() gives them, and optionally what changes with the parameters. */
    fsy_method_facts facts;
    void (*adapt_facts)(const fsy_video_params *params, fsy_method_facts *facts);
    unsigned settings; /* each clip_setting_group that it reads */
    /* Optional: the method's part of fsy_check_key(). */
    fsy_status (*check_key)(fsy_input_check *check, const clip_given_key *key);

    /* Optional: the curve that frames of floats are read on, in place of curve_for_matching(). */
    transfer_curve (*frame_curve)(fsy_light light);
    bool finds_own_motion; /* so `motion` is empty, and its frames need no pyramid */
    bool needs_only_flow;  /* of its motion, which then has no occlusion */
    bool makes_data;       /* so its results are not taken off the transfer curve */
    bool can_warm_up;      /* its start and step cope with gpu_is_warming_up() */
    size_t size;           /* of its struct */

    /* Lists the walk's textures with clip_state_add(). `frame` is the walk's first. On resuming,
     * the carried ones are then overwritten. */
    void (*start)(clip_walk *walk, const clip_frame *frame);
    /* A keyless walk steps onto its first frame too, with neither `previous` nor `motion`. */
    void (*step)(clip_walk *walk, const clip_frame *frame, const clip_frame *previous,
                 const clip_motion *motion);
    void (*emit)(clip_walk *walk, const clip_frame *frame, const clip_motion *motion,
                 clip_outputs *outputs);

    /* Optional, before each step from another frame: true if, thanks to the motion cache, that step
     * and its emit need no motion, which is then empty. */
    bool (*recall)(clip_walk *walk, const clip_frame *frame, const clip_frame *previous);
    /* Optional: in place of clip_read_frame(). */
    clip_frame (*read)(const clip *clip, int number, int step);
    /* Optional: the outputs at a key, if they are not just the key. */
    void (*emit_key)(const clip *clip, const clip_key *key, clip_outputs *outputs);
    /* Optional: fills the state from the checkpoint of an earlier revision, if that held other
     * textures. `frame` is the checkpoint's. Spooled frames must keep their form. */
    void (*migrate)(clip_walk *walk, fsy_blob checkpoint, int age, const clip_frame *frame);
    /* Optional: frees what is not in the state, also after a failed start. */
    void (*release)(clip_walk *walk);
} clip_method;

fsy_method_facts clip_facts(const clip_method *method, const fsy_video_params *params);

/* Gives the clip that method's facts and curve. */
void clip_set_method(clip *clip, const clip_method *method);

#endif
