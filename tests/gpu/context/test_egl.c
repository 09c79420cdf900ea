/* The library inside a host that has contexts of its own, ends them, and forks. */
#include "gpu/state.h"
#include "support/painting.h"
#include "support/video_fixture.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIDE = 24, CHILD_SECONDS = 60 };

static const scene SHOT = {32, 24, .pan = {1, 0}, .radius = 6};

static EGLDisplay hosts_display(void)
{
    PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    assert_true(query(COUNT_OF(devices), devices, &count));
    for (int i = 0; i < count; i++) {
        EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
        if (eglInitialize(display, NULL, NULL))
            return display;
    }
    fail();
    return EGL_NO_DISPLAY;
}

static void use_context(EGLDisplay display, EGLContext context)
{
    assert_true(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
}

static EGLContext make_context(EGLint profile)
{
    const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION,
                             3,
                             EGL_CONTEXT_MINOR_VERSION,
                             3,
                             EGL_CONTEXT_OPENGL_PROFILE_MASK,
                             profile,
                             EGL_NONE};
    EGLDisplay display = hosts_display();
    eglBindAPI(EGL_OPENGL_API);
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    use_context(display, context);
    return context;
}

static void end_context(EGLContext context)
{
    use_context(hosts_display(), EGL_NO_CONTEXT);
    eglDestroyContext(hosts_display(), context);
}

static fsy_session *open_session(bool is_lent)
{
    fsy_options options = fsy_default_options();
    options.use_current_context = is_lent;
    options.stage = FSY_STAGE_FRAGMENT;
    options.profile = true;
    fsy_session *session;
    assert_ok(fsy_open(&options, &session));
    return session;
}

/* The second step counts with points, even in software. Floats show any clamping. */
static fsy_status paint_and_match(fsy_session *session, fsy_callbacks callbacks, fsy_image *matched)
{
    fsy_guide guide;
    fsy_job job = cloud_job(&guide, SIDE);
    job.style = picture_at_depth(job.style, FSY_F32);
    put_sample(job.style, SIDE / 2, SIDE / 2, 0, 3);
    fsy_params params = one_level(3);
    params.callbacks = callbacks;
    fsy_result result = fsy_default_result();
    result.image = picture_blank(guide.target.width, SIDE, 3, FSY_F32);
    fsy_status status = fsy_synthesize(session, &job, &params, &result);
    fsy_step step = fsy_default_step();
    step.kind = FSY_STEP_MATCH;
    step.reference = picture_noise(SIDE, SIDE, 3, FSY_U8, 1);
    fsy_filter_job filter = fsy_default_filter_job();
    filter.input = result.image;
    filter.steps = &step;
    filter.step_count = 1;
    *matched = picture_blank(guide.target.width, SIDE, 3, FSY_F32);
    return status == FSY_OK ? fsy_filter(session, &filter, matched) : status;
}

static fsy_image picture_from(fsy_session *session, void (*progress)(void *, float), void *user)
{
    fsy_image picture;
    assert_ok(paint_and_match(session, (fsy_callbacks){progress, .user = user}, &picture));
    return picture;
}

static void assert_refuses(fsy_session *session, fsy_status status, const char *words)
{
    fsy_image picture;
    assert_fails(paint_and_match(session, (fsy_callbacks){0}, &picture), status, words);
}

static void take_context(void *context, float fraction)
{
    (void)fraction;
    use_context(hosts_display(), context);
}

static void the_callers_context_is_put_back(void **state)
{
    (void)state;
    fsy_session *session = open_session(false);
    fsy_image expected = picture_from(session, NULL, NULL);
    assert_ptr_equal(eglGetCurrentContext(), EGL_NO_CONTEXT);
    EGLContext own = make_context(EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT);
    fsy_close(open_session(false));
    assert_ptr_equal(eglGetCurrentContext(), own);

    /* As a window does that repaints its progress bar. */
    assert_true(pictures_equal(picture_from(session, take_context, own), expected));
    assert_ptr_equal(eglGetCurrentContext(), own);
    fsy_close(session);
    end_context(own);
}

static void spoil_old_state(void)
{
    static const GLubyte none[32 * 4];
    glEnable(GL_ALPHA_TEST);
    glAlphaFunc(GL_NEVER, 0);
    glPolygonStipple(none);
    glEnable(GL_POLYGON_STIPPLE);
    glEnable(GL_POINT_SMOOTH);
    glPointParameterf(GL_POINT_SIZE_MIN, 3);
    glPixelTransferf(GL_RED_SCALE, 0.5f);
    glPixelTransferf(GL_GREEN_BIAS, 0.5f);
    glClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_TRUE);
}

