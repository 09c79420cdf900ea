/* Puts a context into the state that the passes assume, and tells ours from any other. */
#include "base/hash.h"
#include "base/platform.h"
#include "gpu/state.h"

#include <float.h>

#define CLIP_PLANES 8
#define MARKED_ATTRIBUTE 15 /* the last that every driver has; no shader of ours reads one */

static void reset_core_state(const gpu *gpu)
{
    /* Our targets have one sample, no depth, no stencil and no sRGB, so those switches may stay. */
    static const GLenum switches[] = {GL_DITHER,
                                      GL_CULL_FACE,
                                      GL_SCISSOR_TEST,
                                      GL_COLOR_LOGIC_OP,
                                      GL_RASTERIZER_DISCARD,
                                      GL_POLYGON_SMOOTH,
                                      GL_PROGRAM_POINT_SIZE};
    static const GLenum zeros[] = {GL_PACK_ROW_LENGTH,  GL_UNPACK_ROW_LENGTH, GL_PACK_SKIP_ROWS,
                                   GL_UNPACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS,  GL_UNPACK_SKIP_PIXELS,
                                   GL_PACK_SWAP_BYTES,  GL_UNPACK_SWAP_BYTES};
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
}

static void reset_compatibility_state(void)
{
    static const GLenum switches[] = {GL_ALPHA_TEST, GL_POLYGON_STIPPLE, GL_POINT_SMOOTH};
    static const GLenum scales[] = {GL_RED_SCALE, GL_GREEN_SCALE, GL_BLUE_SCALE, GL_ALPHA_SCALE};
    static const GLenum zeros[] = {GL_RED_BIAS, GL_GREEN_BIAS, GL_BLUE_BIAS, GL_ALPHA_BIAS,
                                   GL_MAP_COLOR};
    for (int i = 0; i < COUNT_OF(switches); i++)
        glDisable(switches[i]);
    for (int i = 0; i < COUNT_OF(scales); i++)
        glPixelTransferf(scales[i], 1);
    for (int i = 0; i < COUNT_OF(zeros); i++)
        glPixelTransferf(zeros[i], 0);
    glPointParameterf(GL_POINT_SIZE_MIN, 0);
    glPointParameterf(GL_POINT_SIZE_MAX, FLT_MAX);
    glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION, (const GLfloat[]){1, 0, 0});
    glClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_FIXED_ONLY);
}

/* GL cannot say whether one is on, and ending none is an error, which the host must not hear of. */
static void end_conditional_render(const gpu *gpu)
{
    bool is_heard = gpu->host.debug_output && glIsEnabled(GL_DEBUG_OUTPUT);
    if (is_heard)
        glDisable(GL_DEBUG_OUTPUT);
    glEndConditionalRender();
    if (is_heard)
        glEnable(GL_DEBUG_OUTPUT);
}

static void reset_host_state(const gpu *gpu)
{
    const host_features *host = &gpu->host;
    glClampColor(GL_CLAMP_READ_COLOR, GL_FIXED_ONLY);
    if (host->compatibility)
        reset_compatibility_state();
    if (host->clip_control) {
        GLint depth_mode = GL_NEGATIVE_ONE_TO_ONE;
        glGetIntegerv(GL_CLIP_DEPTH_MODE, &depth_mode);
        glClipControl(GL_LOWER_LEFT, (GLenum)depth_mode);
    }
    if (host->query_buffer)
        glBindBuffer(GL_QUERY_BUFFER, 0);
    if (host->window_rectangles)
        glWindowRectanglesEXT(GL_EXCLUSIVE_EXT, 0, NULL);
    if (host->pack_invert)
        glPixelStorei(GL_PACK_INVERT_MESA, 0);
    for (int i = 0; i < host->switch_count; i++)
        glDisable(host->switches[i]);
    if (!gpu->capture) /* which would replay the error */
        end_conditional_render(gpu);
}

void gl_state_reset(const gpu *gpu)
{
    reset_core_state(gpu);
    if (!gpu->context)
        reset_host_state(gpu);
    drop_gl_errors();
}

/* The mark is kept in the vertex array, since no two contexts share one. */
void gl_state_mark(gpu *gpu)
{
    double now = platform_seconds();
    uint64_t hash = hash_bytes(HASH_START ^ (uintptr_t)gpu, &now, sizeof now);
    gpu->mark = (GLint)(hash >> 40) + 1;
    glGenVertexArrays(1, &gpu->vertex_array);
    glBindVertexArray(gpu->vertex_array);
    glVertexAttribDivisor(MARKED_ATTRIBUTE, (GLuint)gpu->mark);
}

bool gl_state_is_marked(const gpu *gpu)
{
    if (!context_may_be_current() || !glGetString(GL_VERSION) ||
        !glIsVertexArray(gpu->vertex_array))
        return false;
    GLint bound = 0, mark = 0;
    glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &bound);
    glBindVertexArray(gpu->vertex_array);
    glGetVertexAttribiv(MARKED_ATTRIBUTE, GL_VERTEX_ATTRIB_ARRAY_DIVISOR, &mark);
    glBindVertexArray((GLuint)bound);
    return mark == gpu->mark;
}
