/* Stylises video from painted keys. The library opens no files and holds a fixed number of frames:
 * it pulls inputs and pushes results through callbacks.
 *
 * A shot (frames with no cut among them) falls into stretches, each from a key to an end of the
 * shot or to the next key. A stretch depends on nothing outside it, so stretches may run in any
 * order or process, and give the same bytes on one driver and stage.
 */
#ifndef FRAGSYNTH_VIDEO_H
#define FRAGSYNTH_VIDEO_H

#include "synthesis.h"

#define FSY_MAX_EXTRA_GUIDES 4
#define FSY_MAX_OBJECTS 8
#define FSY_MAX_WINDOW 1000
#define FSY_MAX_GROW 200
#define FSY_MAX_HOLD 24
#define FSY_LEAST_COVER (0.5f / 255) /* a cut-out is clear and black where its matte has less */

typedef enum fsy_input {
    FSY_INPUT_FRAME, /* grey or RGB, with or without alpha */
    /* Likewise. Results have its channels and depth, so both keys of a stretch must agree. */
    FSY_INPUT_KEY,
    FSY_INPUT_MASK,  /* as fsy_read_mask() reads it */
    FSY_INPUT_GUIDE, /* one to four channels, the same in every frame */
    /* Two FSY_F32 channels, as from fsy_flow(), from `frame` to `to_frame`. Leave the image empty
     * to have it inverted from the other direction or, if that is empty too, estimated. */
    FSY_INPUT_FLOW,
    FSY_INPUT_STYLED, /* for de-flicker: like a frame, and results have its channels and depth */
    FSY_INPUT_FRONT,  /* with `has_front`: a picture with alpha, which is laid over the result */
    FSY_INPUT_BACKGROUND, /* with FSY_BACKGROUND_PICTURE: what the result is laid over */
    /* With `has_strokes`: corrections of a matte, on a clear layer. White, or an object's colour,
     * adds to it, and black takes away. Leave the image empty for a frame that has none. */
    FSY_INPUT_STROKES,
} fsy_input;

typedef struct fsy_request {
    fsy_input input;
    int frame;
    int to_frame; /* of a flow: one before or after `frame` */
    int guide;    /* which extra guide */
    int step;     /* 1 or -1: the way that requests are moving, for reading ahead */
} fsy_request;

typedef struct fsy_blob {
    const void *bytes;
    size_t size;
} fsy_blob;

/* Callbacks run on the calling thread and must not use the session. One that returns false ends
 * the call with FSY_CANCELLED. What the library passes is valid until the callback returns; what a
 * callback lends must stay valid until the next callback of any kind. */
typedef struct fsy_video {
    int width, height; /* of frames and flows; keys, masks and guides are resized to it */
    bool has_masks, has_flow, has_strokes;
    int guide_count; /* extra guide sequences, such as render passes */
    void *user;

    /* Lends an input of any depth. The same one may be asked for again. */
    bool (*read)(void *user, const fsy_request *request, fsy_image *image);

    /* Takes a result. They come in order from `key` to `end`, so descending in a backward stretch,
     * and a frame behind the device's work. The result at a key is the key. */
    bool (*write)(void *user, int frame, const fsy_image *image);

    /* Needed between two keys, where the run from the later key comes first and leaves a blob for
     * each frame. `fetch` lends it back once, on the way forward. All blobs of a stretch have one
     * size (5 bytes a pixel for 8-bit keys), so that they can be slots of one file. */
    bool (*spool)(void *user, int frame, fsy_blob blob);
    bool (*fetch)(void *user, int frame, fsy_blob *blob);

    /* Optional: takes a state for `resume`, every `checkpoint_interval` steps. All results and
     * blobs before it have been handed over, and blobs fetched before it are not needed again. */
    bool (*checkpoint)(void *user, fsy_blob state);
    int checkpoint_interval; /* 25 */

    /* Optional: a step, which is one frame in one direction, is done. Counts within the stretch,
     * and includes the steps that `resume` skipped. */
    bool (*progress)(void *user, int steps_done, int step_count);

    /* Optional, and either alone: a cache of the motion, and of what drafts are made from. Any
     * method may share it, and all results but drafts are the same with and without it. `key`
     * stands for the frames' contents and the settings. Leave the blob empty if there is none; one
     * that is damaged or stale is made again, and kept in its place. */
    bool (*find_motion)(void *user, uint64_t key, fsy_blob *blob);
    bool (*keep_motion)(void *user, uint64_t key, fsy_blob blob);

    /* Masks, flows and roto's keys have no light. Nor should a guide of depth or normals. */
    fsy_light frame_light, key_light, styled_light, guide_lights[FSY_MAX_EXTRA_GUIDES];
    fsy_light front_light, background_light;

    /* With `unkeyed`: the channels and depth of the keys, which a shot without one cannot tell. */
    int key_channels;
    fsy_depth key_depth;
} fsy_video;

/* Pictures for compositing, which fsy_render_next() gives beside a result, at its size. */
typedef enum fsy_pass {
    FSY_PASS_ERROR, /* grey: 0 where the frame matches its point of the key, and up to 1 */
    FSY_PASS_TRUST, /* grey: 1 where that point was followed from the key, 0 where it is a guess */
    /* Three FSY_F32 channels, u, v and 0: that point, from the key's bottom left corner to 1 at the
     * opposite one. The centre of the bottom left pixel is 0.5 / width, 0.5 / height. */
    FSY_PASS_STMAP,
    FSY_PASS_LAYER, /* the edit or the paint alone, with alpha */
    FSY_PASS_MATTE, /* grey: the frame's mask, as it was given or traced */
} fsy_pass;

