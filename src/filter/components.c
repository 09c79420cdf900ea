#include "filter/components.h"

#include "filter/filter.h"

const char *alpha_defines(int alpha)
{
    static const char *const defines[] = {"#define ALPHA 0\n", "#define ALPHA 1\n",
                                          "#define ALPHA 2\n", "#define ALPHA 3\n"};
    return alpha == FILTER_NO_ALPHA ? NULL : defines[alpha];
}

gpu_format format_before(const gpu_texture *target, int alpha)
{
    gpu_format format = target->format;
    if (alpha <= 0 && (format == GPU_R8 || format == GPU_R16 || format == GPU_R32F))
        return GPU_R32F;
    return alpha <= 1 && format == GPU_RG32F ? GPU_RG32F : GPU_RGBA32F;
}
