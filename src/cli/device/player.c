#include "cli/device/player.h"

#include "cli/common/cancel.h"
#include "cli/device/window.h"
#include "io/image/channels.h"
#include "io/image/image.h"
#include "io/image/linear_light.h"

#include <GL/freeglut.h>
#include <stdatomic.h>

#define IDLE_MICROSECONDS 4000
#define BAR_HEIGHT 6 /* pixels, at the top of the caption */
#define KEY_HELP "Space: pause   Arrows, Home, End or drag: scrub   Esc: end"

typedef enum frame_state { OLD, DRAFT, DONE } frame_state;

static const char *const state_words[] = {", old", ", draft", ""};
static const GLubyte state_greys[] = {80, 140, 230};

struct player {
    GThread *thread;
    atomic_bool is_closing;

    GMutex lock; /* for these */
    GPtrArray *paths;
    frame_state *states;
    int first, count;
    gint64 frame_microseconds;
    int position; /* an index */
    bool must_load, must_draw;

    /* The thread's own. */
    int window;
    bool is_paused;
    gint64 next_due;
    fsy_image picture;
    int shown_frame;
    frame_state shown_state;
};

/* freeglut's callbacks take no argument. */
static player *open_player;

/* These two need the lock. */
static void seek(player *self, int position)
{
    position = CLAMP(position, 0, MAX(self->count - 1, 0));
    self->must_load |= position != self->position;
    self->position = position;
}

/* Round and round, among the frames that are up to date. */
static void advance(player *self)
{
    for (int ahead = 1; ahead <= self->count; ahead++) {
        if (self->states[(self->position + ahead) % self->count] != OLD) {
            seek(self, (self->position + ahead) % self->count);
            return;
        }
    }
}

static void draw_mark(float left, float right, int height)
{
    float pixel = 2.0f / (float)glutGet(GLUT_WINDOW_HEIGHT),
          top = WINDOW_CAPTION_HEIGHT * pixel - 1;
    glRectf(2 * left - 1, top - (float)height * pixel, 2 * right - 1, top);
}

/* Draws the bar, and returns how many frames are done. */
static int draw_timeline(player *self)
{
    int done = 0;
    float width = 1.0f / (float)MAX(self->count, 1);
    for (int i = 0; i < self->count; i++) {
        GLubyte grey = state_greys[self->states[i]];
        glColor3ub(grey, grey, grey);
        draw_mark((float)i * width, (float)(i + 1) * width, BAR_HEIGHT);
        done += self->states[i] == DONE;
    }
    float at = ((float)self->position + 0.5f) * width;
    float reach = MAX(width / 2, 2.0f / (float)glutGet(GLUT_WINDOW_WIDTH));
    glColor3f(1, 0.5f, 0);
    draw_mark(at - reach, at + reach, BAR_HEIGHT);
    glColor3f(1, 1, 1);
    return done;
}

static void on_display(void)
{
    player *self = open_player;
    window_draw_picture(&self->picture);
    g_mutex_lock(&self->lock);
    int done = draw_timeline(self), count = self->count;
    g_mutex_unlock(&self->lock);
    g_autofree char *state =
        g_strdup_printf("frame %d%s; %d of %d done%s", self->shown_frame,
                        self->picture.pixels ? state_words[self->shown_state] : ", not made yet",
                        done, count, self->is_paused ? " (paused)" : "");
    window_show(count > 0 ? state : "starting", KEY_HELP);
}

static void scrub(int position, bool is_relative)
{
    player *self = open_player;
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&self->lock);
    seek(self, position + (is_relative ? self->position : 0));
    self->is_paused = self->must_draw = true;
}

static void on_key(unsigned char key, G_GNUC_UNUSED int x, G_GNUC_UNUSED int y)
{
    if (window_key_cancels(key))
        cancel_request();
    else if (key == ' ')
        open_player->is_paused = !open_player->is_paused;
    glutPostRedisplay();
}

