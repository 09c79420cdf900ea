/* The flags that choose and watch a device, and the session that they open. */
#ifndef CLI_DEVICE_DEVICE_H
#define CLI_DEVICE_DEVICE_H

#include "cli/common/flags.h"

typedef enum device_context { CONTEXT_AUTO, CONTEXT_EGL, CONTEXT_GLUT } device_context;
typedef enum device_backend { BACKEND_AUTO, BACKEND_CPU, BACKEND_CUDA } device_backend;

typedef struct device {
    fsy_options options;
    device_context context;
    device_backend backend;
    bool preview;
    const char *dump_dir;
    bool unwatched; /* set by a command that gives -dump a meaning of its own */

    fsy_session *session; /* once open */
    int window;           /* the hidden freeglut window, or 0 */
    GThread *opener;      /* from device_open_early() */
    struct dump *dump;
    struct preview *viewer;
} device;

extern const flag device_flags[];

device device_default(void);

/* Opens `session` through EGL or else a hidden freeglut window, and starts -preview and -dump.
 * Use the session on this thread only, and do not move the struct. Does nothing if it is open. */
bool device_open(device *device, GError **error);

/* Lets a driver start on a thread, which takes as long as checking a clip. The caller goes on to
 * device_open(), which reports any failure, or to device_close(). */
void device_open_early(device *device);

/* Ends -preview and -dump, prints -profile and closes the session. It may be opened again. */
bool device_close(device *device, GError **error);

/* Whether the flags ask for the same session. */
bool device_same(const device *a, const device *b);

#endif
