/* cgl.c on a made-up Mac, whose contexts are Mesa's, cut down towards what macOS gives: OpenGL 4.1,
 * forward-compatible, with fewer extensions. It shows nothing of Apple's own driver. */
// NOLINTNEXTLINE(bugprone-suspicious-include): it takes the place of this platform's file.
#include "gpu/context/cgl.c"

#include "support/painting.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <string.h>

enum { INTEL = 0x1024502, RADEON = 0x1021c00, SECOND_RADEON = 0x2021c00, SOFTWARE = 0x1020400 };
enum { MODEL_MASK = 0xffffff, MOST_RENDERERS = 4 };

struct cgl_format {
    GLint ids[MOST_RENDERERS];
};

struct cgl_context {
    EGLContext egl;
    struct cgl_format format;
    GLint screen;
};

static const GLint RENDERERS[MOST_RENDERERS] = {SOFTWARE, INTEL, RADEON, SECOND_RADEON};
static GLint refused_model;
static CGLContextObj current, newest;
static EGLDisplay display;

CGLError CGLQueryRendererInfo(GLuint displays, CGLRendererInfoObj *info, GLint *count)
{
    (void)displays;
    *info = malloc(1);
    *count = MOST_RENDERERS;
    return kCGLNoError;
}

CGLError CGLDescribeRenderer(CGLRendererInfoObj info, GLint index, CGLRendererProperty property,
                             GLint *value)
{
    (void)info;
    *value = property == kCGLRPRendererID ? RENDERERS[index] : RENDERERS[index] != SOFTWARE;
    return kCGLNoError;
}

CGLError CGLDestroyRendererInfo(CGLRendererInfoObj info)
{
    free(info);
    return kCGLNoError;
}

/* Finding nothing is no error. */
CGLError CGLChoosePixelFormat(const CGLPixelFormatAttribute *wanted, CGLPixelFormatObj *format,
                              GLint *screens)
{
    GLint model = 0, profile = 0;
    for (; *wanted; wanted++) {
        if (*wanted == kCGLPFARendererID)
            model = (GLint)(*++wanted & MODEL_MASK);
        else if (*wanted == kCGLPFAOpenGLProfile)
            profile = (GLint)(*++wanted);
    }
    assert_int_equal(profile, kCGLOGLPVersion_3_2_Core);
    *screens = 0;
    *format = model == refused_model ? NULL : calloc(1, sizeof **format);
    for (int i = 0; *format && i < MOST_RENDERERS; i++)
        if ((RENDERERS[i] & MODEL_MASK) == model)
            (*format)->ids[(*screens)++] = RENDERERS[i];
    return kCGLNoError;
}

CGLError CGLDescribePixelFormat(CGLPixelFormatObj format, GLint screen,
                                CGLPixelFormatAttribute attribute, GLint *value)
{
    *value = format->ids[screen];
    return attribute == kCGLPFARendererID ? kCGLNoError : kCGLBadAttribute;
}

CGLError CGLDestroyPixelFormat(CGLPixelFormatObj format)
{
    free(format);
    return kCGLNoError;
}

CGLError CGLCreateContext(CGLPixelFormatObj format, CGLContextObj share, CGLContextObj *context)
{
    (void)share;
    const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION,
                             4,
                             EGL_CONTEXT_MINOR_VERSION,
                             1,
                             EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE,
                             EGL_TRUE,
                             EGL_NONE};
    *context = newest = malloc(sizeof **context);
    *newest = (struct cgl_context){
        eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted), *format};
    return kCGLNoError;
}

CGLError CGLSetVirtualScreen(CGLContextObj context, GLint screen)
{
    context->screen = screen;
    return kCGLNoError;
}

CGLError CGLDestroyContext(CGLContextObj context)
{
    assert_ptr_not_equal(context, current);
    eglDestroyContext(display, context->egl);
    free(context);
    return kCGLNoError;
}

