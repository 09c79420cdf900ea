/* Finds out what the current context is and can do, and picks the shader stage. */
#include "base/maths.h"
#include "base/platform.h"
#include "gpu/state.h"

#include <stdlib.h>
#include <string.h>

static const char *const software_renderers[] = {"llvmpipe",    "softpipe",    "SwiftShader",
                                                 "Software Ra", "Software Re", "Basic Render"};

/* These give fragment work a small part of the chip, and compute work all of it. */
static const char *const compute_first_renderers[] = {"NVIDIA H100",  "NVIDIA H20",  "NVIDIA H800",
                                                      "NVIDIA GH200", "NVIDIA B100", "NVIDIA B200",
                                                      "NVIDIA GB200"};

static bool names_any(const char *renderer, const char *const *names, int count)
{
    for (int i = 0; i < count; i++)
        if (strstr(renderer, names[i]))
            return true;
    return false;
}

static int get_integer(GLenum name)
{
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

/* GLEW's own flags are global, and a process may have contexts on several drivers. */
static bool has_extension(const char *name)
{
    for (int i = get_integer(GL_NUM_EXTENSIONS) - 1; i >= 0; i--)
        if (strcmp((const char *)glGetStringi(GL_EXTENSIONS, (GLuint)i), name) == 0)
            return true;
    return false;
}

static fsy_status load_functions(void)
{
    static bool loaded;
    GLenum error = GLEW_OK;
    platform_lock(PLATFORM_SETUP);
    if (!loaded) {
        glewExperimental = GL_TRUE;
        error = glewInit();
        /* Under EGL, GLEW loads GL and then finds no GLX. */
        loaded = error == GLEW_OK || error == GLEW_ERROR_NO_GLX_DISPLAY;
    }
    bool is_loaded = loaded;
    platform_unlock(PLATFORM_SETUP);
    if (!is_loaded)
        return status_fail(FSY_NO_DEVICE, "GLEW cannot load OpenGL: %s", glewGetErrorString(error));
    drop_gl_errors();
    return FSY_OK;
}

static gl_features find_features(int version)
{
    bool has_binaries = version >= 41 || has_extension("GL_ARB_get_program_binary");
    return (gl_features){
        .compute = version >= 43,
        .debug = version >= 43 || has_extension("GL_KHR_debug"),
        .program_binary = has_binaries && get_integer(GL_NUM_PROGRAM_BINARY_FORMATS) > 0,
        .reset_status = has_extension("GL_ARB_robustness"),
        .parallel_compile = has_extension("GL_KHR_parallel_shader_compile"),
    };
}

static host_features find_host_features(int version)
{
    static const struct {
        const char *extension;
        GLenum name;
    } switches[MAX_HOST_SWITCHES] = {
        {"GL_NV_conservative_raster", GL_CONSERVATIVE_RASTERIZATION_NV},
        {"GL_INTEL_conservative_rasterization", GL_CONSERVATIVE_RASTERIZATION_INTEL},
        {"GL_INTEL_blackhole_render", GL_BLACKHOLE_RENDER_INTEL},
        {"GL_NV_shading_rate_image", GL_SHADING_RATE_IMAGE_NV},
    };
    host_features host = {
        .compatibility =
            get_integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT,
        .clip_control = version >= 45 || has_extension("GL_ARB_clip_control"),
        .query_buffer = version >= 44 || has_extension("GL_ARB_query_buffer_object"),
        .window_rectangles = has_extension("GL_EXT_window_rectangles"),
        .pack_invert = has_extension("GL_MESA_pack_invert"),
        .debug_output = find_features(version).debug,
    };
    for (int i = 0; i < MAX_HOST_SWITCHES; i++)
        if (has_extension(switches[i].extension))
            host.switches[host.switch_count++] = switches[i].name;
    return host;
}

static fsy_status stage_from_environment(fsy_stage *stage)
{
    const char *name = getenv("FRAGSYNTH_STAGE");
    if (!name || !name[0] || strcmp(name, "auto") == 0)
        *stage = FSY_STAGE_AUTO;
    else if (strcmp(name, "fragment") == 0)
        *stage = FSY_STAGE_FRAGMENT;
    else if (strcmp(name, "compute") == 0)
        *stage = FSY_STAGE_COMPUTE;
    else
        return status_fail(FSY_BAD_ARGUMENT,
                           "FRAGSYNTH_STAGE is '%s'; use auto, fragment or compute", name);
    return FSY_OK;
}

static fsy_status choose_stage(gpu *gpu, fsy_stage stage)
{
    fsy_status status = stage == FSY_STAGE_AUTO ? stage_from_environment(&stage) : FSY_OK;
    if (status != FSY_OK)
        return status;
    if (gpu->capture)
        stage = FSY_STAGE_FRAGMENT;
    if (stage == FSY_STAGE_COMPUTE && !gpu->features.compute)
        return status_fail(FSY_NO_DEVICE,
                           "the compute stage needs OpenGL 4.3, which %s does not give here; "
                           "use the fragment stage",
                           gpu->device.renderer);
    if (stage == FSY_STAGE_AUTO) {
        bool compute_first = names_any(gpu->device.renderer, compute_first_renderers,
                                       COUNT_OF(compute_first_renderers));
        stage = gpu->features.compute && compute_first ? FSY_STAGE_COMPUTE : FSY_STAGE_FRAGMENT;
    }
    gpu->device.stage = stage;
    return FSY_OK;
}

static const char *keep_string(text *copy, GLenum name)
{
    text_append(copy, "%s", (const char *)glGetString(name));
    return copy->failed ? "unknown" : copy->chars;
}

fsy_status device_load(gpu *gpu, const fsy_options *options)
{
    if (!context_may_be_current() || !glGetString(GL_VERSION))
        return status_fail(FSY_NO_DEVICE, "no OpenGL context is current");
    fsy_device_info *device = &gpu->device;
    device->renderer = keep_string(&gpu->renderer, GL_RENDERER);
    device->vendor = keep_string(&gpu->vendor, GL_VENDOR);
    device->gl_version = keep_string(&gpu->gl_version, GL_VERSION);
    int version = 10 * get_integer(GL_MAJOR_VERSION) + get_integer(GL_MINOR_VERSION);
    if (version < 33)
        return status_fail(FSY_NO_DEVICE, "%s gives OpenGL %s, and 3.3 is needed", device->renderer,
                           device->gl_version);
    fsy_status status = load_functions();
    if (status != FSY_OK)
        return status;

    if (!options->plain_gl33)
        gpu->features = find_features(version);
    if (options->use_current_context)
        gpu->host = find_host_features(version);
    glGetFloatv(GL_POINT_SIZE_RANGE, gpu->features.point_sizes);
    device->has_compute = gpu->features.compute;
    device->is_software =
        names_any(device->renderer, software_renderers, COUNT_OF(software_renderers));
    device->max_side = get_integer(GL_MAX_TEXTURE_SIZE);
    device->max_texture_units = get_integer(GL_MAX_TEXTURE_IMAGE_UNITS);
    return choose_stage(gpu, options->stage);
}
