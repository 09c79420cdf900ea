#include "cli/device/preview.h"

#include "cli/common/cancel.h"
#include "cli/device/window.h"

#include <GL/freeglut.h>
#include <GL/glx.h>

#define WINDOW_SIDE 768
#define LARGEST_PICTURE_SIDE 2048
#define MOST_VIEWS 16
#define LINE_HEIGHT 18
#define CAPTION_HEIGHT (2 * LINE_HEIGHT + 6)
#define ESCAPE 27

/* Drawing more often than this would only slow the work. */
#define REFRESH_MICROSECONDS 50000
#define IDLE_MICROSECONDS 10000

#define KEY_HELP "Tab or first letter: view   Space: pause   S: step   Esc: cancel"

/* Views of one round or frame share a moment. */
typedef struct moment {
    int frame, level, round;
} moment;

typedef struct kept_view {
    char *name;
    moment moment;
    fsy_image picture;
} kept_view;

struct preview {
    int window, session_window;
    kept_view views[MOST_VIEWS];
    int view_count, shown;
    moment moment;
    bool keeps_moment;
    gint64 kept_at;
    bool is_paused, takes_step;
};

/* freeglut's callbacks take no argument. */
static preview *open_preview;

static char *describe(const preview *self)
{
    const kept_view *view = &self->views[self->shown];
    GString *words = g_string_new(view->name ? view->name : "starting");
    if (view->name && view->moment.frame >= 0)
        g_string_append_printf(words, ", frame %d", view->moment.frame);
    if (view->name && view->moment.level >= 0)
        g_string_append_printf(words, ", level %d", view->moment.level);
    if (view->name && view->moment.round >= 0)
        g_string_append_printf(words, ", round %d", view->moment.round);
    if (self->is_paused)
        g_string_append(words, " (paused)");
    return g_string_free(words, false);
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
    float room = (float)MAX(height - CAPTION_HEIGHT, 1);
    float zoom = MIN((float)width / (float)picture->width, room / (float)picture->height);
    move_pen(((float)width - zoom * (float)picture->width) / 2,
             CAPTION_HEIGHT + (room + zoom * (float)picture->height) / 2);
    glPixelZoom(zoom, -zoom);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDrawPixels(picture->width, picture->height, layouts[picture->channels - 1], GL_UNSIGNED_BYTE,
                 picture->pixels);
}

static void draw_line(int line, const char *words)
{
    move_pen(LINE_HEIGHT / 2.0f, (float)(CAPTION_HEIGHT - line * LINE_HEIGHT));
    glutBitmapString(GLUT_BITMAP_8_BY_13, (const unsigned char *)words);
}

