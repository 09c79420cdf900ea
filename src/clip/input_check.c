#include "clip/input_check.h"

#include "base/image.h"
#include "base/status.h"

#include <stdarg.h>
#include <stdio.h>

fsy_status clip_note(fsy_input_check *check, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(check->note, sizeof check->note, format, arguments);
    va_end(arguments);
    return FSY_OK;
}

bool clip_count_blank_key(fsy_input_check *check)
{
    return ++check->blank_keys == check->key_count;
}

double clip_clear_share(const fsy_image *picture)
{
    size_t count = image_pixel_count(picture), channels = (size_t)picture->channels, clear = 0;
    for (size_t i = 0; channels % 2 == 0 && i < count; i++)
        clear += fsy_image_get(picture, (i + 1) * channels - 1) < 0.5f;
    return (double)clear / (double)count;
}

fsy_status clip_check_strokes(const fsy_image *strokes, const char *name)
{
    return clip_clear_share(strokes) > 0
               ? FSY_OK
               : status_fail(FSY_BAD_ARGUMENT,
                             "%s is opaque; draw strokes on a clear layer, in white to add and in "
                             "black to take away, and save that layer alone",
                             name);
}
