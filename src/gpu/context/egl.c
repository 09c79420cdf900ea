#define _XOPEN_SOURCE 700 /* for realpath() */

#include "gpu/context.h"

#include "base/platform.h"
#include "base/status.h"
#include "gpu/capture.h"
#include "gpu/rank.h"
#include "gpu/visible.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Of extensions that are newer than some headers. */
enum { DEVICE_TYPE = 0x3590, DEVICE_INTEGRATED = 0x3592, DEVICE_DISCRETE = 0x3593 };
enum { RENDER_NODE_FILE = 0x3377, DEVICE_UUID = 0x335C };
typedef EGLBoolean binary_query(EGLDeviceEXT, EGLint name, EGLint room, void *value, EGLint *size);

typedef struct egl_binding {
    EGLenum api;
    EGLDisplay display;
    EGLSurface draw, read;
    EGLContext context;
} egl_binding;

typedef struct glx_binding {
    void *display;
    unsigned long draw, read;
    void *context;
} glx_binding;

struct gl_context {
    EGLDisplay display;
    EGLContext context;
    egl_binding callers_egl;
    glx_binding callers_glx;
};

typedef struct opening {
    EGLenum platform;
    EGLDeviceEXT handles[MAX_DEVICES];
    gl_context *context;
    const fsy_options *options;
} opening;

static bool lists_extension(const char *list, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = list ? strstr(list, name) : NULL; at; at = strstr(at + length, name))
        if (at[length] == ' ' || at[length] == '\0')
            return true;
    return false;
}

/* -1 if the driver does not say. */
static EGLAttrib device_attribute(EGLDeviceEXT device, EGLint name)
{
    PFNEGLQUERYDEVICEATTRIBEXTPROC query =
        (PFNEGLQUERYDEVICEATTRIBEXTPROC)eglGetProcAddress("eglQueryDeviceAttribEXT");
    EGLAttrib value = 0;
    return query && query(device, name, &value) ? value : -1;
}

static device_rank rank_by_type(EGLDeviceEXT device)
{
    EGLAttrib type = device_attribute(device, DEVICE_TYPE);
    return type == DEVICE_DISCRETE     ? RANK_DISCRETE
           : type == DEVICE_INTEGRATED ? RANK_INTEGRATED
                                       : RANK_UNKNOWN;
}

/* `node` is a file such as /dev/dri/renderD128, or NULL. */
static device_rank rank_by_node(const char *node)
{
    const char *name = node ? strrchr(node, '/') : NULL;
    if (!name)
        return RANK_UNKNOWN;
    char link[128];
    snprintf(link, sizeof link, "/sys/class/drm%s/device", name);
    char *path = realpath(link, NULL);
    device_rank rank = path ? rank_by_bus(path) : RANK_UNKNOWN;
    free(path);
    return rank;
}

/* Only recent drivers say which GPU is discrete. One with NVIDIA's driver nearly always is. */
static device_rank rank_device(EGLDeviceEXT device)
{
    PFNEGLQUERYDEVICESTRINGEXTPROC query =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    if (!query)
        return RANK_UNKNOWN;
    const char *extensions = query(device, EGL_EXTENSIONS);
    if (lists_extension(extensions, "EGL_MESA_device_software"))
        return RANK_SOFTWARE;
    if (lists_extension(extensions, "EGL_NV_device_cuda"))
        return RANK_NVIDIA;
    device_rank rank =
        lists_extension(extensions, "EGL_EXT_device_type") ? rank_by_type(device) : RANK_UNKNOWN;
    if (rank == RANK_UNKNOWN && lists_extension(extensions, "EGL_EXT_device_drm_render_node"))
        rank = rank_by_node(query(device, RENDER_NODE_FILE));
    if (rank == RANK_UNKNOWN && lists_extension(extensions, "EGL_EXT_device_drm"))
        rank = rank_by_node(query(device, EGL_DRM_DEVICE_FILE_EXT));
    return rank;
}

static void list_devices(device_list *list, opening *self)
{
    const char *extensions = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    self->platform = EGL_PLATFORM_DEVICE_EXT;
    if (!lists_extension(extensions, "EGL_EXT_platform_device") || !query ||
        !query(MAX_DEVICES, self->handles, &list->count))
        list->count = 0;
    for (int i = 0; i < list->count; i++)
        list->ranks[i] = rank_device(self->handles[i]);
    if (list->count == 0 && lists_extension(extensions, "EGL_MESA_platform_surfaceless")) {
        self->platform = EGL_PLATFORM_SURFACELESS_MESA;
        self->handles[0] = NULL;
        list->ranks[list->count++] = RANK_UNKNOWN;
    }
}

/* A scheduler such as Slurm names a job's GPUs in CUDA's variable, which EGL itself ignores. */
static void withhold_devices(device_list *list, const opening *self)
{
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    cuda_gpu gpus[MAX_DEVICES];
    int places[MAX_DEVICES], count = 0;
    for (int i = 0; i < list->count; i++)
        if (list->ranks[i] == RANK_NVIDIA)
            places[count++] = i;
    /* Asking for CUDA's numbers starts CUDA, which the usual case is spared. */
    if (!visible || (count == 1 && strcmp(visible, "0") == 0))
        return;
    binary_query *query = (binary_query *)eglGetProcAddress("eglQueryDeviceBinaryEXT");
    for (int i = 0; i < count; i++) {
        EGLDeviceEXT device = self->handles[places[i]];
        EGLint size = 0;
        gpus[i].number = (int)device_attribute(device, EGL_CUDA_DEVICE_NV);
        gpus[i].has_uuid = query && query(device, DEVICE_UUID, UUID_BYTES, gpus[i].uuid, &size) &&
                           size == UUID_BYTES;
    }
    for (int i = 0; i < count; i++)
        list->is_withheld[places[i]] = !gpu_is_visible(visible, gpus, count, i);
}

