/* The life of the GPU layer, and of each call into it. */
#include "base/platform.h"
#include "gpu/program/program.h"
#include "gpu/state.h"

#include <stdlib.h>

#define CLIP_PLANES 8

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
        status = status_fail(FSY_NO_DEVICE, "EGL cannot make a context current without a surface");
    if (status == FSY_OK)
        status = device_load(gpu, options);
    if (status == FSY_OK) {
        if (options->gl_debug)
            debug_forward_messages(gpu);
        glGenVertexArrays(1, &gpu->vertex_array);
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

fsy_status gpu_create(const fsy_options *options, gpu **created)
{
    double start = platform_seconds();
    gpu *gpu = calloc(1, sizeof *gpu);
    if (!gpu)
        return status_fail(FSY_OUT_OF_MEMORY, "out of memory for a session");
    gpu->device.index = FSY_ANY_DEVICE;
    gpu->placeholder.shape = (gpu_texture){.width = 1, .height = 1};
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

    fsy_status status = FSY_OK;
    if (!options->use_current_context)
        status = context_create(options, &gpu->context, &gpu->device.index);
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

static void delete_gl_objects(gpu *gpu)
{
    /* If this fails, no context is current and the GL calls below do nothing. */
    if (gpu->context)
        context_bind(gpu->context);
    programs_destroy(gpu);
    textures_destroy(gpu);
    transfers_destroy(gpu);
    if (gpu->pace_fence)
        glDeleteSync(gpu->pace_fence);
    if (gpu->timers.enabled)
        glDeleteQueries(MAX_PENDING_TIMERS, gpu->timers.queries);
    if (gpu->features.debug && gpu->log)
        glDebugMessageCallback(NULL, NULL);
    glDeleteSamplers(SAMPLING_COUNT, gpu->samplers);
    glDeleteVertexArrays(1, &gpu->vertex_array);
    if (gpu->context)
        context_unbind(gpu->context);
}

void gpu_destroy(gpu *gpu)
{
    if (!gpu)
        return;
    if (gpu->vertex_array)
        delete_gl_objects(gpu);
    capture_destroy(gpu->capture);
    context_destroy(gpu->context);
    text_free(&gpu->renderer);
    text_free(&gpu->vendor);
    text_free(&gpu->gl_version);
    text_free(&gpu->shader_dir);
    text_free(&gpu->cache_dir);
    free(gpu);
}

/* A context that the caller shares may be in any state. */
static void reset_gl_state(gpu *gpu)
{
    static const GLenum switches[] = {
        GL_DITHER,         GL_CULL_FACE,          GL_SCISSOR_TEST,
        GL_COLOR_LOGIC_OP, GL_RASTERIZER_DISCARD, GL_PROGRAM_POINT_SIZE};
    static const GLenum zeros[] = {GL_PACK_ROW_LENGTH,  GL_UNPACK_ROW_LENGTH, GL_PACK_SKIP_ROWS,
                                   GL_UNPACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS,  GL_UNPACK_SKIP_PIXELS,
                                   GL_PACK_SWAP_BYTES,  GL_UNPACK_SWAP_BYTES};
    glGetError();
    for (int i = 0; i < COUNT_OF(switches); i++)
        glDisable(switches[i]);
    for (GLenum plane = 0; plane < CLIP_PLANES; plane++)
        glDisable(GL_CLIP_DISTANCE0 + plane);
    for (int i = 0; i < COUNT_OF(zeros); i++)
        glPixelStorei(zeros[i], 0);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glBindVertexArray(gpu->vertex_array);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glPointSize(1.0f);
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
    gpu->is_current = !gpu->context || context_bind(gpu->context);
    if (!gpu->is_current)
        return gpu_fail(
            gpu, FSY_GPU_ERROR,
            "the session's context cannot be made current; is another thread using it?");
    if (is_new_call)
        capture_begin_call(gpu->capture);
    reset_gl_state(gpu);
    if (is_new_call && gpu->call == 1)
        timers_warm_up(gpu);
    return report(gpu);
}

fsy_status gpu_leave(gpu *gpu)
{
    if (--gpu->enter_depth > 0)
        return report(gpu);
    if (gpu->is_current) {
        while (gpu->group_depth > 0)
            gpu_end_group(gpu);
        timers_collect(gpu);
        check_reset(gpu);
        if (gpu->join_depth == 0)
            capture_end_call(gpu->capture);
    }
    gpu_leave_context(gpu);
    gpu->is_current = false;
    return report(gpu);
}

void gpu_leave_context(gpu *gpu)
{
    if (gpu->context)
        context_unbind(gpu->context);
}

void gpu_regain_context(gpu *gpu)
{
    if (gpu->context && !context_is_current(gpu->context) && !context_bind(gpu->context))
        gpu_fail(gpu, FSY_GPU_ERROR, "the session's context cannot be made current again");
}

void gpu_join_calls(gpu *gpu, bool joins)
{
    gpu->join_depth += joins ? 1 : -1;
}

const fsy_device_info *gpu_device(const gpu *gpu)
{
    return &gpu->device;
}

const fsy_resources *gpu_resources(const gpu *gpu)
{
    return &gpu->resources;
}
