/* What a program needs to know of each method, and the checks of its inputs. None needs a device.
 * Ask here, and a front end holds no rule of its own. */
#ifndef FRAGSYNTH_METHOD_H
#define FRAGSYNTH_METHOD_H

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
     * need no key. Guides and imported flow are not used. */
    FSY_METHOD_RETOUCH,
    /* The same with keys on a clear layer, but over FSY_INPUT_STYLED: it corrects painted frames.
     */
    FSY_METHOD_FIX,
} fsy_method;

#define FSY_FIX_FADE 4 /* frames, over which a fix fades before a stop or the next fix */
#define FSY_INPUT_BIT(input) (1u << (input))

typedef struct fsy_method_facts {
    /* Its inputs. */
    uint32_t inputs;             /* an FSY_INPUT_BIT() for each kind that it reads */
    bool needs_keys;             /* so its stretches start at keys */
    bool allows_keyless_shots;   /* even so; they come back unchanged */
    bool needs_whole_shots;      /* any result depends on all frames of its shot */
    bool keys_are_mattes;        /* so they have no light or colour space */
    bool masks_are_holes;        /* so they must mark something, and leave something */
    bool mixes_keys_with_frames; /* so both must be in one colour space */
    bool relights_keys;          /* so over frames of floats, 8-bit keys clip at white */
    bool frames_gain_colour;     /* so give grey frames as RGB */
    /* The inputs that are laid over or under the keys' paint. Give keys the deepest of their
     * depths, and the light of that input. */
    uint32_t composited_inputs;
    int reach; /* a result may depend on the frames, cuts and stops this far beyond it */
    int least_key_channels; /* widen the keys as if one of them had this many */

    /* Its results. */
    bool results_are_opaque; /* whatever alpha the keys have */
    fsy_input results_like;  /* the input whose depth and light they have */
    int result_channels;     /* of a matte; 0 for pictures, which have that input's */
    uint32_t passes;         /* an FSY_PASS_BIT() for each that it can make */
    bool has_drafts;         /* it heeds `is_draft` */

    /* About the most that it spools for each pixel, besides one picture like the results. */
    int spooled_bytes;

    /* The offset in fsy_video_params of a setting that has been changed and that this method does
     * not read, or -1. */
    int idle_setting;
} fsy_method_facts;

/* Under those parameters, which may be NULL. All is 0 for an unknown method. */
FSY_API fsy_method_facts fsy_method_info(fsy_method method, const fsy_video_params *params);

/* Keys, masks, guides and styled frames are resized to the frames. This refuses one whose aspect
 * differs by more than rounding explains: to whole pixels, or as an image model rounds. `stretch`
 * is optional, and gets the change of shape: 0.01 for 1%. */
FSY_API fsy_status fsy_check_aspect(const fsy_image *image, int width, int height, double *stretch);

/* The fewest channels that have the colour and the alpha of both, where 0 has neither. All keys of
 * a clip must be widened to one count. */
FSY_API int fsy_channels_for_both(int a, int b);

#define FSY_MAX_NOTE 2048

/* Finds a wrong key or mask before a long render does. Zero it, set the fields down to
 * `frame_count`, and pass it each key in turn and each mask. `name` is for the messages. */
typedef struct fsy_input_check {
    fsy_method method;       /* mattes that mark different objects change it */
    fsy_video_params params; /* mattes add their objects */
    /* The keys are mattes that are to be traced into masks, or the masks were traced so. */
    bool is_traced;
    int key_count, frame_count;

    char note[FSY_MAX_NOTE]; /* after each call: something to tell the user, or "" */

    /* What has been seen so far. */
    int blank_keys;
    bool has_opaque_key, has_clear_key;
    int opaque_key, clear_key; /* the frame of one of each */
    unsigned objects_in_any, objects_in_all;
    bool has_white_mask;
    float brightest_mask;
} fsy_input_check;

/* A picture, and what its floats mean. */
typedef struct fsy_lit_image {
    fsy_image image;
    fsy_light light;
} fsy_lit_image;

/* `frame` is the key's own, of that number, or NULL if it is not at hand. Mattes need none. */
FSY_API fsy_status fsy_check_key(fsy_input_check *check, const char *name, int number,
                                 const fsy_lit_image *key, const fsy_lit_image *frame);

FSY_API fsy_status fsy_check_mask(fsy_input_check *check, const char *name, const fsy_image *mask);
FSY_API fsy_status fsy_check_strokes(const char *name, const fsy_image *strokes);

/* After the last mask. Masks with no white are only noted, unless they look like labels of 0 and 1
 * throughout a whole clip, or `must_mark` is set. */
FSY_API fsy_status fsy_check_all_masks(fsy_input_check *check, const char *name, bool is_whole_clip,
                                       bool must_mark);

/* The usual `grow` for masks of that size that roto has traced, which hug their subject. */
FSY_API int fsy_traced_grow(int width, int height);

/* Names the way that a method makes its pictures, which changes only when they do. Age 0 is this
 * release's; higher ages are earlier ones, whose checkpoints still resume. NULL past the oldest. */
FSY_API const char *fsy_method_revision(fsy_method method, int age);

/* How many frames beyond a key that revision reads before its first step, wanted or not, as far as
 * the stretch goes. Every result but the key's own depends on them. */
FSY_API int fsy_method_look_ahead(fsy_method method, int age);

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
