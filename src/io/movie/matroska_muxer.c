#include "io/movie/matroska_muxer.h"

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
    STEREO_MODE = 0x53B8,
    UNCOMPRESSED_FOURCC = 0x2EB524,
    COLOUR = 0x55B0,
    MAX_CLL = 0x55BC,
    MAX_FALL = 0x55BD,
    MASTERING_METADATA = 0x55D0, /* its ten numbers have the codes that follow */
    PROJECTION = 0x7670,
    PROJECTION_TYPE = 0x7671,
    PROJECTION_PRIVATE = 0x7672,
    PROJECTION_POSE_YAW = 0x7673, /* pitch and roll follow */
    CLUSTER = 0x1F43B675,
    TIMESTAMP = 0xE7,
    SIMPLE_BLOCK = 0xA3,
};

#define LONG_SIZE ((uint64_t)1 << 56) /* marks a size of eight bytes */
#define UNKNOWN_SIZE (LONG_SIZE - 1)
#define FRAME_MILLISECONDS 40 /* any will do: ffmpeg is told the rate */

/* Returns where the element's contents start. */
static guint open_element(GByteArray *bytes, uint32_t id, uint64_t size)
{
    put_big_endian(bytes, id, (int)(g_bit_storage(id) + 7) / 8);
    put_big_endian(bytes, LONG_SIZE | size, 8);
    return bytes->len;
}

/* Fills in the element's size, counting `more` bytes that the caller will write later. */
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

static void put_floats(GByteArray *bytes, uint32_t first_id, const double *numbers, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        put_number(bytes, first_id + i, bits);
    }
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
    put_floats(bytes, MASTERING_METADATA + 1, numbers, G_N_ELEMENTS(numbers));
    close_element(bytes, mastering, 0);
    close_element(bytes, colour, 0);
}

static void put_projection(GByteArray *bytes, const movie_view *view)
{
    guint projection = open_element(bytes, PROJECTION, 0);
    put_number(bytes, PROJECTION_TYPE, view->projection);
    guint private = open_element(bytes, PROJECTION_PRIVATE, 0);
    view_put_projection(bytes, view);
    close_element(bytes, private, 0);
    put_floats(bytes, PROJECTION_POSE_YAW, view->pose, G_N_ELEMENTS(view->pose));
    close_element(bytes, projection, 0);
}

/* ffmpeg's FourCC for the raw layout, or 0 where it has none. Reversed, a code stands for
 * big-endian samples, so storing it in the host's byte order also names the samples' order. */
static uint32_t fourcc(const plane_layout *layout, const fsy_image *shape)
{
    static const char packed[][2][5] = {
        {"Y800", "Y1\0\x10"}, {"Y2\0\x08", ""}, {"RGB\x18", "RGB\x30"}, {"RGBA", "RBA\x40"}};
    uint8_t chroma = layout->halves_y ? 11 : layout->halves_x ? 10 : 0;
    uint8_t code[] = {'Y', layout->has_alpha ? '4' : '3', chroma, (uint8_t)layout->bits};
    if (layout->matrix == MATRIX_RGB)
        memcpy(code, packed[shape->channels - 1][shape->depth != FSY_U8], sizeof code);
    else if (layout->bits == 8 && !layout->has_alpha)
        memcpy(code, layout->halves_y ? "I420" : layout->halves_x ? "Y42B" : "444P", sizeof code);
    return code[0] | code[1] << 8 | code[2] << 16 | (uint32_t)code[3] << 24;
}

static bool has_levels(const picture_plan *plan)
{
    const io_hdr_levels *levels = &plan->colour.hdr;
    return levels->display.white[1] > 0 || levels->display_max_nits > 0 || levels->max_cll_nits > 0;
}

static void put_header(GByteArray *bytes, const picture_plan *plan, const movie_view *view)
{
    const plane_layout *layout = &plan->layout;
    const fsy_image *shape = &plan->shape;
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
    if (has_levels(plan))
        put_levels(bytes, &plan->colour.hdr);
    if (view->stereo)
        put_number(bytes, STEREO_MODE, view->stereo);
    if (view->projection)
        put_projection(bytes, view);
    close_element(bytes, video, 0);
    close_element(bytes, track, 0);
    close_element(bytes, tracks, 0);
}

bool matroska_is_needed(const picture_plan *plan, const movie_view *view)
{
    return (has_levels(plan) || view->projection || view->stereo) &&
           fourcc(&plan->layout, &plan->shape);
}

GByteArray *matroska_frame_prefix(const picture_plan *plan, const movie_view *view, int frame)
{
    static const uint8_t key_frame_of_track_1[] = {0x81, 0, 0, 0x80};
    GByteArray *bytes = g_byte_array_new();
    if (frame == 0)
        put_header(bytes, plan, view);
    guint cluster = open_element(bytes, CLUSTER, 0);
    put_number(bytes, TIMESTAMP, (uint64_t)frame * FRAME_MILLISECONDS);
    guint block = open_element(bytes, SIMPLE_BLOCK, 0);
    g_byte_array_append(bytes, key_frame_of_track_1, sizeof key_frame_of_track_1);
    close_element(bytes, block, planes_bytes(&plan->layout, &plan->shape));
    close_element(bytes, cluster, planes_bytes(&plan->layout, &plan->shape));
    return bytes;
}
