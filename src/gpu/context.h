/* GL 3.3 core contexts with no visible window. Each platform has a file in context/. */
#ifndef GPU_CONTEXT_H
#define GPU_CONTEXT_H

#include "fragsynth.h"

typedef struct gl_context gl_context;

/* Tries the devices that the options allow, best first. `device` gets the index of the one used. */
fsy_status context_create(const fsy_options *options, gl_context **created, int *device);

/* A context that is lost, or was made before a fork, gets free() in place of this. */
void context_destroy(gl_context *context);

/* Binding remembers the thread's context, and unbinding puts it back. */
bool context_bind(gl_context *context);
void context_unbind(gl_context *context);
bool context_is_current(const gl_context *context);

/* False if the thread surely has none, of ours or anyone's. A GL call may then crash. */
bool context_may_be_current(void);

#endif