static void on_special_key(int key, G_GNUC_UNUSED int x, G_GNUC_UNUSED int y)
{
    if (key == GLUT_KEY_LEFT || key == GLUT_KEY_RIGHT)
        scrub(key == GLUT_KEY_LEFT ? -1 : 1, true);
    else if (key == GLUT_KEY_HOME || key == GLUT_KEY_END)
        scrub(key == GLUT_KEY_HOME ? 0 : G_MAXINT, false);
}

static void on_drag(int x, G_GNUC_UNUSED int y)
{
    g_mutex_lock(&open_player->lock);
    gint64 count = open_player->count;
    g_mutex_unlock(&open_player->lock);
    scrub((int)(x * count / MAX(glutGet(GLUT_WINDOW_WIDTH), 1)), false);
}

static void on_button(int button, int state, int x, int y)
{
    if (button == GLUT_LEFT_BUTTON && state == GLUT_DOWN)
        on_drag(x, y);
}

static void on_close(void)
{
    open_player->window = 0;
    cancel_request();
}

static void load(player *self, const char *path)
{
    g_auto(fsy_image) stored = {0};
    fsy_image_free(&self->picture);
    g_auto(io_tags) tags = {0};
    io_light light;
    if (io_read_tagged(path, &stored, &tags, NULL) && stored.channels <= 4 &&
        io_interpret_light(&stored, &tags, (io_float_choice){0}, &light, NULL) &&
        io_set_light(&stored, light.bits, 0, FSY_U8, NULL))
        io_convert(&stored, stored.channels, FSY_U8, &self->picture, NULL);
}

static void update(player *self)
{
    g_autofree char *path = NULL;
    gint64 now = g_get_monotonic_time();
    g_mutex_lock(&self->lock);
    if (!self->is_paused && now >= self->next_due) {
        advance(self);
        self->next_due = MAX(self->next_due + self->frame_microseconds, now);
    }
    if (self->must_load && self->count > 0) {
        path = g_strdup(self->paths->pdata[self->position]);
        self->shown_frame = self->first + self->position;
        self->shown_state = self->states[self->position];
    }
    if (self->must_load || self->must_draw)
        glutPostWindowRedisplay(self->window);
    self->must_load = self->must_draw = false;
    g_mutex_unlock(&self->lock);
    if (path)
        load(self, path);
}

static void *play(void *user)
{
    player *self = user;
    self->window = window_open_shown(on_display, on_key, on_close);
    glutSpecialFunc(on_special_key);
    glutMouseFunc(on_button);
    glutMotionFunc(on_drag);
    while (self->window && !self->is_closing) {
        update(self);
        glutMainLoopEvent();
        g_usleep(IDLE_MICROSECONDS);
    }
    window_close_shown(self->window);
    return NULL;
}

player *player_open(GError **error)
{
    if (!window_start(error))
        return NULL;
    player *self = open_player = g_new0(player, 1);
    g_mutex_init(&self->lock);
    self->paths = g_ptr_array_new();
    self->thread = g_thread_try_new("player", play, self, error);
    if (!self->thread)
        g_clear_pointer(&self, player_close);
    return self;
}

void player_set_shot(player *self, int first, GPtrArray *paths, const bool *is_done, double rate)
{
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&self->lock);
    g_ptr_array_unref(self->paths);
    self->paths = paths;
    self->first = first;
    self->count = (int)paths->len;
    self->frame_microseconds = (gint64)(G_USEC_PER_SEC / rate);
    self->states = g_renew(frame_state, self->states, paths->len);
    for (int i = 0; i < self->count; i++)
        self->states[i] = is_done[i] ? DONE : OLD;
    seek(self, self->position);
    self->must_load = true;
}

void player_add_frame(player *self, int frame, bool is_draft)
{
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&self->lock);
    self->states[frame - self->first] = is_draft ? DRAFT : DONE;
    self->must_load |= frame - self->first == self->position;
    self->must_draw = true;
}

void player_close(player *self)
{
    self->is_closing = true;
    if (self->thread)
        g_thread_join(self->thread);
    fsy_image_free(&self->picture);
    g_ptr_array_unref(self->paths);
    g_mutex_clear(&self->lock);
    g_free(self->states);
    g_free(self);
    open_player = NULL;
}
