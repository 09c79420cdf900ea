/* The latched failure, and the GL conditions that set it. */
#include "base/platform.h"
#include "gpu/state.h"

#include <stdio.h>

#define FENCE_POLL_NANOSECONDS 500000000u
#define MAX_QUEUED_ERRORS 16

fsy_status gpu_status(const gpu *gpu)
{
    return gpu->status;
}

fsy_status gpu_fail(gpu *gpu, fsy_status status, const char *format, ...)
{
    if (gpu->status == FSY_OK) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(gpu->message, sizeof gpu->message, format, arguments);
        va_end(arguments);
        gpu->status = status;
    }
    return status_fail(gpu->status, "%s", gpu->message);
}

bool gpu_latch(gpu *gpu, fsy_status status)
{
    if (status != FSY_OK)
        gpu_fail(gpu, status, "%s", fsy_error_message());
    return status == FSY_OK;
}

static void fail_reset(gpu *gpu)
{
    gpu_fail(gpu, FSY_GPU_RESET,
             "the GPU was reset and the work was lost; try again, or use another device");
}

bool check_reset(gpu *gpu)
{
    if (gpu->features.reset_status && glGetGraphicsResetStatusARB() != GL_NO_ERROR)
        fail_reset(gpu);
    return gpu->status == FSY_OK;
}

bool check_room(gpu *gpu, size_t bytes)
{
    size_t on_host = gpu->device.is_software ? bytes : 0;
    if (gpu->has_memory_limit && !platform_has_room(on_host + SPARE_BYTES, 0))
        gpu_fail(gpu, FSY_OUT_OF_MEMORY, "out of memory" LIMIT_ADVICE ", or use smaller pictures");
    return gpu->status == FSY_OK;
}

static const char *error_name(GLenum error)
{
    switch (error) {
    case GL_INVALID_ENUM:
        return "GL_INVALID_ENUM";
    case GL_INVALID_VALUE:
        return "GL_INVALID_VALUE";
    case GL_INVALID_OPERATION:
        return "GL_INVALID_OPERATION";
    case GL_INVALID_FRAMEBUFFER_OPERATION:
        return "GL_INVALID_FRAMEBUFFER_OPERATION";
    default:
        return "an unknown GL error";
    }
}

void drop_gl_errors(void)
{
    for (int i = 0; i < MAX_QUEUED_ERRORS && glGetError() != GL_NO_ERROR; i++)
        continue;
}

bool check_gl(gpu *gpu, const char *format, ...)
{
    GLenum error = glGetError();
    if (error == GL_NO_ERROR)
        return gpu->status == FSY_OK;
    drop_gl_errors();

    char place[MESSAGE_CAPACITY / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    if (error == GL_CONTEXT_LOST)
        fail_reset(gpu);
    else if (error == GL_OUT_OF_MEMORY)
        gpu_fail(gpu, FSY_OUT_OF_MEMORY,
                 "the device ran out of memory in %s; use smaller pictures or another device",
                 place);
    else
        gpu_fail(gpu, FSY_GPU_ERROR, "%s in %s", error_name(error), place);
    return false;
}

bool wait_for_fence(gpu *gpu, GLsync *fence)
{
    if (!gpu->is_current)
        *fence = NULL;
    if (!*fence)
        return gpu->status == FSY_OK;
    GLenum state = GL_TIMEOUT_EXPIRED;
    while (state == GL_TIMEOUT_EXPIRED && gpu->status == FSY_OK) {
        state = glClientWaitSync(*fence, GL_SYNC_FLUSH_COMMANDS_BIT, FENCE_POLL_NANOSECONDS);
        check_reset(gpu);
    }
    glDeleteSync(*fence);
    *fence = NULL;
    return check_gl(gpu, "a wait for the device");
}
