/* freeglut, which would end the process where it has no display. */
#ifndef CLI_DEVICE_WINDOW_H
#define CLI_DEVICE_WINDOW_H

#include "io/base/error.h"

/* Starts freeglut once, or says why it cannot. Call it before any other glut function. */
bool window_start(GError **error);

/* A hidden window whose GL 3.3 core context is current, or 0. */
int window_open_hidden(GError **error);
void window_close(int window);

/* A window for a picture, over a caption. Its context is its own, of any OpenGL. */
#define WINDOW_CAPTION_HEIGHT 42
int window_open_shown(void (*on_display)(void), void (*on_key)(unsigned char key, int x, int y),
                      void (*on_close)(void));

/* `window` is 0 if the user has closed it. */
void window_close_shown(int window);

bool window_key_cancels(unsigned char key);

/* A display callback starts with the first and ends with the second. The picture has 8 bits, or no
 * pixels. `state` is also the title. */
void window_draw_picture(const fsy_image *picture);
void window_show(const char *state, const char *help);

#endif
