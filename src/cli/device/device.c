#include "cli/device/device.h"

#include "cli/common/profile.h"
#include "cli/common/report.h"
#include "cli/device/display.h"
#include "cli/device/dump.h"
#include "cli/device/preview.h"
#include "cli/device/window.h"

#include <string.h>

#define DEVICE(field) offsetof(device, field)

static int *capture_field(fsy_options *options, const char *name)
{
    if (strcmp(name, "frame") == 0)
        return &options->capture_frame;
    if (strcmp(name, "level") == 0)
        return &options->capture_level;
    return strcmp(name, "round") == 0 ? &options->capture_round : NULL;
}

static bool flag_capture(G_GNUC_UNUSED const flag *flag, char **values, void *options,
                         GError **error)
{
    g_auto(GStrv) parts = g_strsplit(values[0], ",", -1);
    for (char **part = parts; *part; part++) {
        g_auto(GStrv) pair = g_strsplit(*part, "=", 2);
        int *field = g_strv_length(pair) == 2 ? capture_field(options, g_strstrip(pair[0])) : NULL;
        if (!field)
            return io_fail(error, "'%s' is not frame=N, level=N or round=N", *part);
        if (!parse_int(pair[1], 0, G_MAXINT, field, error))
            return false;
    }
    return *parts || io_fail(error, "give frame=N, level=N or round=N");
}

const flag device_flags[] = {
    {"device", "N", "A number from `fragsynth devices` [the best GPU, else llvmpipe]", flag_int,
     DEVICE(options.device), 0, G_MAXINT},
    {"backend", "auto|cpu|cuda", "cpu prefers the software renderer, and cuda any GPU [auto]",
     flag_choice, DEVICE(backend)},
    {"stage", "auto|fragment|compute", "The kind of shader that runs the passes [auto]",
     flag_choice, DEVICE(options.stage)},
    {"context", "auto|egl|glut", "Headless EGL, or a hidden freeglut window [EGL if it can]",
     flag_choice, DEVICE(context)},
    {"profile", NULL, "Prints the time of each pass and phase", flag_switch,
     DEVICE(options.profile)},
    {"preview", NULL, "Shows the work in a window", flag_switch, DEVICE(preview)},
    {"dump", "DIR", "Writes pictures of the steps between", flag_text, DEVICE(dump_dir)},
    {"shaders", "DIR", "Loads shaders from a folder", flag_text, DEVICE(options.shader_dir)},
    {"gl-debug", NULL, "Prints the driver's messages", flag_switch, DEVICE(options.gl_debug)},
    {"capture", "PART", "Under RenderDoc, only this part, as in level=0,round=2 or frame=7",
     flag_capture, DEVICE(options)},
    {0},
};

static void on_log(G_GNUC_UNUSED void *user, const char *message)
{
    report_note("%s", message);
}

device device_default(void)
{
    device device = {.options = fsy_default_options()};
    device.options.log = on_log;
    return device;
}

static bool open_in_window(device *device, GError **error)
{
    if (device->options.device != FSY_ANY_DEVICE)
        return io_fail(error, "-device needs EGL; a window is on its display's device");
    device->window = window_open_hidden(error);
    fsy_options options = device->options;
    options.use_current_context = true;
    return device->window != 0 && io_check(fsy_open(&options, &device->session), error);
}

static fsy_options headless_options(const device *device)
{
    fsy_options options = device->options;
    options.preference = device->backend == BACKEND_CPU ? FSY_PREFER_SOFTWARE : FSY_PREFER_GPU;
    return options;
}

static void *open_on_thread(void *options)
{
    fsy_session *session = NULL;
    fsy_open(options, &session);
    g_free(options);
    return session;
}

void device_open_early(device *device)
{
    if (device->session || device->opener || device->context == CONTEXT_GLUT)
        return;
    fsy_options options = headless_options(device), *copy = g_memdup2(&options, sizeof options);
    device->opener = g_thread_try_new("device", open_on_thread, copy, NULL);
    if (!device->opener)
        g_free(copy);
}

static fsy_session *join_opener(device *device)
{
    return device->opener ? g_thread_join(g_steal_pointer(&device->opener)) : NULL;
}

static bool open_session(device *device, GError **error)
{
    if ((device->session = join_opener(device)))
        return true;
    if (device->context == CONTEXT_GLUT)
        return open_in_window(device, error) || io_prefix_error(error, "-context glut");
    fsy_options options = headless_options(device);
    fsy_status status = fsy_open(&options, &device->session);
    if (status == FSY_NO_DEVICE && device->context == CONTEXT_AUTO &&
        options.device == FSY_ANY_DEVICE && display_has_other_driver && window_start(NULL))
        return open_in_window(device, error);
    return io_check(status, error);
}

static void note_other_backend(const device *device)
{
    const fsy_device_info *info = fsy_device(device->session);
    if (device->backend == BACKEND_CUDA && info->is_software)
        report_note("-backend cuda: no GPU is in use; running on %s", info->renderer);
    if (device->backend == BACKEND_CPU && !info->is_software)
        report_note("-backend cpu: no software renderer is in use; running on %s", info->renderer);
}

static bool observe(void *user, const fsy_view *view)
{
    const device *device = user;
    /* A video is watched frame by frame. Of each frame's search, only how it ended matters. */
    static const char *const OF_SEARCH[] = {"field", "error", "usage", NULL};
    bool is_wanted = view->frame < 0 || view->level < 0 ||
                     (view->level == 0 && view->is_final && g_strv_contains(OF_SEARCH, view->name));
    if (device->dump && is_wanted && view->is_final)
        dump_view(device->dump, view);
    return !device->viewer || preview_update(device->viewer, is_wanted ? view : NULL);
}

static bool start_watch(device *device, GError **error)
{
    if (device->unwatched || (!device->preview && !device->dump_dir))
        return true;
    if (device->preview && !(device->viewer = preview_open(device->window, error)))
        return io_prefix_error(error, "-preview");
    if (device->dump_dir && !(device->dump = dump_start(device->dump_dir, error)))
        return io_prefix_error(error, "-dump");
    return io_check(fsy_observe(device->session, observe, device), error);
}

bool device_open(device *device, GError **error)
{
    if (device->session)
        return true;
    if (!open_session(device, error) || !start_watch(device, error)) {
        device_close(device, NULL);
        return false;
    }
    note_other_backend(device);
    return true;
}

bool device_close(device *device, GError **error)
{
    report_progress_end();
    fsy_close(join_opener(device));
    g_clear_pointer(&device->viewer, preview_close);
    bool finished = !device->dump || dump_finish(g_steal_pointer(&device->dump), error) ||
                    io_prefix_error(error, "-dump");
    if (device->session && device->options.profile)
        profile_print(device->session);
    g_clear_pointer(&device->session, fsy_close);
    if (device->window != 0)
        window_close(device->window);
    device->window = 0;
    return finished;
}

bool device_same(const device *a, const device *b)
{
    const fsy_options *x = &a->options, *y = &b->options;
    return a->context == b->context && a->backend == b->backend && a->preview == b->preview &&
           g_strcmp0(a->dump_dir, b->dump_dir) == 0 && x->device == y->device &&
           x->stage == y->stage && x->profile == y->profile && x->gl_debug == y->gl_debug &&
           g_strcmp0(x->shader_dir, y->shader_dir) == 0 && x->capture_frame == y->capture_frame &&
           x->capture_level == y->capture_level && x->capture_round == y->capture_round;
}
