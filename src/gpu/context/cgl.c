/* macOS gives a core context with no window: OpenGL 4.1, or 3.3 on old GPUs. */
#include "gpu/context.h"

#include "base/status.h"
#include "gpu/gpu.h"
#include "gpu/rank.h"

#include <OpenGL/OpenGL.h>
#include <stdlib.h>

#define ALL_DISPLAYS 0xffffffffu
#define MAKER_MASK 0x000ff000 /* of a renderer's ID */
#define MAKER_INTEL 0x00024000

struct gl_context {
    CGLContextObj own, callers;
};

static GLint describe(CGLRendererInfoObj info, GLint index, CGLRendererProperty property)
{
    GLint value = 0;
    return CGLDescribeRenderer(info, index, property, &value) == kCGLNoError ? value : 0;
}

/* A Mac with two GPUs has Intel's as the integrated one. */
static void list_devices(device_list *list, GLint ids[MAX_DEVICES])
{
    CGLRendererInfoObj info = NULL;
    GLint count = 0;
    list->count = 0;
    if (CGLQueryRendererInfo(ALL_DISPLAYS, &info, &count) != kCGLNoError)
        return;
    for (GLint i = 0; i < count && i < MAX_DEVICES; i++) {
        ids[i] = describe(info, i, kCGLRPRendererID);
        list->ranks[list->count++] = !describe(info, i, kCGLRPAccelerated)  ? RANK_SOFTWARE
                                     : (ids[i] & MAKER_MASK) == MAKER_INTEL ? RANK_INTEGRATED
                                                                            : RANK_DISCRETE;
    }
    CGLDestroyRendererInfo(info);
}

int gpu_device_count(void)
{
    device_list list;
    GLint ids[MAX_DEVICES];
    list_devices(&list, ids);
    return list.count;
}

typedef struct opening {
    GLint ids[MAX_DEVICES];
    CGLContextObj context;
} opening;

/* A pixel format has a "virtual screen" for each GPU that fits it, as two of one model do. */
static void choose_screen(CGLContextObj context, CGLPixelFormatObj format, GLint count, GLint id)
{
    for (GLint screen = 0, found = 0; screen < count; screen++)
        if (CGLDescribePixelFormat(format, screen, kCGLPFARendererID, &found) == kCGLNoError &&
            found == id)
            CGLSetVirtualScreen(context, screen);
}

/* The "3.2" profile is the newest core one. A GPU with no display on it counts as offline. */
static bool open_device(void *user, int place)
{
    opening *self = user;
    const CGLPixelFormatAttribute wanted[] = {kCGLPFAOpenGLProfile,
                                              (CGLPixelFormatAttribute)kCGLOGLPVersion_3_2_Core,
                                              kCGLPFARendererID,
                                              (CGLPixelFormatAttribute)self->ids[place],
                                              kCGLPFAAllowOfflineRenderers,
                                              (CGLPixelFormatAttribute)0};
    CGLPixelFormatObj format = NULL;
    GLint screens = 0;
    if (CGLChoosePixelFormat(wanted, &format, &screens) != kCGLNoError || !format)
        return false;
    bool is_made = CGLCreateContext(format, NULL, &self->context) == kCGLNoError;
    if (is_made)
        choose_screen(self->context, format, screens, self->ids[place]);
    CGLDestroyPixelFormat(format);
    return is_made;
}

fsy_status context_create(const fsy_options *options, gl_context **created, int *device)
{
    gl_context *context = calloc(1, sizeof *context);
    if (!context)
        return status_fail(FSY_OUT_OF_MEMORY, "out of memory for a context");
    opening self = {0};
    device_list list = {.open = open_device,
                        .user = &self,
                        .none_found = "macOS gives no OpenGL core context here; a session over "
                                      "SSH may need a user who is logged in at the screen"};
    list_devices(&list, self.ids);
    fsy_status status = open_best_device(&list, options, device);
    context->own = self.context;
    if (status == FSY_OK)
        *created = context;
    else
        free(context);
    return status;
}

void context_destroy(gl_context *context)
{
    if (!context)
        return;
    CGLDestroyContext(context->own);
    free(context);
}

bool context_bind(gl_context *context)
{
    context->callers = CGLGetCurrentContext();
    return CGLSetCurrentContext(context->own) == kCGLNoError;
}

void context_unbind(gl_context *context)
{
    CGLSetCurrentContext(context->callers);
}

bool context_is_current(const gl_context *context)
{
    return CGLGetCurrentContext() == context->own;
}

bool context_may_be_current(void)
{
    return CGLGetCurrentContext() != NULL;
}
