/* The engine's whole view of OpenGL: textures, passes and transfers.
 *
 * A failure latches. After one, passes and transfers do nothing and gpu_acquire() hands out a
 * placeholder, so a stage can run to its end and check gpu_status() once.
 */
#ifndef GPU_GPU_H
#define GPU_GPU_H

#include "base/maths.h"
#include "fragsynth.h"

typedef struct gpu gpu;

int gpu_device_count(void);

/* Fails in a process that was forked after OpenGL started. It takes no lock. */
fsy_status gpu_check_process(void);

fsy_status gpu_create(const fsy_options *options, gpu **created);
void gpu_destroy(gpu *gpu);

/* Every public call works between these two. gpu_enter() makes the context current and clears the
 * last call's failure; gpu_leave() puts the caller's context back and returns this call's status.
 * Call gpu_leave() whatever gpu_enter() returned. Pairs may nest. */
fsy_status gpu_enter(gpu *gpu);
fsy_status gpu_leave(gpu *gpu);

/* A break inside a public call, during which the thread has the caller's context back. The second
 * also follows any callback, which may have made a context of its own current. */
void gpu_leave_context(gpu *gpu);
void gpu_regain_context(gpu *gpu);

/* Between two of these, first with true and then with false, all calls count as one for the pool,
 * the upload buffers and RenderDoc. Each goes between gpu_enter() and gpu_leave(). */
void gpu_join_calls(gpu *gpu, bool joins);

/* While it holds, gpu_leave() does not put the caller's context back. */
void gpu_hold_context(gpu *gpu, bool holds);

fsy_status gpu_status(const gpu *gpu);

/* Latches a failure with its message, unless an earlier one stands. Returns the latched status. */
fsy_status gpu_fail(gpu *gpu, fsy_status status, const char *format, ...)
    __attribute__((format(__printf__, 3, 4)));

/* Latches a host function's failure, with its message. Returns whether `status` is FSY_OK. */
bool gpu_latch(gpu *gpu, fsy_status status);

/* Waits for all work so far. */
void gpu_finish(gpu *gpu);

const fsy_device_info *gpu_device(const gpu *gpu);
const fsy_resources *gpu_resources(const gpu *gpu);
const fsy_timing *gpu_timing(const gpu *gpu, int index);

/* The device's own clock around a stretch of work, transfers included. */
typedef struct gpu_stopwatch {
    unsigned queries[2];
} gpu_stopwatch;

/* Neither of these waits. */
gpu_stopwatch gpu_start_stopwatch(void);
void gpu_stop_stopwatch(const gpu_stopwatch *stopwatch);

/* Waits for the work, and ends the stopwatch. In seconds. */
double gpu_read_stopwatch(const gpu_stopwatch *stopwatch);

/* Textures */

typedef enum gpu_format {
    GPU_R8,
    GPU_RGBA8,
    GPU_R16,
    GPU_RGBA16,
    GPU_R32F,
    GPU_RG32F,
    GPU_RGBA32F,
    GPU_R32UI,
    GPU_RG32UI,
    GPU_RGBA32UI,
    GPU_RGBA16F,
} gpu_format;

/* Row 0 is the top of the picture. */
typedef struct gpu_texture {
    int width, height;
    int layers; /* 0 for a plain 2D texture */
    gpu_format format;
} gpu_texture;

/* Takes a texture from the pool, with any contents. Never NULL. `label` names it in RenderDoc. */
gpu_texture *gpu_acquire(gpu *gpu, const char *label, int width, int height, gpu_format format);
gpu_texture *gpu_acquire_like(gpu *gpu, const char *label, const gpu_texture *of_that_size,
                              gpu_format format);
gpu_texture *gpu_acquire_array(gpu *gpu, const char *label, int width, int height, int layers,
                               gpu_format format);

/* Gives `*texture` back to the pool and sets it to NULL, which it may be already. */
void gpu_release(gpu *gpu, gpu_texture **texture);

/* Lets the pool drop its idle textures, as after a call. For work whose sizes change from frame to
 * frame, which would otherwise pile up in a long render. */
