/* The life of the GPU layer, and of each call into it. */
#include "base/platform.h"
#include "gpu/program/program.h"
#include "gpu/state.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

/* What Mesa's software renderer maps as it loads, and the threads that it starts. */
#define DRIVER_BYTES ((size_t)256 << 20)
#define DRIVER_THREADS_A_CORE 2

/* The process that started OpenGL, or 0. */
static atomic_long first_process;

/* A driver's threads do not survive fork(), so any GL call in the child may wait for ever. */
fsy_status gpu_check_process(void)
{
    if (first_process == 0 || first_process == platform_process_id())
        return FSY_OK;
    return status_fail(FSY_NO_DEVICE,
                       "OpenGL was started before this process was forked, and does not survive "
                       "that; spawn the workers, or fork them before the first session is opened");
}

static void find_cache_dir(text *folder, const char *chosen)
{
    if (!chosen)
        chosen = getenv("FRAGSYNTH_CACHE");
    if (chosen && chosen[0])
        text_append(folder, "%s", chosen);
    else if (!chosen && platform_cache_home(folder))
        text_append(folder, "/fragsynth");
}

static void create_samplers(gpu *gpu)
{
    glGenSamplers(SAMPLING_COUNT, gpu->samplers);
    for (int sampling = 0; sampling < SAMPLING_COUNT; sampling++) {
        GLint filter = sampling == GPU_NEAREST ? GL_NEAREST : GL_LINEAR;
        GLint wrap = sampling == GPU_LINEAR_WRAP ? GL_REPEAT : GL_CLAMP_TO_EDGE;
        glSamplerParameteri(gpu->samplers[sampling], GL_TEXTURE_MIN_FILTER, filter);
        glSamplerParameteri(gpu->samplers[sampling], GL_TEXTURE_MAG_FILTER, filter);
        glSamplerParameteri(gpu->samplers[sampling], GL_TEXTURE_WRAP_S, wrap);
        glSamplerParameteri(gpu->samplers[sampling], GL_TEXTURE_WRAP_T, wrap);
    }
}

static fsy_status set_up_context(gpu *gpu, const fsy_options *options)
{
    fsy_status status = FSY_OK;
    if (gpu->context && !context_bind(gpu->context))
        status = status_fail(FSY_NO_DEVICE, "the driver cannot make its context current");
    if (status == FSY_OK)
        status = device_load(gpu, options);
    if (status == FSY_OK) {
        if (options->gl_debug)
            debug_forward_messages(gpu);
        gl_state_mark(gpu);
        create_samplers(gpu);
        if (gpu->timers.enabled)
            glGenQueries(MAX_PENDING_TIMERS, gpu->timers.queries);
        check_gl(gpu, "the set-up of the context");
        status = gpu->status;
    }
    if (gpu->context)
        context_unbind(gpu->context);
    return status;
}

/* A driver that cannot map what it needs crashes, or passes for missing. */
static fsy_status create_context(gpu *gpu, const fsy_options *options)
{
    static atomic_bool is_loaded;
    if (!platform_has_room(is_loaded ? SPARE_BYTES : DRIVER_BYTES, DRIVER_THREADS_A_CORE))
        return status_fail(FSY_OUT_OF_MEMORY, "out of memory for the OpenGL driver" LIMIT_ADVICE);
    fsy_status status = context_create(options, &gpu->context, &gpu->device.index);
    if (status == FSY_OK)
        is_loaded = true;
    if (status == FSY_NO_DEVICE && gpu->has_memory_limit)
        return status_fail(status,
                           "the limit on this process's memory (ulimit -v or -d) may be too low "
                           "for the driver; if not: %s",
                           fsy_error_message());
    return status;
}

fsy_status gpu_create(const fsy_options *options, gpu **created)
{
    fsy_status status = gpu_check_process();
    if (status != FSY_OK)
        return status;
    first_process = platform_process_id();
    double start = platform_seconds();
    gpu *gpu = calloc(1, sizeof *gpu);
    if (!gpu)
        return status_fail(FSY_OUT_OF_MEMORY, "out of memory for a session");
    gpu->device.index = FSY_ANY_DEVICE;
    gpu->placeholder.shape = (gpu_texture){.width = 1, .height = 1};
    gpu->has_memory_limit = !platform_has_room(SIZE_MAX, 0);
    const char *poison = getenv("FRAGSYNTH_POISON");
    gpu->poisons = poison && poison[0] == '1';
    gpu->log = options->log;
    gpu->log_user = options->log_user;
    gpu->timers.enabled = options->profile;
    for (int scope = 0; scope < GPU_SCOPE_COUNT; scope++)
        gpu->scope_indices[scope] = -1;
    if (options->shader_dir)
        text_append(&gpu->shader_dir, "%s", options->shader_dir);
    gpu->capture = capture_create(options);
    /* A program loaded as a binary has no GLSL for RenderDoc to show. */
    if (!gpu->capture)
        find_cache_dir(&gpu->cache_dir, options->cache_dir);

    if (!options->use_current_context)
        status = create_context(gpu, options);
    if (status == FSY_OK)
        status = set_up_context(gpu, options);
    if (status != FSY_OK) {
        gpu_destroy(gpu);
        return status;
    }
    timer_add_phase(gpu, "context", start);
    *created = gpu;
    return FSY_OK;
}