int gpu_device_count(void)
{
    device_list list;
    opening unused;
    platform_lock(PLATFORM_SETUP);
    list_devices(&list, &unused);
    platform_unlock(PLATFORM_SETUP);
    return list.count;
}

static EGLContext create_core_context(EGLDisplay display, int major, bool debug, bool report_resets)
{
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                             EGL_NONE};
    EGLConfig config;
    EGLint config_count = 0;
    if (!eglChooseConfig(display, wanted, &config, 1, &config_count) || config_count == 0)
        return EGL_NO_CONTEXT;
    const EGLint attributes[] = {
        EGL_CONTEXT_MAJOR_VERSION_KHR,
        major,
        EGL_CONTEXT_MINOR_VERSION_KHR,
        3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK_KHR,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT_KHR,
        EGL_CONTEXT_FLAGS_KHR,
        debug ? EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR : 0,
        report_resets ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_KHR : EGL_NONE,
        EGL_LOSE_CONTEXT_ON_RESET_KHR,
        EGL_NONE,
    };
    return eglCreateContext(display, config, EGL_NO_CONTEXT, attributes);
}

/* The display is never terminated: all sessions share it. With a list of attributes, though an
 * empty one, Mesa gives another than a host gets, so the host's eglTerminate() spares it. */
static bool open_device(void *user, int place)
{
    const opening *self = user;
    gl_context *context = self->context;
    const fsy_options *options = self->options;
    context->display =
        eglGetPlatformDisplay(self->platform, self->handles[place], (const EGLAttrib[]){EGL_NONE});
    if (context->display == EGL_NO_DISPLAY || !eglInitialize(context->display, NULL, NULL))
        return false;
    EGLenum callers_api = eglQueryAPI();
    eglBindAPI(EGL_OPENGL_API);
    /* RenderDoc saves textures through a context of its own, which EGL lets share them only if
     * both treat resets alike. */
    int wants_resets = !capture_is_possible();
    /* NVIDIA gives exactly the version asked for, and the compute stage needs 4.3. */
    for (int major = options->plain_gl33 ? 3 : 4; major >= 3; major--)
        for (int resets = wants_resets; resets >= 0 && context->context == EGL_NO_CONTEXT; resets--)
            context->context =
                create_core_context(context->display, major, options->gl_debug, resets);
    eglBindAPI(callers_api);
    return context->context != EGL_NO_CONTEXT;
}

fsy_status context_create(const fsy_options *options, gl_context **created, int *device)
{
    gl_context *context = calloc(1, sizeof *context);
    if (!context)
        return status_fail(FSY_OUT_OF_MEMORY, "out of memory for a context");
    opening self = {.context = context, .options = options};
    device_list list = {
        .open = open_device,
        .user = &self,
        .none_found = "EGL found no OpenGL 3.3 driver; install your GPU's, or Mesa's software "
                      "renderer (on Debian and Ubuntu: libegl-mesa0 and libgl1-mesa-dri)",
    };
    platform_lock(PLATFORM_SETUP);
    list_devices(&list, &self);
    if (options->device == FSY_ANY_DEVICE)
        withhold_devices(&list, &self);
    fsy_status status = open_best_device(&list, options, device);
    platform_unlock(PLATFORM_SETUP);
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
    eglDestroyContext(context->display, context->context);
    free(context);
}

/* GLX is looked up rather than linked: only a caller that uses it has a GLX context to restore. */
static platform_function glx_function(const char *name)
{
    return platform_loaded_function("libGLX.so.0", name);
}

static glx_binding current_glx(void)
{
    typedef void *pointer_getter(void);
    typedef unsigned long drawable_getter(void);
    pointer_getter *get_context = (pointer_getter *)glx_function("glXGetCurrentContext");
    if (!get_context || !get_context())
        return (glx_binding){0};
    return (glx_binding){
        .display = ((pointer_getter *)glx_function("glXGetCurrentDisplay"))(),
        .draw = ((drawable_getter *)glx_function("glXGetCurrentDrawable"))(),
        .read = ((drawable_getter *)glx_function("glXGetCurrentReadDrawable"))(),
        .context = get_context(),
    };
}

static void bind_glx(glx_binding binding)
{
    typedef int binder(void *, unsigned long, unsigned long, void *);
    if (binding.display)
        ((binder *)glx_function("glXMakeContextCurrent"))(binding.display, binding.draw,
                                                          binding.read, binding.context);
}

bool context_bind(gl_context *context)
{
    context->callers_egl = (egl_binding){
        .api = eglQueryAPI(),
        .display = eglGetCurrentDisplay(),
        .draw = eglGetCurrentSurface(EGL_DRAW),
        .read = eglGetCurrentSurface(EGL_READ),
        .context = eglGetCurrentContext(),
    };
    /* eglMakeCurrent fails while a GLX context is current. */
    context->callers_glx = current_glx();
    bind_glx((glx_binding){.display = context->callers_glx.display});
    eglBindAPI(EGL_OPENGL_API);
    return eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->context);
}

void context_unbind(gl_context *context)
{
    const egl_binding *callers = &context->callers_egl;
    eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglBindAPI(callers->api);
    if (callers->context != EGL_NO_CONTEXT)
        eglMakeCurrent(callers->display, callers->draw, callers->read, callers->context);
    bind_glx(context->callers_glx);
}

bool context_is_current(const gl_context *context)
{
    return eglGetCurrentContext() == context->context;
}

/* Other ways to a context, such as GLX, share EGL's functions, which do nothing without one. */
bool context_may_be_current(void)
{
    return true;
}