void gpu_age_pool(gpu *gpu);

size_t gpu_texture_bytes(const gpu_texture *texture);

/* The format that holds up to four channels of an image without loss. */
gpu_format gpu_format_for(fsy_depth depth, int channels);

/* A pass reads `front` and writes `back`; then they swap. */
typedef struct gpu_pair {
    gpu_texture *front, *back;
} gpu_pair;

gpu_pair gpu_acquire_pair(gpu *gpu, const char *label, int width, int height, gpu_format format);
void gpu_release_pair(gpu *gpu, gpu_pair *pair);
void gpu_swap(gpu_pair *pair);

/* Passes */

#define GPU_MAX_INPUTS 16
#define GPU_MAX_UNIFORMS 16

/* How texture() samples; texelFetch() ignores it. */
typedef enum gpu_sampling { GPU_NEAREST, GPU_LINEAR, GPU_LINEAR_WRAP } gpu_sampling;

typedef struct gpu_input {
    const char *name;
    const gpu_texture *texture; /* may be NULL if this variant of the shader does not read it */
    gpu_sampling sampling;
} gpu_input;

/* `value` is converted to the scalar or vector type that the shader declares. A float array or an
 * array of float vectors comes from `array`, which must be as long as the shader's. */
typedef struct gpu_uniform {
    const char *name;
    double value[4];
    const float *array;
} gpu_uniform;

/* Some of a target's square tiles. */
typedef struct gpu_tiles {
    const gpu_texture *marks; /* above 0 in red for each of them; NULL for none */
    int side;                 /* in pixels: a power of two */
} gpu_tiles;

/* A line for `defines` that gives a shader the value of a C macro. */
#define GPU_DEFINE(name, macro) GPU_DEFINE_AS(name, macro)
#define GPU_DEFINE_AS(name, value) "#define " #name " " #value "\n"

/* The shader defines `vec4 shade(ivec2 pixel)`, or uvec4 for an integer target. With a second
 * target it defines `vec4 shade(ivec2 pixel, out vec4 second)`. It may `#include "common/x.glsl"`,
 * and must use neither derivatives nor discard, so that it builds for either stage.
 * A sampler or uniform that the shader uses and the pass does not set is an error. */
typedef struct gpu_pass {
    const char *shader;  /* "synth/vote" means shaders/synth/vote.glsl */
    const char *defines; /* optional lines of #define; each distinct text is its own program */
    const char *label;   /* for RenderDoc and the profile; the shader's file name by default */
    gpu_input inputs[GPU_MAX_INPUTS];
    gpu_uniform uniforms[GPU_MAX_UNIFORMS];
    gpu_texture *target;
    gpu_texture *second_target; /* optional, of the target's size */
    int layer;                  /* of a target that is an array */
    rect part;                  /* if it has a width, the rest of the target is left alone */
    /* Without a part, at most one of these. Idle tiles may be left as they are. In plain ones the
     * shader gives the same with its constant IS_PLAIN true, which a software renderer uses. */
    gpu_tiles idle, plain;
    bool accumulate; /* adds to a float target instead of replacing it */
    int fetches;     /* a pixel, roughly; a long pass is drawn in bands */
    struct {
        /* In place of a count: the number of the last item, row by row from 1 to 2^24, or 0. */
        bool keeps_last;
        bool on_host;  /* many times quicker than a software renderer's points */
        bool is_clear; /* the target holds zeros already */
        int most_rows; /* of items, where that varies between jobs of one size */
    } scatter;
} gpu_pass;

void gpu_run_at(gpu *gpu, const char *file, int line, const gpu_pass *pass);
#define gpu_run(gpu, ...) gpu_run_at(gpu, __FILE__, __LINE__, __VA_ARGS__)

/* Counts, at each texel of the target, the items of a `width` by `height` grid that land on it.
 * The shader defines `ivec2 scatter(ivec2 item)`; a position outside the target is dropped.
 * The target has gpu_count_format(), and shaders read it through a `COUNT_SAMPLER`. */
void gpu_scatter_at(gpu *gpu, const char *file, int line, int width, int height,
                    const gpu_pass *pass);
