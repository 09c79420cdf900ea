/* Labels, groups, driver messages and views. All of it is optional for the work itself. */
#include "gpu/state.h"

#include <stdio.h>

#define PLAIN_GROUP (-1)

void debug_label(const gpu *gpu, GLenum kind, GLuint name, const char *label)
{
    if (gpu->features.debug)
        glObjectLabel(kind, name, -1, label);
}

static void GLAPIENTRY forward_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                       GLsizei length, const GLchar *message, const void *user)
{
    (void)source, (void)id, (void)severity, (void)length;
    const gpu *gpu = user;
    if (type != GL_DEBUG_TYPE_PUSH_GROUP && type != GL_DEBUG_TYPE_POP_GROUP)
        gpu->log(gpu->log_user, message);
}

void debug_forward_messages(gpu *gpu)
{
    if (!gpu->log)
        return;
    if (!gpu->features.debug) {
        gpu->log(gpu->log_user, "this context has no KHR_debug, so the driver sends no messages");
        return;
    }
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
    glDebugMessageCallback(forward_message, gpu);
    gpu->log(gpu->log_user, "listening for the driver's messages");
}

static void push_group(gpu *gpu, const char *name, int scope)
{
    if (gpu->group_depth < MAX_GROUP_DEPTH) {
        gpu->group_scopes[gpu->group_depth] = scope;
        if (gpu->features.debug && gpu->is_current)
            glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, name);
    }
    gpu->group_depth++;
}

void gpu_begin_group(gpu *gpu, const char *name)
{
    push_group(gpu, name, PLAIN_GROUP);
}

void gpu_begin_scope(gpu *gpu, gpu_scope scope, int index)
{
    static const char *const names[GPU_SCOPE_COUNT] = {"frame", "level", "round"};
    char name[NAME_CAPACITY];
    snprintf(name, sizeof name, "%s %d", names[scope], index);
    gpu->scope_indices[scope] = index;
    capture_begin_scope(gpu->capture, gpu->scope_indices);
    push_group(gpu, name, (int)scope);
}

void gpu_end_group(gpu *gpu)
{
    if (gpu->group_depth == 0 || --gpu->group_depth >= MAX_GROUP_DEPTH)
        return;
    if (gpu->features.debug && gpu->is_current)
        glPopDebugGroup();
    int scope = gpu->group_scopes[gpu->group_depth];
    if (scope != PLAIN_GROUP) {
        capture_end_scope(gpu->capture, gpu->scope_indices);
        gpu->scope_indices[scope] = -1;
    }
}

int gpu_scope_index(const gpu *gpu, gpu_scope scope)
{
    return gpu->scope_indices[scope];
}

void gpu_set_observer(gpu *gpu, gpu_observer *observer, void *user)
{
    gpu->observer = observer;
    gpu->observer_user = user;
}

bool gpu_is_observed(const gpu *gpu)
{
    return gpu->observer && is_working(gpu);
}

void gpu_show(gpu *gpu, const gpu_view *view)
{
    if (gpu_is_observed(gpu))
        gpu->observer(gpu->observer_user, view);
}
