#include "video/methods.h"

#include "video/paint/paint.h"

static const clip_method *const METHODS[] = {
    [FSY_METHOD_PAINT] = &paint_method,
};

const clip_method *video_method(fsy_method method)
{
    return (unsigned)method < (unsigned)COUNT_OF(METHODS) ? METHODS[method] : NULL;
}
