#include "io/image/formats/dpx/fields.h"

#include <string.h>

enum { AT_SOURCE = 1432, AT_SERIAL_NUMBER = 1588, AT_KEY_CODE = 1664, AT_SLATE = 1764 };
enum { SERIAL_NUMBER_BYTES = 32 };

/* `count` numbers of `size` bytes, or letters. */
typedef struct run {
    size_t offset, count, size;
} run;

static const run origin[] = {
    {136, 24, 1},   /* when it was made */
    {1408, 6, 4},   /* offset, centre and size in the original */
    {1432, 188, 1}, /* the source's name and date, the scanner and its serial number */
    {1620, 4, 2},   /* valid border */
    {1636, 2, 4},   /* scanned size */
    {1664, 48, 1},  /* key code and film format */
    {1712, 5, 4},   /* position, length, held count, rate and shutter angle */
    {1732, 132, 1}, /* frame's name and slate */
    {1928, 3, 1},   /* interlace, field and video standard */
    {1932, 4, 4},   /* sampling rates and time offset */
    {1968, 1, 4},   /* integration time */
    {0},
};

static const run levels[] = {
    {784, 4, 4},  /* low and high codes, and what they stand for */
    {1948, 5, 4}, /* gamma, black, its gain, breakpoint and white */
    {0},
};

int dpx_byte_order(const uint8_t *header)
{
    return header[0] == 'S' ? G_BIG_ENDIAN : G_LITTLE_ENDIAN;
}

static void copy_runs(uint8_t *header, const uint8_t *saved, const run *runs)
{
    bool swaps = dpx_byte_order(header) != dpx_byte_order(saved);
    for (; runs->count > 0; runs++)
        for (size_t i = 0; i < runs->count * runs->size; i++)
            header[runs->offset + i] = saved[runs->offset + (swaps ? i ^ (runs->size - 1) : i)];
}

void dpx_copy_origin(uint8_t *header, const uint8_t *saved)
{
    copy_runs(header, saved, origin);
}

void dpx_copy_levels(uint8_t *header, const uint8_t *saved)
{
    copy_runs(header, saved, levels);
}

static bool is_filled(const uint8_t *text)
{
    return *text != 0 && *text != UINT8_MAX;
}

bool dpx_has_origin(GBytes *saved)
{
    const uint8_t *header = g_bytes_get_data(saved, NULL);
    return is_filled(header + AT_SOURCE) || is_filled(header + AT_KEY_CODE) ||
           is_filled(header + AT_SLATE);
}

bool dpx_keep_safe(GBytes **saved)
{
    size_t size;
    uint8_t *header = g_bytes_unref_to_data(*saved, &size), *serial = header + AT_SERIAL_NUMBER;
    bool had_more = size > DPX_HEADER_BYTES || is_filled(serial);
    memset(serial, 0, SERIAL_NUMBER_BYTES);
    *saved = g_bytes_new_take(header, DPX_HEADER_BYTES);
    return had_more;
}
