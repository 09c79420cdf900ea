/* What freeglut leaves to the window system. Each platform has a file in display/. */
#ifndef CLI_DEVICE_DISPLAY_H
#define CLI_DEVICE_DISPLAY_H

#include "io/base/error.h"

/* Finds out whether windows can be opened. `give_up` gets later errors that end the process. */
bool display_open(void (*give_up)(const char *cause), GError **error);

/* Leaves the thread with no window's context current. */
void display_release_context(void);

/* What to install where no window has OpenGL 3.3, as a sentence. */
extern const char display_driver_advice[];

/* Whether a window may have OpenGL where the engine's own context has none. */
extern const bool display_has_other_driver;

#endif
