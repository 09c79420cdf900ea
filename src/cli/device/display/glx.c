#include "cli/device/display.h"

#include <GL/glx.h>
#include <X11/Xlib.h>

const char display_driver_advice[] =
    "Install your GPU's driver, or Mesa (on Debian and Ubuntu: libglx-mesa0 and libgl1-mesa-dri)";
const bool display_has_other_driver = true;

static void (*on_failure)(const char *cause);

/* GLX refuses a version that the driver lacks in this way. */
static int on_x_error(Display *display, XErrorEvent *event)
{
    char message[128];
    XGetErrorText(display, event->error_code, message, sizeof message);
    on_failure(message);
    return 0;
}

bool display_open(void (*give_up)(const char *cause), GError **error)
{
    /* Left open, since a server such as Xvfb resets when its last client leaves. */
    static Display *display;
    if (!display && !(display = XOpenDisplay(NULL))) {
        const char *name = g_getenv("DISPLAY");
        if (name && *name)
            return io_fail(error, "cannot open the display %s", name);
        return io_fail(error,
                       "there is no display: DISPLAY is not set (on macOS, install XQuartz)");
    }
    on_failure = give_up;
    XSetErrorHandler(on_x_error);
    return true;
}

void display_release_context(void)
{
    if (glXGetCurrentContext())
        glXMakeCurrent(glXGetCurrentDisplay(), None, NULL);
}
