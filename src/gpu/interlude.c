#include "gpu/interlude.h"

#include "gpu/state.h"

void gpu_leave_context(gpu *gpu)
{
    if (gpu->context)
        context_unbind(gpu->context);
}

void gpu_regain_context(gpu *gpu)
{
    if (gpu->context && !context_is_current(gpu->context) && !context_bind(gpu->context))
        gpu_fail(gpu, FSY_GPU_ERROR, "the session's context cannot be made current again");
}
