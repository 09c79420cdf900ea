#include "io/movie/wrapper.h"

#include <string.h>

/* Elements, by their names in RFC 9559. */
enum {
    EBML = 0x1A45DFA3,
    DOC_TYPE = 0x4282,
    SEGMENT = 0x18538067,
    TRACKS = 0x1654AE6B,
    TRACK_ENTRY = 0xAE,
    TRACK_NUMBER = 0xD7,
    TRACK_TYPE = 0x83,
    CODEC_ID = 0x86,
    DEFAULT_DURATION = 0x23E383,
    VIDEO = 0xE0,
    PIXEL_WIDTH = 0xB0,
    PIXEL_HEIGHT = 0xBA,
    UNCOMPRESSED_FOURCC = 0x2EB524,
    COLOUR = 0x55B0,
    MAX_CLL = 0x55BC,
    MAX_FALL = 0x55BD,
    MASTERING_METADATA = 0x55D0, /* its ten numbers have the codes that follow */
    CLUSTER = 0x1F43B675,
    TIMESTAMP = 0xE7,
    SIMPLE_BLOCK = 0xA3,
};

#define LONG_SIZE ((uint64_t)1 << 56) /* marks a size of eight bytes */
#define UNKNOWN_SIZE (LONG_SIZE - 1)
#define FRAME_MILLISECONDS 40 /* any will do: ffmpeg is told the rate */

static void put_big_endian(GByteArray *bytes, uint64_t number, int size)
{
    while (size-- > 0)
        g_byte_array_append(bytes, &(uint8_t){(uint8_t)(number >> 8 * size)}, 1);
}

/* Returns where the element's contents start. */
static guint open_element(GByteArray *bytes, uint32_t id, uint64_t size)
{
    put_big_endian(bytes, id, (int)(g_bit_storage(id) + 7) / 8);
    put_big_endian(bytes, LONG_SIZE | size, 8);
    return bytes->len;
}

/* `more` bytes of it are still to come. */
static void close_element(GByteArray *bytes, guint start, size_t more)
{
    uint64_t size = GUINT64_TO_BE(LONG_SIZE | (bytes->len - start + more));
    memcpy(bytes->data + start - sizeof size, &size, sizeof size);
}

static void put_bytes(GByteArray *bytes, uint32_t id, const void *contents, size_t size)
{
    open_element(bytes, id, size);
    g_byte_array_append(bytes, contents, (guint)size);
}

static void put_number(GByteArray *bytes, uint32_t id, uint64_t number)
{
    open_element(bytes, id, sizeof number);
    put_big_endian(bytes, number, sizeof number);
}

static void put_levels(GByteArray *bytes, const io_hdr_levels *levels)
{
    const io_chromaticities *at = &levels->display;
    double numbers[] = {at->red[0],
                        at->red[1],
                        at->green[0],
                        at->green[1],
                        at->blue[0],
                        at->blue[1],
                        at->white[0],
                        at->white[1],
                        levels->display_max_nits,
                        levels->display_min_nits};
    guint colour = open_element(bytes, COLOUR, 0);
    put_number(bytes, MAX_CLL, (uint64_t)levels->max_cll_nits);
    put_number(bytes, MAX_FALL, (uint64_t)levels->max_fall_nits);
    guint mastering = open_element(bytes, MASTERING_METADATA, 0);
    for (uint32_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        uint64_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        put_number(bytes, MASTERING_METADATA + 1 + i, bits);
    }
    close_element(bytes, mastering, 0);
    close_element(bytes, colour, 0);
}

/* ffmpeg's own codes for deep layouts. Those for big-endian samples are the same backwards. */
static uint32_t fourcc(const plane_layout *layout, const fsy_image *shape)
{
    uint8_t chroma = layout->halves_y ? 11 : layout->halves_x ? 10 : 0;
    uint8_t planar[] = {'Y', layout->has_alpha ? '4' : '3', chroma, (uint8_t)layout->bits};
    const uint8_t *code = layout->matrix != MATRIX_RGB ? planar
                          : shape->channels == 3       ? (const uint8_t *)"RGB\x30"
                                                       : (const uint8_t *)"RBA\x40";
    return code[0] | code[1] << 8 | code[2] << 16 | (uint32_t)code[3] << 24;
}

static void put_header(GByteArray *bytes, const io_hdr_levels *levels, const plane_layout *layout,
                       const fsy_image *shape)
{
    guint head = open_element(bytes, EBML, 0);
    put_bytes(bytes, DOC_TYPE, "matroska", strlen("matroska"));
    close_element(bytes, head, 0);
    open_element(bytes, SEGMENT, UNKNOWN_SIZE);
    guint tracks = open_element(bytes, TRACKS, 0), track = open_element(bytes, TRACK_ENTRY, 0);
    put_number(bytes, TRACK_NUMBER, 1);
    put_number(bytes, TRACK_TYPE, 1);
    put_number(bytes, DEFAULT_DURATION, (uint64_t)FRAME_MILLISECONDS * 1000000);
    put_bytes(bytes, CODEC_ID, "V_UNCOMPRESSED", strlen("V_UNCOMPRESSED"));
    guint video = open_element(bytes, VIDEO, 0);
    put_number(bytes, PIXEL_WIDTH, (uint64_t)shape->width);
    put_number(bytes, PIXEL_HEIGHT, (uint64_t)shape->height);
    put_bytes(bytes, UNCOMPRESSED_FOURCC, &(uint32_t){fourcc(layout, shape)}, sizeof(uint32_t));
    put_levels(bytes, levels);
    close_element(bytes, video, 0);
    close_element(bytes, track, 0);
    close_element(bytes, tracks, 0);
}

bool wrapper_is_needed(const io_hdr_levels *levels, const plane_layout *layout,
                       const fsy_image *shape)
{
    bool is_deep = layout->matrix == MATRIX_RGB ? shape->depth != FSY_U8 && shape->channels >= 3
                                                : layout->bits > 8;
    return is_deep && (levels->display.white[1] > 0 || levels->display_max_nits > 0 ||
                       levels->max_cll_nits > 0);
}

GByteArray *wrapper_prefix(const io_hdr_levels *levels, const plane_layout *layout,
                           const fsy_image *shape, int frame)
{
    static const uint8_t key_frame_of_track_1[] = {0x81, 0, 0, 0x80};
    GByteArray *bytes = g_byte_array_new();
    if (frame == 0)
        put_header(bytes, levels, layout, shape);
    guint cluster = open_element(bytes, CLUSTER, 0);
    put_number(bytes, TIMESTAMP, (uint64_t)frame * FRAME_MILLISECONDS);
    guint block = open_element(bytes, SIMPLE_BLOCK, 0);
    g_byte_array_append(bytes, key_frame_of_track_1, sizeof key_frame_of_track_1);
    close_element(bytes, block, planes_bytes(layout, shape));
    close_element(bytes, cluster, planes_bytes(layout, shape));
    return bytes;
}