static bool is_forked(void)
{
    return first_process != platform_process_id();
}

/* A context's handle is no proof: after the host's eglTerminate() it may name another. */
static bool make_current(gpu *gpu)
{
    if (is_forked()) {
        gpu->is_current = gpu->is_bound = false;
        return gpu_latch(gpu, gpu_check_process());
    }
    bool is_ready = !gpu->context || (gpu->is_bound && context_is_current(gpu->context));
    if (!is_ready) {
        is_ready = context_bind(gpu->context);
        gpu->is_bound = true;
    }
    gpu->is_current = is_ready && gl_state_is_marked(gpu);
    if (gpu->is_current)
        return true;
    if (gpu->context)
        gpu_fail(gpu, FSY_GPU_RESET,
                 "the session's context is lost, as it is when the host calls eglTerminate; "
                 "open another session");
    else
        gpu_fail(gpu, FSY_GPU_ERROR, "the context in which the session was opened is not current");
    return false;
}

static void delete_own_objects(gpu *gpu)
{
    if (gpu->pace_fence)
        glDeleteSync(gpu->pace_fence);
    for (int i = 0; i < HELD_FENCE_COUNT; i++)
        glDeleteSync(gpu->held_fences[i]);
    if (gpu->timers.enabled)
        glDeleteQueries(MAX_PENDING_TIMERS, gpu->timers.queries);
    if (gpu->features.debug && gpu->log)
        glDebugMessageCallback(NULL, NULL);
    glDeleteSamplers(SAMPLING_COUNT, gpu->samplers);
    glDeleteVertexArrays(1, &gpu->vertex_array);
}

/* Without the context, only the host's memory is freed. */
static void delete_gl_objects(gpu *gpu)
{
    /* Closing must not replace the message of the failure that led to it. */
    char message[MESSAGE_CAPACITY];
    snprintf(message, sizeof message, "%s", fsy_error_message());
    if (make_current(gpu))
        delete_own_objects(gpu);
    else
        status_fail(FSY_OK, "%s", message);
    programs_destroy(gpu);
    textures_destroy(gpu);
    transfers_destroy(gpu);
    gpu_leave_context(gpu);
}

void gpu_destroy(gpu *gpu)
{
    if (!gpu)
        return;
    if (gpu->vertex_array)
        delete_gl_objects(gpu);
    capture_destroy(gpu->capture);
    if (gpu->is_current || !gpu->vertex_array)
        context_destroy(gpu->context);
    else
        free(gpu->context);
    text_free(&gpu->renderer);
    text_free(&gpu->vendor);
    text_free(&gpu->gl_version);
    text_free(&gpu->shader_dir);
    text_free(&gpu->cache_dir);
    free(gpu);
}

static fsy_status report(const gpu *gpu)
{
    return gpu->status == FSY_OK ? FSY_OK : status_fail(gpu->status, "%s", gpu->message);
}

fsy_status gpu_enter(gpu *gpu)
{
    if (gpu->enter_depth++ > 0)
        return report(gpu);
    if (gpu->status != FSY_GPU_RESET)
        gpu->status = FSY_OK;
    bool is_new_call = gpu->join_depth == 0;
    gpu->call += is_new_call;
    if (is_new_call)
        gpu->next_upload = 0;
    if (!make_current(gpu))
        return report(gpu);
    if (is_new_call)
        capture_begin_call(gpu->capture);
    gl_state_reset(gpu);
    if (is_new_call && gpu->call == 1)
        timers_warm_up(gpu);
    return report(gpu);
}

fsy_status gpu_leave(gpu *gpu)
{
    if (--gpu->enter_depth > 0)
        return report(gpu);
    while (gpu->group_depth > 0)
        gpu_end_group(gpu);
    if (gpu->is_current) {
        timers_collect(gpu);
        check_reset(gpu);
        if (gpu->join_depth == 0)
            capture_end_call(gpu->capture);
    }
    if (!gpu->holds_context)
        gpu_leave_context(gpu);
    gpu->is_current = false;
    return report(gpu);
}

void gpu_leave_context(gpu *gpu)
{
    if (gpu->is_bound && !is_forked())
        context_unbind(gpu->context);
    gpu->is_bound = false;
}

void gpu_regain_context(gpu *gpu)
{
    /* A callback may have drawn in a context that the caller lends. */
    if (make_current(gpu) && !gpu->context)
        gl_state_reset(gpu);
}

void gpu_join_calls(gpu *gpu, bool joins)
{
    gpu->join_depth += joins ? 1 : -1;
}

void gpu_hold_context(gpu *gpu, bool holds)
{
    gpu->holds_context = holds;
}

const fsy_device_info *gpu_device(const gpu *gpu)
{
    return &gpu->device;
}

const fsy_resources *gpu_resources(const gpu *gpu)
{
    return &gpu->resources;
}
