#include "io/image/formats/packed_timecode.h"

#include <string.h>

#define DIGIT_BITS 0x3f7f7f3fu
#define DROP_FRAME_BIT 0x40u
#define SHAPE "00:00:00:00"
#define LAST_SEPARATOR 8

uint32_t timecode_pack(const io_tags *tags)
{
    const char *text = tags->timecode;
    uint32_t packed = 0;
    if (strlen(text) != strlen(SHAPE))
        return NO_TIMECODE;
    for (size_t i = 0; text[i]; i++) {
        if (g_ascii_isdigit(text[i]) != g_ascii_isdigit(SHAPE[i]))
            return NO_TIMECODE;
        if (g_ascii_isdigit(text[i]))
            packed = packed << 4 | (uint32_t)g_ascii_digit_value(text[i]);
    }
    if (packed & ~DIGIT_BITS) /* a frame past 39 */
        return NO_TIMECODE;
    return packed | (text[LAST_SEPARATOR] == ';' ? DROP_FRAME_BIT : 0);
}

void timecode_unpack(uint32_t packed, io_tags *tags)
{
    uint32_t digits = packed & DIGIT_BITS;
    for (int shift = 0; shift < 32; shift += 4)
        if ((digits >> shift & 0xf) > 9)
            return;
    g_snprintf(tags->timecode, sizeof tags->timecode, "%02x:%02x:%02x%c%02x", digits >> 24,
               digits >> 16 & 0xff, digits >> 8 & 0xff, packed & DROP_FRAME_BIT ? ';' : ':',
               digits & 0xff);
}
