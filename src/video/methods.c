#include "video/methods.h"

#include "video/deflicker/deflicker.h"
#include "video/paint/paint.h"
#include "video/remove/remove.h"
#include "video/retouch/retouch.h"
#include "video/roto/roto.h"

static const clip_method *const METHODS[] = {
    [FSY_METHOD_PAINT] = &paint_method,
    [FSY_METHOD_ROTO] = &roto_method,
    [FSY_METHOD_ROTO_ACROSS_KEYS] = &roto_across_keys_method,
    [FSY_METHOD_DEFLICKER] = &deflicker_method,
    [FSY_METHOD_REMOVE] = &remove_method,
    [FSY_METHOD_RETOUCH] = &retouch_method,
    [FSY_METHOD_FIX] = &fix_method,
};

const clip_method *video_method(fsy_method method)
{
    return (unsigned)method < (unsigned)COUNT_OF(METHODS) ? METHODS[method] : NULL;
}
