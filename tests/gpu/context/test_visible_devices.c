/* Which GPUs a session tries under CUDA_VISIBLE_DEVICES. The functions below stand in for EGL's, as
 * a node with four of NVIDIA's GPUs, none of which gives a display. */
#include "base/maths.h"
#include "gpu/context.h"
#include "support/device.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>
#include <string.h>

enum { GPUS = 4, UUID_BYTES = 16 };

static char names[] = "abcd";
static const char *cuda_numbers; /* a digit for each GPU, or a dash */
static char tried[GPUS + 1];

static EGLBoolean query_devices(EGLint room, EGLDeviceEXT *devices, EGLint *count)
{
    for (*count = 0; *count < GPUS && *count < room; ++*count)
        devices[*count] = &names[*count];
    return EGL_TRUE;
}

static const char *query_string(EGLDeviceEXT device, EGLint name)
{
    (void)device;
    return name == EGL_EXTENSIONS ? "EGL_NV_device_cuda EGL_EXT_device_persistent_id" : NULL;
}

static EGLBoolean query_attribute(EGLDeviceEXT device, EGLint name, EGLAttrib *value)
{
    char digit = cuda_numbers[(char *)device - names];
    *value = digit - '0';
    return name == EGL_CUDA_DEVICE_NV && digit != '-';
}

/* That of the GPU "b" is b0b1b2b3-b4b5-b6b7-b8b9-babbbcbdbebf. */
static EGLBoolean query_binary(EGLDeviceEXT device, EGLint name, EGLint room, void *value,
                               EGLint *size)
{
    for (*size = 0; *size < UUID_BYTES && *size < room; ++*size)
        ((uint8_t *)value)[*size] = (uint8_t)(0xa0 + 16 * ((char *)device - names) + *size);
    return name == EGL_DEVICE_UUID_EXT;
}

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char *procname)
{
    typedef __eglMustCastToProperFunctionPointerType function;
    return strcmp(procname, "eglQueryDevicesEXT") == 0        ? (function)query_devices
           : strcmp(procname, "eglQueryDeviceStringEXT") == 0 ? (function)query_string
           : strcmp(procname, "eglQueryDeviceAttribEXT") == 0 ? (function)query_attribute
           : strcmp(procname, "eglQueryDeviceBinaryEXT") == 0 ? (function)query_binary
                                                              : NULL;
}

const char *eglQueryString(EGLDisplay dpy, EGLint name)
{
    return dpy == EGL_NO_DISPLAY && name == EGL_EXTENSIONS ? "EGL_EXT_platform_device" : NULL;
}

EGLDisplay eglGetPlatformDisplay(EGLenum platform, void *native_display,
                                 const EGLAttrib *attrib_list)
{
    (void)platform, (void)attrib_list;
    strncat(tried, native_display, 1);
    return EGL_NO_DISPLAY;
}

static const char *try_with(const char *visible, const char *numbers, int device)
{
    if (visible)
        setenv("CUDA_VISIBLE_DEVICES", visible, true);
    else
        unsetenv("CUDA_VISIBLE_DEVICES");
    cuda_numbers = numbers;
    memset(tried, 0, sizeof tried);
    fsy_options options = fsy_default_options();
    options.device = device;
    gl_context *context;
    assert_int_equal(context_create(&options, &context, &device), FSY_NO_DEVICE);
    return tried;
}

static void only_the_given_gpus_are_tried(void **state)
{
    (void)state;
    /* The variable, the driver's numbers under it, and the GPUs that it names. */
    static const char *const cases[][3] = {
        {NULL, "0123", "abcd"},
        /* CUDA has applied the list */
        {"2", "--0-", "c"},
        {"0", "-0--", "b"},
        {"3,1", "-1-0", "bd"},
        {"GPU-d0d1", "---0", "d"},
        {"MIG-01234567", "-0--", "b"},
        /* it has not */
        {"2", "3210", "b"},
        {"0, 3", "0123", "ad"},
        {"1,-1,2", "0123", "b"},
        {"GPU-b0b1b2b3-b4b5-b6b7-b8b9-babbbcbdbebf", "0123", "b"},
        {"GPU-b0b1b2b3-b4b5-b6b7-b8b9-babbbcbdbe00", "0123", ""},
        /* there is no CUDA, or it sees nothing */
        {"3", "----", "d"},
        {"GPU-C0,GPU-a0a", "----", "ac"},
        {"7", "----", ""},
        {"", "----", ""},
        {"-1", "0123", ""},
        {"NoDevFiles", "----", ""},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(try_with(cases[i][0], cases[i][1], FSY_ANY_DEVICE), cases[i][2]);
    assert_non_null(strstr(fsy_error_message(), "CUDA_VISIBLE_DEVICES"));
}

static void a_number_overrides_the_variable(void **state)
{
    (void)state;
    assert_string_equal(try_with("2", "--0-", 1), "b");
    assert_int_equal(fsy_device_count(), GPUS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_given_gpus_are_tried),
        cmocka_unit_test(a_number_overrides_the_variable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
