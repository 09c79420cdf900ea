/* freeglut, which would end the process where it has no display. */
#ifndef CLI_DEVICE_WINDOW_H
#define CLI_DEVICE_WINDOW_H

#include "io/base/error.h"

/* Starts freeglut once, or says why it cannot. Call it before any other glut function. */
bool window_start(GError **error);

/* A hidden window whose GL 3.3 core context is current, or 0. */
int window_open_hidden(GError **error);
void window_close(int window);

#endif