static void on_display(void)
{
    const fsy_image *picture = &open_preview->views[open_preview->shown].picture;
    glClearColor(0.2f, 0.2f, 0.2f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    if (picture->pixels)
        draw_picture(picture, glutGet(GLUT_WINDOW_WIDTH), glutGet(GLUT_WINDOW_HEIGHT));
    g_autofree char *state = describe(open_preview);
    g_autofree char *title = g_strconcat("fragsynth: ", state, NULL);
    draw_line(1, state);
    draw_line(2, KEY_HELP);
    glutSwapBuffers();
    glutSetWindowTitle(title);
}

/* The next view whose name starts with `letter`; a tab matches any. */
static void show_next(preview *self, char letter)
{
    for (int ahead = 1; ahead <= self->view_count; ahead++) {
        int index = (self->shown + ahead) % self->view_count;
        if (letter == '\t' || self->views[index].name[0] == letter) {
            self->shown = index;
            return;
        }
    }
}

static void on_key(unsigned char key, int x, int y)
{
    (void)x, (void)y;
    char letter = g_ascii_tolower((char)key);
    if (letter == ESCAPE || letter == 'q') {
        cancel_request();
    } else if (letter == ' ') {
        open_preview->is_paused = !open_preview->is_paused;
    } else if (letter == 's') {
        open_preview->is_paused = open_preview->takes_step = true;
    } else {
        show_next(open_preview, letter);
    }
    glutPostRedisplay();
}

static void on_close(void)
{
    open_preview->window = 0;
    cancel_request();
}

static void restore_session_window(const preview *self)
{
    /* freeglut leaves a closed window's context current, and the session would try to put it back
     * after each call. */
    if (!self->window && glXGetCurrentContext())
        glXMakeCurrent(glXGetCurrentDisplay(), None, NULL);
    if (self->session_window)
        glutSetWindow(self->session_window);
}

static void serve_window(const preview *self, bool has_changed)
{
    if (!self->window)
        return;
    if (has_changed)
        glutPostWindowRedisplay(self->window);
    glutMainLoopEvent();
    restore_session_window(self);
}

preview *preview_open(int session_window, GError **error)
{
    if (!window_start(error))
        return NULL;
    preview *self = open_preview = g_new0(preview, 1);
    self->session_window = session_window;
    self->moment.level = G_MAXINT;
    glutSetOption(GLUT_ACTION_ON_WINDOW_CLOSE, GLUT_ACTION_CONTINUE_EXECUTION);
    glutInitContextVersion(1, 0);
    glutInitContextProfile(0);
    glutInitContextFlags(0);
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE);
    glutInitWindowSize(WINDOW_SIDE, WINDOW_SIDE + CAPTION_HEIGHT);
    self->window = glutCreateWindow("fragsynth");
    glutDisplayFunc(on_display);
    glutKeyboardFunc(on_key);
    glutCloseFunc(on_close);
    serve_window(self, true);
    return self;
}

static void wait_while_paused(preview *self)
{
    while (self->is_paused && !self->takes_step && !cancel_requested()) {
        g_usleep(IDLE_MICROSECONDS);
        serve_window(self, false);
    }
    self->takes_step = false;
}

/* A pause comes between two moments, so that every view of the earlier one is there to be shown. */
static void enter_moment(preview *self, const fsy_view *view)
{
    if (view->frame == self->moment.frame && view->level == self->moment.level &&
        view->round == self->moment.round)
        return;
    if (self->keeps_moment)
        wait_while_paused(self);
    gint64 now = g_get_monotonic_time();
    self->moment = (moment){view->frame, view->level, view->round};
    self->keeps_moment =
        self->is_paused || view->is_final || now - self->kept_at >= REFRESH_MICROSECONDS;
    if (self->keeps_moment)
        self->kept_at = now;
}

/* Returns whether the view is the one on show. */
static bool keep_view(preview *self, const fsy_view *view)
{
    int index = 0;
    while (index < self->view_count && !g_str_equal(self->views[index].name, view->name))
        index++;
    if (index == MOST_VIEWS)
        return false;
    kept_view *kept = &self->views[index];
    if (index == self->view_count) {
        kept->name = g_strdup(view->name);
        self->view_count++;
        if (g_str_equal(view->name, "result"))
            self->shown = index;
    }
    kept->moment = self->moment;
    fsy_image_free(&kept->picture);
    /* A failure of the device is the job's too, and is reported there. */
    fsy_draw_view(view, MIN(MAX(view->width, view->height), LARGEST_PICTURE_SIDE), &kept->picture);
    return index == self->shown;
}

bool preview_update(preview *self, const fsy_view *view)
{
    if (view)
        enter_moment(self, view);
    serve_window(self, view && self->keeps_moment && keep_view(self, view));
    return !cancel_requested();
}

void preview_close(preview *self)
{
    wait_while_paused(self);
    if (self->window) {
        glutSetWindow(self->window);
        glutCloseFunc(NULL);
        glutDestroyWindow(self->window);
        glutMainLoopEvent();
        self->window = 0;
    }
    restore_session_window(self);
    for (int i = 0; i < self->view_count; i++) {
        g_free(self->views[i].name);
        fsy_image_free(&self->views[i].picture);
    }
    g_free(self);
    open_preview = NULL;
}
