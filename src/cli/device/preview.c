#include "cli/device/preview.h"

#include "cli/common/cancel.h"
#include "cli/device/window.h"

#include <GL/freeglut.h>

#define LARGEST_PICTURE_SIDE 2048
#define MOST_VIEWS 16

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
    bool is_waiting; /* a pause takes hold only between two moments */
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
        g_string_append(words, self->is_waiting && !self->takes_step ? " (paused)" : " (pausing)");
    return g_string_free(words, false);
}

static void on_display(void)
{
    g_autofree char *state = describe(open_preview);
    window_draw_picture(&open_preview->views[open_preview->shown].picture);
    window_show(state, KEY_HELP);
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
    if (window_key_cancels(key)) {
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
    if (!self->window)
        window_close_shown(0);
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
    self->window = window_open_shown(on_display, on_key, on_close);
    serve_window(self, true);
    return self;
}

static void wait_while_paused(preview *self)
{
    while (self->is_paused && !self->takes_step && !cancel_requested()) {
        g_usleep(IDLE_MICROSECONDS);
        bool has_begun = !self->is_waiting;
        self->is_waiting = true;
        serve_window(self, has_begun);
    }
    self->takes_step = self->is_waiting = false;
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
    window_close_shown(self->window);
    self->window = 0;
    restore_session_window(self);
    for (int i = 0; i < self->view_count; i++) {
        g_free(self->views[i].name);
        fsy_image_free(&self->views[i].picture);
    }
    g_free(self);
    open_preview = NULL;
}