CGLError CGLSetCurrentContext(CGLContextObj context)
{
    current = context;
    assert_true(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                               context ? context->egl : EGL_NO_CONTEXT));
    return kCGLNoError;
}

CGLContextObj CGLGetCurrentContext(void)
{
    return current;
}

static GLint renderer_for(int device, fsy_preference preference)
{
    fsy_options options = fsy_default_options();
    options.device = device;
    options.preference = preference;
    fsy_session *session;
    assert_ok(fsy_open(&options, &session));
    GLint id = newest->format.ids[newest->screen];
    fsy_close(session);
    return id;
}

static void devices_are_numbered_best_first(void **state)
{
    (void)state;
    const GLint expected[] = {RADEON, SECOND_RADEON, INTEL, SOFTWARE};
    assert_int_equal(fsy_device_count(), COUNT_OF(expected));
    for (int i = 0; i < COUNT_OF(expected); i++)
        assert_int_equal(renderer_for(i, FSY_PREFER_GPU), expected[i]);
    assert_int_equal(renderer_for(FSY_ANY_DEVICE, FSY_PREFER_GPU), RADEON);
    assert_int_equal(renderer_for(FSY_ANY_DEVICE, FSY_PREFER_SOFTWARE), SOFTWARE);
    refused_model = RADEON & MODEL_MASK;
    assert_int_equal(renderer_for(FSY_ANY_DEVICE, FSY_PREFER_GPU), INTEL);
    refused_model = 0;
}

static void the_callers_context_is_put_back_and_can_be_lent(void **state)
{
    (void)state;
    fsy_guide guide;
    fsy_job job = cloud_job(&guide, 24);
    fsy_params params = one_level(3);
    fsy_options options = fsy_default_options();
    options.use_current_context = true;
    fsy_session *own, *lent;
    assert_fails(fsy_open(&options, &lent), FSY_NO_DEVICE, "no OpenGL context is current");

    CGLContextObj callers;
    CGLCreateContext(&(struct cgl_format){{INTEL}}, NULL, &callers);
    CGLSetCurrentContext(callers);
    assert_ok(fsy_open(NULL, &own));
    assert_ok(fsy_open(&options, &lent));
    fsy_image expected = paint(own, &job, &params).image;
    assert_ptr_equal(current, callers);
    assert_true(pictures_equal(paint(lent, &job, &params).image, expected));
    fsy_close(own);
    fsy_close(lent);
    CGLSetCurrentContext(NULL);
    CGLDestroyContext(callers);
}

static void the_self_test_passes_within_opengl_4_1(void **state)
{
    (void)state;
    fsy_options options = fsy_default_options();
    options.profile = true;
    fsy_session *session;
    assert_ok(fsy_open(&options, &session));
    assert_non_null(strstr(fsy_device(session)->gl_version, "4.1 (Core Profile)"));
    assert_false(fsy_device(session)->has_compute);
    for (int i = 0; i < fsy_selftest_count(); i++) {
        fsy_check check = fsy_default_check();
        assert_ok(fsy_selftest(session, i, &check));
        assert_true(check.passed);
        fsy_image_free(&check.picture);
    }
    fsy_close(session);
}

int main(void)
{
    setenv("MESA_GL_VERSION_OVERRIDE", "4.1FC", 1);
    setenv("MESA_GLSL_VERSION_OVERRIDE", "410", 1);
    setenv("MESA_EXTENSION_OVERRIDE",
           "-GL_ARB_clip_control -GL_ARB_query_buffer_object -GL_ARB_buffer_storage "
           "-GL_ARB_compute_shader -GL_ARB_shader_image_load_store -GL_ARB_clear_texture",
           1);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    unsetenv("FRAGSYNTH_STAGE");
    display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API))
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(devices_are_numbered_best_first),
        cmocka_unit_test(the_callers_context_is_put_back_and_can_be_lent),
        cmocka_unit_test(the_self_test_passes_within_opengl_4_1),
    };
    return cmocka_run_group_tests(tests, NULL, free_pictures);
}
