#include "io/image/formats/packed_timecode.h"

#include "io/image/timecode.h"

#include <math.h>
#include <string.h>

#define DIGIT_BITS 0x3f7f7f3fu
#define DROP_FRAME_BIT 0x40u
#define PHASE_BIT 0x8000u
#define PHASE_BIT_OF_625_LINES 0x80000000u
#define LAST_SEPARATOR 8
#define MOST_COUNTS 30 /* a second */
#define LAST_COUNT 39  /* that the bits have room for */

static double rate_of(const io_tags *tags)
{
    return tags->rate[1] > 0 ? round((double)tags->rate[0] / tags->rate[1]) : 0;
}

/* Above 30 frames a second it counts pairs, or larger groups, and a flag marks their later half. */
static unsigned frames_a_count(const io_tags *tags)
{
    return (unsigned)MAX(ceil(rate_of(tags) / MOST_COUNTS), 1);
}

static uint32_t phase_bit(const io_tags *tags, timecode_packing packing)
{
    return packing == TIMECODE_BY_RATE && fmod(rate_of(tags), 25) == 0 ? PHASE_BIT_OF_625_LINES
                                                                       : PHASE_BIT;
}

uint32_t timecode_pack(const io_tags *tags, timecode_packing packing)
{
    const char *text = tags->timecode;
    if (!timecode_is_valid(text))
        return NO_TIMECODE;
    io_tags as_read = {.rate = {tags->rate[0], tags->rate[1]}};
    timecode_unpack(tags->packed_timecode, packing, &as_read);
    if (g_str_equal(as_read.timecode, text)) /* with all its flags */
        return tags->packed_timecode;
    unsigned frame = (unsigned)g_ascii_strtoull(text + LAST_SEPARATOR + 1, NULL, 10);
    unsigned group = frames_a_count(tags), count = frame / group;
    if (count > LAST_COUNT)
        return NO_TIMECODE;
    uint32_t packed = 0;
    for (size_t i = 0; i < LAST_SEPARATOR; i++)
        if (g_ascii_isdigit(text[i]))
            packed = packed << 4 | (uint32_t)g_ascii_digit_value(text[i]);
    return packed << 8 | count / 10 << 4 | count % 10 |
           (text[LAST_SEPARATOR] == ';' ? DROP_FRAME_BIT : 0) |
           (2 * (frame % group) >= group ? phase_bit(tags, packing) : 0);
}

void timecode_unpack(uint32_t packed, timecode_packing packing, io_tags *tags)
{
    uint32_t digits = packed & DIGIT_BITS;
    for (int shift = 0; shift < 32; shift += 4)
        if ((digits >> shift & 0xf) > 9)
            return;
    unsigned frame = (digits >> 4 & 0xf) * 10 + (digits & 0xf), group = frames_a_count(tags);
    if (frame * group < rate_of(tags)) /* or else its writer counted single frames */
        frame = frame * group + (packed & phase_bit(tags, packing) ? group / 2 : 0);
    tags->packed_timecode = packed;
    g_snprintf(tags->timecode, sizeof tags->timecode, "%02x:%02x:%02x%c%02u", digits >> 24,
               digits >> 16 & 0xff, digits >> 8 & 0xff, packed & DROP_FRAME_BIT ? ';' : ':', frame);
}
