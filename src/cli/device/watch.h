/* -preview and -dump: the program's observer of a session. */
#ifndef CLI_DEVICE_WATCH_H
#define CLI_DEVICE_WATCH_H

#include "cli/device/device.h"

typedef struct watch watch;

/* Starts what the device's flags ask for, on its open session. */
watch *watch_start(const device *device, GError **error);

/* Closes the window, writes the contact sheet and frees the watch, before the session closes. */
bool watch_finish(watch *self, GError **error);

#endif
