/* Tells RenderDoc where a capture starts and ends, since the engine never swaps a window.
 * Every function accepts a NULL capture. */
#ifndef GPU_CAPTURE_H
#define GPU_CAPTURE_H

#include "gpu/gpu.h"

typedef struct capture capture;

/* Whether the process runs under RenderDoc. */
bool capture_is_possible(void);

/* NULL unless it does. */
capture *capture_create(const fsy_options *options);
void capture_destroy(capture *capture);

/* Around the outermost public call, with the context current. */
void capture_begin_call(capture *capture);
void capture_end_call(capture *capture);

/* Around a scope and its debug group. `open_scopes` includes it, and has -1 for kinds not open. */
void capture_begin_scope(capture *capture, const int open_scopes[GPU_SCOPE_COUNT]);
void capture_end_scope(capture *capture, const int open_scopes[GPU_SCOPE_COUNT]);

/* For each pass. A capture without one is dropped. */
void capture_note_pass(capture *capture);

#endif
