/* What the files of the GPU layer share, and nothing outside it sees. */
#ifndef GPU_STATE_H
#define GPU_STATE_H

#include "base/status.h"
#include "base/text.h"
#include "gpu/capture.h"
#include "gpu/context.h"
#include "gpu/gpu.h"

#include <GL/glew.h>

#define SAMPLING_COUNT (GPU_LINEAR_WRAP + 1)
#define HELD_FENCE_COUNT 128 /* more than the draws that llvmpipe queues */
#define UPLOAD_BUFFER_COUNT 4
#define MAX_GROUP_DEPTH 16
#define MAX_TIMINGS 128
#define MAX_PENDING_TIMERS 512
#define MAX_HOST_SWITCHES 4
#define NAME_CAPACITY 48

/* Under a limit on memory, this much stays free for the driver, which crashes without it. */
#define SPARE_BYTES ((size_t)48 << 20)
#define LIMIT_ADVICE " within the process's limit; raise it (ulimit -v or -d)"

/* Everything here is an optional extra over GL 3.3 core. */
typedef struct gl_features {
    bool compute, debug, program_binary, reset_status, parallel_compile;
    GLfloat point_sizes[2]; /* the least and the greatest */
} gl_features;

/* What a host can change in a context that it lends, beyond GL 3.3 core. */
typedef struct host_features {
    bool compatibility, clip_control, query_buffer, window_rectangles, pack_invert, debug_output;
    GLenum switches[MAX_HOST_SWITCHES];
    int switch_count;
} host_features;

typedef struct format_facts {
    GLenum internal, layout, type;
    int channels, texel_bytes;
    const char *glsl_name;
    bool is_integer;
} format_facts;

/* Changing an attachment makes a driver check the whole framebuffer again, so they are kept. */
typedef struct framebuffer {
    GLuint name;
    const gpu_texture *second; /* target, or NULL */
    struct framebuffer *next;
} framebuffer;

typedef struct pooled_texture {
    gpu_texture shape; /* first, so that the two pointers convert */
    GLuint name;
    framebuffer *framebuffers; /* in which it is the first target */
    char label[NAME_CAPACITY];
    bool in_use;
    uint64_t last_call;
    struct pooled_texture *next;
} pooled_texture;

typedef struct pixel_buffer {
    GLuint name;
    size_t capacity;
} pixel_buffer;

typedef struct timers {
    bool enabled;
    fsy_timing totals[MAX_TIMINGS];
    char names[MAX_TIMINGS][NAME_CAPACITY];
    int total_count;
    GLuint queries[MAX_PENDING_TIMERS];
    fsy_timing *owners[MAX_PENDING_TIMERS];
    int pending_count;
} timers;

struct gpu {
    gl_context *context; /* NULL in the caller's context */
    capture *capture;
    gl_features features;
    host_features host;
    GLint mark; /* which only this session's context holds */
    fsy_device_info device;
    text renderer, vendor, gl_version, shader_dir, cache_dir;
    void (*log)(void *user, const char *message);
    void *log_user;

    int enter_depth, join_depth;
    bool is_current; /* no GL call may be made without it: it would reach a context of the host */
    bool is_bound, holds_context, is_warming_up, has_warmed_up, has_memory_limit, poisons;
    uint64_t call; /* counts the outermost gpu_enter() calls */
    fsy_status status;
    char message[MESSAGE_CAPACITY];

    GLuint vertex_array, samplers[SAMPLING_COUNT];
    struct program *programs;
    pooled_texture *textures;
    pooled_texture placeholder;
    pixel_buffer uploads[UPLOAD_BUFFER_COUNT];
    int next_upload;
    gpu_readback *readbacks;
    fsy_resources resources;

    double unflushed_fetches, unpaced_fetches;
    GLsync pace_fence, held_fences[HELD_FENCE_COUNT];
    int next_held_fence;

    timers timers;
    int group_scopes[MAX_GROUP_DEPTH]; /* the gpu_scope of each open group, or -1 */
    int group_depth;
    int scope_indices[GPU_SCOPE_COUNT];
    gpu_observer *observer;
    void *observer_user;
};

static inline pooled_texture *pooled(const gpu_texture *texture)
{
    return (pooled_texture *)texture;
}

/* Whether passes and transfers do their work. */
static inline bool is_working(const gpu *gpu)
{
    return gpu->status == FSY_OK && !gpu->is_warming_up;
}

static inline bool is_compute(const gpu *gpu)
{
    return gpu->device.stage == FSY_STAGE_COMPUTE;
}

/* errors.c: each returns whether all is well, and latches a failure otherwise. */
bool check_gl(gpu *gpu, const char *format, ...) __attribute__((format(__printf__, 2, 3)));
bool check_reset(gpu *gpu);
bool check_room(gpu *gpu, size_t bytes);
bool wait_for_fence(gpu *gpu, GLsync *fence);
void drop_gl_errors(void);

/* gl_state.c. The first makes the vertex array. */
void gl_state_mark(gpu *gpu);
bool gl_state_is_marked(const gpu *gpu);
void gl_state_reset(const gpu *gpu);

/* device.c */
fsy_status device_load(gpu *gpu, const fsy_options *options);

/* texture.c */
const format_facts *facts_of(gpu_format format);
GLenum binding_of(const gpu_texture *texture);
void bind_framebuffer(gpu *gpu, gpu_texture *target, int layer, gpu_texture *second);
void textures_destroy(gpu *gpu);

/* transfer.c */
void transfers_destroy(gpu *gpu);
/* Ends a read without a copy. Unless it gives NULL, unmap_read() must be the next GL work. */
void *map_read(gpu *gpu, gpu_readback *readback);
void unmap_read(gpu *gpu);

/* timer.c */
void timers_warm_up(gpu *gpu);
void timer_add_phase(gpu *gpu, const char *name, double start_seconds);
void timer_begin_pass(gpu *gpu, const char *name, double pixels);
void timer_end_pass(gpu *gpu);
void timers_collect(gpu *gpu);

/* debug.c */
void debug_label(const gpu *gpu, GLenum kind, GLuint name, const char *label);
void debug_forward_messages(gpu *gpu);

/* interleave.c: copies between an image and texels of 1, 2 or 4 channels; spare ones get zeros. */
void image_to_texels(const fsy_image *image, int first_channel, void *texels, int texel_channels);
void texels_to_image(const void *texels, int texel_channels, fsy_image *image, int first_channel);

#endif
