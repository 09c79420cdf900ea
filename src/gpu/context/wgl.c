/* WGL draws only through a window, so each context has one that is never shown. */
#include "gpu/context.h"

#include "base/platform.h"
#include "base/status.h"
#include "gpu/capture.h"

#include <GL/glew.h>
#include <GL/wglew.h>
#include <stdlib.h>

#define WINDOW_CLASS L"fragsynth context"
#define MESSAGE_END WM_APP

#define DRIVER_ADVICE                                                                              \
    "install the driver from your GPU's maker (NVIDIA, AMD or Intel). Without a GPU, as in a "     \
    "virtual machine or under some Remote Desktops, install Microsoft's OpenGL Compatibility "     \
    "Pack, or put Mesa's opengl32.dll and its other DLLs beside the program"

typedef struct wgl_binding {
    HDC surface;
    HGLRC context;
} wgl_binding;

struct gl_context {
    HANDLE thread, has_window;
    HWND window;
    wgl_binding own, callers;
};

/* WGL offers no choice: Windows gives each program one GPU. */
int gpu_device_count(void)
{
    return 1;
}

/* taskkill asks every window of a process to close. */
static LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM first, LPARAM second)
{
    return message == WM_CLOSE ? 0 : DefWindowProcW(window, message, first, second);
}

/* A window dies with the thread that made it, and stalls other programs unless that thread answers
 * its messages. So it gets a thread of its own. */
static DWORD WINAPI keep_window(void *given)
{
    gl_context *context = given;
    HMODULE module = NULL; /* pinned, since a host may unload us with a session open */
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                       WINDOW_CLASS, &module);
    RegisterClassW(&(WNDCLASSW){.style = CS_OWNDC,
                                .lpfnWndProc = on_message,
                                .hInstance = module,
                                .lpszClassName = WINDOW_CLASS});
    HWND window = context->window = CreateWindowExW(WS_EX_TOOLWINDOW, WINDOW_CLASS, L"",
                                                    WS_POPUP | WS_CLIPSIBLINGS | WS_CLIPCHILDREN, 0,
                                                    0, 1, 1, NULL, NULL, module, NULL);
    SetEvent(context->has_window);
    if (!window)
        return 0;
    for (MSG message; GetMessageW(&message, NULL, 0, 0) > 0 && message.message != MESSAGE_END;)
        DispatchMessageW(&message);
    DestroyWindow(window);
    return 0;
}

static HDC open_surface(gl_context *context)
{
    context->has_window = CreateEventW(NULL, TRUE, FALSE, NULL);
    if (context->has_window)
        context->thread = CreateThread(NULL, 0, keep_window, context, 0, NULL);
    if (context->thread)
        WaitForSingleObject(context->has_window, INFINITE);
    HDC surface = context->window ? GetDC(context->window) : NULL;
    const PIXELFORMATDESCRIPTOR wanted = {
        .nSize = sizeof wanted,
        .nVersion = 1,
        .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
        .iPixelType = PFD_TYPE_RGBA,
        .cColorBits = 24,
    };
    return surface && SetPixelFormat(surface, ChoosePixelFormat(surface, &wanted), &wanted)
               ? surface
               : NULL;
}

/* An old kind of context must be current, since only that gives the function. */
static HGLRC create_core_context(HDC surface, const fsy_options *options)
{
    PFNWGLCREATECONTEXTATTRIBSARBPROC create =
        (PFNWGLCREATECONTEXTATTRIBSARBPROC)(platform_function)wglGetProcAddress(
            "wglCreateContextAttribsARB");
    HGLRC context = NULL;
    /* The versions and the care for RenderDoc are as in egl.c. */
    for (int major = options->plain_gl33 ? 3 : 4; create && major >= 3; major--) {
        for (int resets = !capture_is_possible(); resets >= 0 && !context; resets--) {
            const int attributes[] = {
                WGL_CONTEXT_MAJOR_VERSION_ARB,
                major,
                WGL_CONTEXT_MINOR_VERSION_ARB,
                3,
                WGL_CONTEXT_PROFILE_MASK_ARB,
                WGL_CONTEXT_CORE_PROFILE_BIT_ARB,
                WGL_CONTEXT_FLAGS_ARB,
                options->gl_debug ? WGL_CONTEXT_DEBUG_BIT_ARB : 0,
                resets ? WGL_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB : 0,
                WGL_LOSE_CONTEXT_ON_RESET_ARB,
                0,
            };
            context = create(surface, NULL, attributes);
        }
    }
    return context;
}

static fsy_status open_context(gl_context *context, const fsy_options *options)
{
    HDC surface = context->own.surface = open_surface(context);
    HGLRC old_kind = context->own.context = surface ? wglCreateContext(surface) : NULL;
    if (!old_kind)
        return status_fail(FSY_NO_DEVICE, "Windows gives no OpenGL here; " DRIVER_ADVICE);
    fsy_status status = FSY_OK;
    if (!context_bind(context))
        status = status_fail(FSY_NO_DEVICE, "Windows' OpenGL does not start; " DRIVER_ADVICE);
    else if (!(context->own.context = create_core_context(surface, options)))
        status = status_fail(FSY_NO_DEVICE, "%s gives OpenGL %s, and 3.3 is needed; " DRIVER_ADVICE,
                             glGetString(GL_RENDERER), glGetString(GL_VERSION));
    context_unbind(context);
    if (context->own.context != old_kind)
        wglDeleteContext(old_kind);
    return status;
}

fsy_status context_create(const fsy_options *options, gl_context **created, int *device)
{
    if (options->device != FSY_ANY_DEVICE && options->device != 0)
        return status_fail(FSY_BAD_ARGUMENT,
                           "there is no device %d; Windows gives a program one GPU, which is "
                           "chosen in Settings > System > Display > Graphics",
                           options->device);
    gl_context *context = calloc(1, sizeof *context);
    if (!context)
        return status_fail(FSY_OUT_OF_MEMORY, "out of memory for a context");
    platform_lock(PLATFORM_SETUP);
    fsy_status status = open_context(context, options);
    platform_unlock(PLATFORM_SETUP);
    if (status != FSY_OK) {
        context_destroy(context);
        return status;
    }
    *created = context;
    *device = 0;
    return FSY_OK;
}

void context_destroy(gl_context *context)
{
    if (!context)
        return;
    if (context->own.context)
        wglDeleteContext(context->own.context);
    if (context->window && PostMessageW(context->window, MESSAGE_END, 0, 0))
        WaitForSingleObject(context->thread, INFINITE);
    if (context->thread)
        CloseHandle(context->thread);
    if (context->has_window)
        CloseHandle(context->has_window);
    free(context);
}

bool context_bind(gl_context *context)
{
    context->callers = (wgl_binding){wglGetCurrentDC(), wglGetCurrentContext()};
    return wglMakeCurrent(context->own.surface, context->own.context);
}

void context_unbind(gl_context *context)
{
    wglMakeCurrent(context->callers.surface, context->callers.context);
}

bool context_is_current(const gl_context *context)
{
    return wglGetCurrentContext() == context->own.context;
}

bool context_may_be_current(void)
{
    return wglGetCurrentContext() != NULL;
}
