#include "cli/device/window.h"

#include "cli/common/report.h"

#include <GL/freeglut.h>
#include <X11/Xlib.h>
#include <stdlib.h>

G_GNUC_NORETURN static void give_up(const char *cause)
{
    report_error("no OpenGL 3.3 window: %s. Install your GPU's driver, or Mesa (on Debian and "
                 "Ubuntu: libglx-mesa0 and libgl1-mesa-dri)",
                 cause);
    exit(EXIT_FAILURE);
}

/* freeglut crashes if this returns. */
G_GNUC_PRINTF(1, 0) static void on_error(const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    give_up(g_strchomp(message));
}

/* GLX refuses a version that the driver lacks in this way. */
static int on_x_error(Display *display, XErrorEvent *event)
{
    char message[128];
    XGetErrorText(display, event->error_code, message, sizeof message);
    give_up(message);
}

bool window_start(GError **error)
{
    /* Kept open, since a server such as Xvfb resets when its last client leaves. */
    static Display *display;
    if (display)
        return true;
    display = XOpenDisplay(NULL);
    if (!display) {
        const char *name = g_getenv("DISPLAY");
        if (name && *name)
            return io_fail(error, "cannot open the display %s", name);
        return io_fail(error, "there is no display: DISPLAY is not set");
    }
    int count = 1;
    XSetErrorHandler(on_x_error);
    glutInitErrorFunc(on_error);
    glutInit(&count, (char *[]){"fragsynth", NULL});
    return true;
}

static void draw_nothing(void)
{
}

int window_open_hidden(GError **error)
{
    if (!window_start(error))
        return 0;
    glutInitContextVersion(3, 3);
    glutInitContextProfile(GLUT_CORE_PROFILE);
    glutInitDisplayMode(GLUT_RGBA);
    glutInitWindowSize(1, 1);
    int window = glutCreateWindow("fragsynth");
    /* Hiding takes effect only once the window has a display callback and its events have run. */
    glutDisplayFunc(draw_nothing);
    glutHideWindow();
    glutMainLoopEvent();
    return window;
}

void window_close(int window)
{
    glutDestroyWindow(window);
    glutMainLoopEvent();
}
