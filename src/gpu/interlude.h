/* A break inside a public call, during which the thread has the caller's context back. */
#ifndef GPU_INTERLUDE_H
#define GPU_INTERLUDE_H

#include "gpu/gpu.h"

void gpu_leave_context(gpu *gpu);

/* Also follows any callback, which may have made a context of its own current. */
void gpu_regain_context(gpu *gpu);

#endif