static void spoil_state(void *is_old, float fraction)
{
    (void)fraction;
    static const GLenum switches[] = {
        GL_BLEND,          GL_SCISSOR_TEST,     GL_CULL_FACE,         GL_DEPTH_TEST,
        GL_COLOR_LOGIC_OP, GL_STENCIL_TEST,     GL_CLIP_DISTANCE0,    GL_RASTERIZER_DISCARD,
        GL_POLYGON_SMOOTH, GL_FRAMEBUFFER_SRGB, GL_SAMPLE_COVERAGE,   GL_SAMPLE_ALPHA_TO_COVERAGE,
        GL_SAMPLE_MASK,    GL_DEPTH_CLAMP,      GL_PRIMITIVE_RESTART, GL_SAMPLE_ALPHA_TO_ONE};
    static const GLenum stores[] = {
        GL_PACK_SKIP_ROWS,   GL_UNPACK_SKIP_PIXELS, GL_PACK_ROW_LENGTH,
        GL_PACK_SWAP_BYTES,  GL_UNPACK_ALIGNMENT,   GL_PACK_ALIGNMENT,
        GL_PACK_SKIP_IMAGES, GL_UNPACK_SKIP_IMAGES, GL_PACK_INVERT_MESA};
    if (*(const bool *)is_old)
        spoil_old_state();
    for (int i = 0; i < COUNT_OF(switches); i++)
        glEnable(switches[i]);
    for (int i = 0; i < COUNT_OF(stores); i++)
        glPixelStorei(stores[i], 8);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glLogicOp(GL_INVERT);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
    glDepthFunc(GL_NEVER);
    glStencilFunc(GL_NEVER, 0, 0);
    glSampleMaski(0, 0);
    glSampleCoverage(0, GL_FALSE);
    glPointSize(4);
    glClampColor(GL_CLAMP_READ_COLOR, GL_TRUE);
    glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    GLuint buffer, query;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_QUERY_BUFFER, buffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    glGenQueries(1, &query);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    glEndQuery(GL_SAMPLES_PASSED);
    glBeginConditionalRender(query, GL_QUERY_WAIT);
    glEnable(0); /* leaves an error */
}

static void a_lent_context_may_be_in_any_state(void **state)
{
    (void)state;
    fsy_session *own = open_session(false);
    fsy_image expected = picture_from(own, NULL, NULL);
    fsy_close(own);
    for (int age = 0; age < 2; age++) {
        bool is_old = age;
        EGLContext context = make_context(is_old ? EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT
                                                 : EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT);
        spoil_state(&is_old, 0);
        fsy_session *session = open_session(true);
        assert_true(pictures_equal(picture_from(session, NULL, NULL), expected));
        assert_true(pictures_equal(picture_from(session, spoil_state, &is_old), expected));
        fsy_close(session);
        end_context(context);
    }
}

static void another_context_than_the_lent_one_is_refused_and_left_alone(void **state)
{
    (void)state;
    EGLContext first = make_context(EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT);
    fsy_session *session = open_session(true);
    fsy_image expected = picture_from(session, NULL, NULL);
    use_context(hosts_display(), EGL_NO_CONTEXT);
    assert_refuses(session, FSY_GPU_ERROR, "is not current");

    /* Its objects have the same names as the first session's. */
    EGLContext second = make_context(EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT);
    fsy_session *other = open_session(true);
    picture_from(other, NULL, NULL);
    assert_refuses(session, FSY_GPU_ERROR, "is not current");
    use_context(hosts_display(), first);
    assert_true(pictures_equal(picture_from(session, NULL, NULL), expected));
    use_context(hosts_display(), second);
    fsy_close(session);
    assert_true(pictures_equal(picture_from(other, NULL, NULL), expected));
    fsy_close(other);
    end_context(first);
    end_context(second);
}

static void note_display(void *display, float fraction)
{
    (void)fraction;
    *(EGLDisplay *)display = eglGetCurrentDisplay();
}

static void a_session_whose_display_was_ended_says_so_and_harms_no_later_one(void **state)
{
    (void)state;
    EGLDisplay display = EGL_NO_DISPLAY;
    fsy_session *lost = open_session(false);
    fsy_image expected = picture_from(lost, note_display, (void *)&display);
    assert_true(eglTerminate(display));
    assert_refuses(lost, FSY_GPU_RESET, "eglTerminate");
    fsy_session *later = open_session(false);
    picture_from(later, NULL, NULL);
    assert_refuses(lost, FSY_GPU_RESET, "eglTerminate");
    fsy_close(lost);
    assert_true(pictures_equal(picture_from(later, NULL, NULL), expected));
    fsy_close(later);
}

static bool is_told_of_the_fork(fsy_status status)
{
    return status == FSY_NO_DEVICE && strstr(fsy_error_message(), "forked");
}

static void a_forked_child_is_refused_and_the_parent_goes_on(void **state)
{
    (void)state;
    fsy_session *session = open_session(false), *another;
    fsy_image expected = picture_from(session, NULL, NULL), unused;
    video_fixture *set = video_fixture_open(SHOT);
    fsy_clip clip = fsy_default_clip();
    clip.last = 2;
    clip.keys = (const int[]){0};
    clip.key_count = 1;
    fsy_render *render;
    const fsy_frame *frame;
    assert_ok(fsy_render_open(session, &set->video, &set->params, &clip, &render));
    assert_ok(fsy_render_next(render, &frame));
    pid_t child = fork();
    if (child == 0) {
        alarm(CHILD_SECONDS);
        bool is_told = is_told_of_the_fork(fsy_render_next(render, &frame));
        fsy_render_close(render);
        is_told &= is_told_of_the_fork(paint_and_match(session, (fsy_callbacks){0}, &unused));
        is_told &= is_told_of_the_fork(fsy_open(NULL, &another));
        fsy_close(session);
        _exit(!is_told);
    }
    int ending = -1;
    assert_int_equal(waitpid(child, &ending, 0), child);
    assert_int_equal(ending, 0);
    assert_ok(fsy_render_next(render, &frame));
    fsy_render_close(render);
    assert_true(pictures_equal(picture_from(session, NULL, NULL), expected));
    fsy_close(session);
    video_fixture_close(set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_callers_context_is_put_back),
        cmocka_unit_test(a_lent_context_may_be_in_any_state),
        cmocka_unit_test(another_context_than_the_lent_one_is_refused_and_left_alone),
        cmocka_unit_test(a_session_whose_display_was_ended_says_so_and_harms_no_later_one),
        cmocka_unit_test(a_forked_child_is_refused_and_the_parent_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, free_pictures);
}