#define FSY_PASS_NAMES "error|trust|stmap|layer|matte"
#define FSY_MAX_PASSES 8
#define FSY_PASS_BIT(pass) (1u << (pass))

/* With a locked camera, what has not changed in the footage never moves in the result. */
typedef enum fsy_camera { FSY_CAMERA_AUTO, FSY_CAMERA_LOCKED } fsy_camera;

#define FSY_CAMERA_NAMES "auto|locked"

/* What becomes of a shot that has no key: an error, the footage as it is, or clear frames. */
typedef enum fsy_unkeyed { FSY_UNKEYED_REFUSE, FSY_UNKEYED_PASS, FSY_UNKEYED_CLEAR } fsy_unkeyed;

#define FSY_UNKEYED_NAMES "refuse|pass|clear"

/* What shows where the paint is clear. With any but the first, results are opaque RGB. */
typedef enum fsy_background {
    FSY_BACKGROUND_NONE,
    FSY_BACKGROUND_FOOTAGE,
    FSY_BACKGROUND_COLOUR,
    FSY_BACKGROUND_PICTURE,
} fsy_background;

/* How a drawn matte fits its object: exactly; within a few pixels, so that it is snapped to the
 * edges; or generously, as one object whose mattes are to keep that margin and err large. */
typedef enum fsy_key_fit { FSY_FIT_EXACT, FSY_FIT_ROUGH, FSY_FIT_LASSO } fsy_key_fit;

typedef struct fsy_video_params {
    fsy_preset preset;
    /* Each is divided evenly among its channels; 0 turns a guide off. */
    float style_weight, colour_weight, position_weight, edge_weight, temporal_weight, mask_weight;
    float guide_weights[FSY_MAX_EXTRA_GUIDES];
    float uniformity;
    int patch_size;
    uint32_t seed;
    bool resizes_frames; /* frames and flows of another size are fitted to the video's */
    uint32_t passes;     /* an FSY_PASS_BIT() for each that is wanted; they change no result */

    /* Paint and retouch. */
    /* From 0 to 1: how far the paint follows a change of light. Below 0 is the method's own way:
     * not at all, or fully for a retouch. */
    float relight;
    bool keeps_luma; /* results have the paint's colours at the footage's brightness */

    /* Paint. */
    fsy_camera camera;
    /* A quick preview, with little search and no subject. Where the motion cache has a render from
     * a key at the same frame, it only lays the new paint where that render's went. */
    bool is_draft;
    /* Each picture lasts this many frames, up to FSY_MAX_HOLD, and only one of them is painted. A
     * picture starts at frame `hold_origin`, and at every cut. A key takes the place of the picture
     * that its frame would show. Imported flow is not used then. */
    int hold, hold_origin;
    fsy_unkeyed unkeyed;
    /* Layers. The paint ignores what the front's alpha covers, and is laid under it. */
    bool has_front;
    bool is_upper_layer; /* so its keys need alpha */
    fsy_background background;
    uint32_t background_colour; /* 0xRRGGBB */

    /* Roto. The objects' colours as 0xRRGGBB, up to the first 0; with none, all that is drawn is
     * one white object. Results are grey if these are, and else RGB, at the keys' depth. */
    uint32_t objects[FSY_MAX_OBJECTS];
    bool cuts_out;       /* results are the frames instead, with their alpha times the matte */
    fsy_key_fit key_fit; /* in an fsy_shot, that of the mattes to trace */
    bool is_tight;       /* leaves out what is less than twice as likely subject as not */
    /* In pixels, up to FSY_MAX_GROW: how far the results' outline moves out, or in if negative, and
     * the width over which it fades. */
    int matte_grow;
    float feather;

    /* De-flicker. */
    int window;     /* about how many frames on each side count, from 1 to FSY_MAX_WINDOW */
    float strength; /* from 0, which changes nothing, to 1 */

    /* Remove. */
    int grow;              /* widens the masks by this many pixels, up to FSY_MAX_GROW */
    bool masks_are_traced; /* so what lies near them may be a missed part, and is a last resort */
} fsy_video_params;

/* Frame numbers are the caller's own, from -2^20 to 2^30, and seed the search. */
typedef struct fsy_stretch {
    int key;
    int end;         /* inclusive: before, at or after `key` */
    bool end_is_key; /* blends the two keys; `end` is then after `key` */
    /* Only these frames are written, with the bytes of a whole run; work that they do not need is
     * skipped. All of them by default. */
    int first_wanted, last_wanted;
    /* Optional: carries on after a checkpoint of this stretch. A damaged state, or one from other
     * parameters, keys or a later release, is FSY_BAD_ARGUMENT before anything is written. */
    fsy_blob resume;
    bool is_keyless; /* from fsy_plan_stretch(): `key` and `end` are just the ends of a shot */
    bool is_blank;   /* keyless, and so not walked: nothing is painted in it */
    int hold, hold_origin; /* as in fsy_video_params */
} fsy_stretch;

FSY_API fsy_video fsy_default_video(void);
FSY_API fsy_video_params fsy_default_video_params(void);
FSY_API fsy_stretch fsy_default_stretch(void);

/* The steps that a stretch takes, for a progress bar over many; 0 if it only copies keys. */
FSY_API int fsy_stretch_steps(const fsy_stretch *stretch);

/* Runs every stretch of the shot from `first` to `last`, and writes each frame once.
 * `keys` are one or more frame numbers inside it, ascending. `params` may be NULL. */
FSY_API fsy_status fsy_stylize_shot(fsy_session *session, const fsy_video *video,
                                    const fsy_video_params *params, int first, int last,
                                    const int *keys, int key_count);

#endif