#define gpu_scatter(gpu, ...) gpu_scatter_at(gpu, __FILE__, __LINE__, __VA_ARGS__)
gpu_format gpu_count_format(const gpu *gpu);

void gpu_clear(gpu *gpu, gpu_texture *texture);

/* In a shader warm-up a pass only starts to build its program, and transfers do nothing, so that
 * the driver can build all of a job's programs side by side. gpu_begin_warm_up() starts none, and
 * returns false, if the driver cannot or the session has had one before. */
bool gpu_begin_warm_up(gpu *gpu);
void gpu_end_warm_up(gpu *gpu);
bool gpu_is_warming_up(const gpu *gpu);

/* Transfers, all through pixel buffers */

/* A new texture with up to four channels of `image`, from `first_channel` on. */
gpu_texture *gpu_upload(gpu *gpu, const char *label, const fsy_image *image, int first_channel);

/* A new texture for every four channels. Returns how many. */
int gpu_upload_all(gpu *gpu, const char *label, const fsy_image *image, gpu_texture **planes);

/* Fills a plain texture from texels in its own format. */
void gpu_write(gpu *gpu, gpu_texture *texture, const void *texels);

/* Starts to read a plain texture back, which may then be reused at once. NULL after a failure. */
typedef struct gpu_readback gpu_readback;
gpu_readback *gpu_begin_read(gpu *gpu, const gpu_texture *texture);

/* Each of these waits, copies and ends the read. The first gives texels in the texture's format,
 * or drops them if `texels` is NULL. The second fills up to four channels, from `first_channel`
 * on, of an image of the texture's size and depth. */
void gpu_end_read(gpu *gpu, gpu_readback *readback, void *texels);
void gpu_end_read_image(gpu *gpu, gpu_readback *readback, fsy_image *image, int first_channel);

/* The two steps in one. */
void gpu_read(gpu *gpu, const gpu_texture *texture, void *texels);
void gpu_read_image(gpu *gpu, const gpu_texture *texture, fsy_image *image, int first_channel);

/* Into memory that the caller frees. NULL after a failure, and zeros in a shader warm-up. */
void *gpu_read_new(gpu *gpu, const gpu_texture *texture);

/* Looking inside */

typedef enum gpu_scope { GPU_FRAME, GPU_LEVEL, GPU_ROUND, GPU_SCOPE_COUNT } gpu_scope;

/* Groups nest, and name the passes between them in RenderDoc. A scope is a group such as
 * "level 2", which a capture can be narrowed to. Level 0 is the finest. */
void gpu_begin_group(gpu *gpu, const char *name);
void gpu_begin_scope(gpu *gpu, gpu_scope scope, int index);
void gpu_end_group(gpu *gpu);

/* The index of the open scope of that kind, or -1. */
int gpu_scope_index(const gpu *gpu, gpu_scope scope);

typedef enum gpu_view_kind {
    GPU_VIEW_COLOUR, /* `channels` of 0..1 */
    GPU_VIEW_FIELD,  /* xy is a position in a source of size `range` */
    GPU_VIEW_FLOW,   /* xy is a motion in pixels */
    GPU_VIEW_HEAT,   /* component `channel`, from 0 to about `range[0]` */
} gpu_view_kind;

/* A picture of the work in progress, for a preview or a dump. */
typedef struct gpu_view {
    const char *name;
    const gpu_texture *texture;
    gpu_view_kind kind;
    int channels, channel;
    float range[2];
    bool is_final; /* for its level or frame */
} gpu_view;

typedef void gpu_observer(void *user, const gpu_view *view);
void gpu_set_observer(gpu *gpu, gpu_observer *observer, void *user);
bool gpu_is_observed(const gpu *gpu);
void gpu_show(gpu *gpu, const gpu_view *view);

static inline void gpu_show_final(gpu *gpu, gpu_view view)
{
    view.is_final = true;
    if (gpu_is_observed(gpu) && gpu_status(gpu) == FSY_OK)
        gpu_show(gpu, &view);
}

#endif
