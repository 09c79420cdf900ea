#include "cli/device/window.h"

#include "cli/common/report.h"
#include "cli/device/display.h"

#include <GL/freeglut.h>
#include <stdlib.h>

#define WINDOW_SIDE 768
#define LINE_HEIGHT 16
#define BAR_ROOM 4
#define ESCAPE 27

G_GNUC_NORETURN static void give_up(const char *cause)
{
    report_error("no OpenGL 3.3 window: %s. %s", cause, display_driver_advice);
    exit(EXIT_FAILURE);
}

/* freeglut crashes if this returns. */
G_GNUC_PRINTF(1, 0) static void on_error(const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    give_up(g_strchomp(message));
}

bool window_start(GError **error)
{
    static bool is_started;
    if (is_started)
        return true;
    if (!display_open(give_up, error))
        return false;
    is_started = true;
    int count = 1;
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

int window_open_shown(void (*on_display)(void), void (*on_key)(unsigned char key, int x, int y),
                      void (*on_close)(void))
{
    glutSetOption(GLUT_ACTION_ON_WINDOW_CLOSE, GLUT_ACTION_CONTINUE_EXECUTION);
    glutInitContextVersion(1, 0);
    glutInitContextProfile(0);
    glutInitContextFlags(0);
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE);
    glutInitWindowSize(WINDOW_SIDE, WINDOW_SIDE + WINDOW_CAPTION_HEIGHT);
    int window = glutCreateWindow("fragsynth");
    glutDisplayFunc(on_display);
    glutKeyboardFunc(on_key);
    glutCloseFunc(on_close);
    return window;
}

void window_close_shown(int window)
{
    if (window) {
        glutSetWindow(window);
        glutCloseFunc(NULL);
        window_close(window);
    }
    /* freeglut leaves a closed window's context current, and the session would try to put it back
     * after each call. */
    display_release_context();
}

bool window_key_cancels(unsigned char key)
{
    return key == ESCAPE || g_ascii_tolower((char)key) == 'q';
}

/* In pixels from the window's bottom left. */
static void move_pen(float x, float y)
{
    glRasterPos2f(-1, -1);
    glBitmap(0, 0, 0, 0, x, y, NULL);
}

static void draw_picture(const fsy_image *picture, int width, int height)
{
    static const GLenum layouts[] = {GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_RGB, GL_RGBA};
    float room = (float)MAX(height - WINDOW_CAPTION_HEIGHT, 1);
    float zoom = MIN((float)width / (float)picture->width, room / (float)picture->height);
    move_pen(((float)width - zoom * (float)picture->width) / 2,
             WINDOW_CAPTION_HEIGHT + (room + zoom * (float)picture->height) / 2);
    glPixelZoom(zoom, -zoom);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDrawPixels(picture->width, picture->height, layouts[picture->channels - 1], GL_UNSIGNED_BYTE,
                 picture->pixels);
}

static void draw_line(int line, const char *words)
{
    move_pen(LINE_HEIGHT / 2.0f, (float)(WINDOW_CAPTION_HEIGHT - BAR_ROOM - line * LINE_HEIGHT));
    glutBitmapString(GLUT_BITMAP_8_BY_13, (const unsigned char *)words);
}

void window_draw_picture(const fsy_image *picture)
{
    glClearColor(0.2f, 0.2f, 0.2f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    if (picture->pixels)
        draw_picture(picture, glutGet(GLUT_WINDOW_WIDTH), glutGet(GLUT_WINDOW_HEIGHT));
}

void window_show(const char *state, const char *help)
{
    g_autofree char *title = g_strconcat("fragsynth: ", state, NULL);
    draw_line(1, state);
    draw_line(2, help);
    glutSwapBuffers();
    glutSetWindowTitle(title);
}
