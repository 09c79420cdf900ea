/* DPX (SMPTE ST 268): its header, whose fields have fixed places. pixels.c has the samples. */
#include "io/image/exif.h"
#include "io/image/format.h"
#include "io/image/formats/dpx/fields.h"
#include "io/image/formats/dpx/pixels.h"
#include "io/image/formats/packed_timecode.h"
#include "io/image/trailer.h"

#include <math.h>
#include <string.h>

#define GENERIC_HEADER_BYTES 1664
#define UNDEFINED UINT32_MAX
#define MOST_RATE 1000

enum field_offset {
    AT_DATA_OFFSET = 4,
    AT_VERSION = 8,
    AT_FILE_SIZE = 16,
    AT_IS_NEW_IMAGE = 20,
    AT_GENERIC_SIZE = 24,
    AT_INDUSTRY_SIZE = 28,
    AT_USER_SIZE = 32,
    AT_CREATOR = 160,
    AT_ENCRYPTION_KEY = 660,
    AT_ORIENTATION = 768,
    AT_ELEMENT_COUNT = 770,
    AT_WIDTH = 772,
    AT_HEIGHT = 776,
    AT_LOW_CODE = 784,
    AT_HIGH_CODE = 792,
    AT_DESCRIPTOR = 800,
    AT_TRANSFER = 801,
    AT_COLORIMETRY = 802,
    AT_BITS = 803,
    AT_PACKING = 804,
    AT_ENCODING = 806,
    AT_ELEMENT_OFFSET = 808,
    AT_ROW_PADDING = 812,
    AT_INPUT_DEVICE = 1556,
    AT_PIXEL_ASPECT = 1628,
    AT_FILM_NUMBERS = 1712,
    AT_FILM_RATE = 1724,
    AT_FILM_TEXT = 1732,
    AT_TIMECODE = 1920,
    AT_USER_BITS = 1924,
    AT_VIDEO_RATE = 1940,
    AT_RESERVED = 1972,
};

enum descriptor { RED = 1, ALPHA = 4, LUMA = 6, RGB = 50, RGBA = 51, ABGR = 52 };
enum characteristic { USER_DEFINED = 0, PRINTING_DENSITY = 1, LOGARITHMIC = 3, BT709 = 6 };

static const io_text_field text_fields[] = {
    {"Title", 260, 200}, {"Copyright", 460, 200}, {"Description", 820, 32}, {0}};

static bool recognises(const uint8_t *bytes, size_t size)
{
    return size >= 4 && (memcmp(bytes, "SDPX", 4) == 0 || memcmp(bytes, "XPDS", 4) == 0);
}

static uint32_t get(const uint8_t *header, size_t offset, size_t size)
{
    return io_read_number(header + offset, size, dpx_byte_order(header));
}

static void set(uint8_t *header, size_t offset, uint32_t value)
{
    io_copy_samples(header + offset, &value, 1, sizeof value, dpx_byte_order(header));
}

static void set_short(uint8_t *header, size_t offset, uint16_t value)
{
    io_copy_samples(header + offset, &value, 1, sizeof value, dpx_byte_order(header));
}

static void read_rate(const uint8_t *header, size_t offset, io_tags *tags)
{
    float rate;
    io_copy_samples(&rate, header + offset, 1, sizeof rate, dpx_byte_order(header));
    if (!(rate >= 1 && rate <= MOST_RATE))
        return;
    bool is_ntsc = fabsf(rate * 1.001f - roundf(rate)) < 0.005f && rate != roundf(rate);
    uint32_t fraction[2] = {1000 * (uint32_t)roundf(rate), 1001};
    if (!is_ntsc)
        io_nearest_fraction(rate, fraction);
    tags->rate[0] = (int)fraction[0];
    tags->rate[1] = (int)fraction[1];
}

static bool is_log(const uint8_t *header)
{
    return header[AT_TRANSFER] == PRINTING_DENSITY || header[AT_TRANSFER] == LOGARITHMIC;
}

static bool is_narrow(const uint8_t *header)
{
    int shift = header[AT_BITS] - 8;
    return !is_log(header) && get(header, AT_LOW_CODE, 4) == (uint32_t)IO_NARROW_BLACK << shift &&
           get(header, AT_HIGH_CODE, 4) == (uint32_t)IO_NARROW_WHITE << shift;
}

/* Of the header and the user's data after it, which end where the pixels start. */
static size_t whole_header_size(const uint8_t *header)
{
    uint32_t user = get(header, AT_USER_SIZE, 4);
    return DPX_HEADER_BYTES +
           (user <= get(header, AT_DATA_OFFSET, 4) - DPX_HEADER_BYTES ? user : 0);
}

static void read_tags(const uint8_t *header, size_t size, io_tags *tags)
{
    for (size_t i = 0; text_fields[i].key; i++) {
        const uint8_t *field = header + text_fields[i].place;
        g_autofree char *text = g_strndup((const char *)field, text_fields[i].size);
        if (*field != 0 && *field != UINT8_MAX)
            io_tags_add_text(tags, text_fields[i].key, text);
    }
    uint32_t across = get(header, AT_PIXEL_ASPECT, 4), down = get(header, AT_PIXEL_ASPECT + 4, 4);
    if (across != down && MIN(across, down) > 0 && MAX(across, down) != UNDEFINED)
        tags->pixel_aspect = (double)across / down;
    /* "Linear" is not believed: ffmpeg and others write it on any picture. */
    tags->dpx_transfer = header[AT_TRANSFER];
    tags->dpx_colorimetry = header[AT_COLORIMETRY];
    tags->colour.transfer = header[AT_TRANSFER] == BT709 ? IO_TRANSFER_BT709 : 0;
    tags->colour.primaries = header[AT_COLORIMETRY] == BT709 ? IO_PRIMARIES_BT709 : 0;
    tags->colour.is_log = is_log(header);
    tags->colour.is_narrow = is_narrow(header);
    tags->colour.narrow_bits = header[AT_BITS];
    if (size < DPX_HEADER_BYTES || get(header, AT_DATA_OFFSET, 4) < DPX_HEADER_BYTES)
        return;
    read_rate(header, AT_VIDEO_RATE, tags);
    read_rate(header, AT_FILM_RATE, tags);
    timecode_unpack(get(header, AT_TIMECODE, 4), TIMECODE_BY_RATE, tags);
    tags->user_bits = get(header, AT_USER_BITS, 4);
    tags->dpx_header = g_bytes_new(header, whole_header_size(header));
}

/* 0 for what we do not read. */
static int channels_of(const uint8_t *header)
{
    int kind = header[AT_DESCRIPTOR];
    bool has_8_bits = header[AT_BITS] == 8;
    if (kind == LUMA || (has_8_bits && kind >= RED && kind <= ALPHA))
        return 1;
    return kind == RGB ? 3 : kind == RGBA || (has_8_bits && kind == ABGR) ? 4 : 0;
}

static bool starts_with(const uint8_t *field, const char *text)
{
    return memcmp(field, text, strlen(text)) == 0;
}

static dpx_layout layout_of(const uint8_t *header)
{
    return (dpx_layout){
        .bits = header[AT_BITS],
        .packing = MIN(get(header, AT_PACKING, 2), DPX_FILLED_B),
        .byte_order = dpx_byte_order(header),
        .is_reversed = header[AT_DESCRIPTOR] == ABGR,
        /* These film scanners depart from the standard. */
        .rows_run_on = starts_with(header + AT_INPUT_DEVICE, "Scanity") ||
                       starts_with(header + AT_CREATOR, "Lasergraphics Inc."),
    };
}

static bool check_layout(const uint8_t *header, int channels, GError **error)
{
    int bits = header[AT_BITS];
    uint32_t elements = get(header, AT_ELEMENT_COUNT, 2), padding = get(header, AT_ROW_PADDING, 4);
    const char *kind = !channels                                             ? "YCbCr or other data"
                       : bits != 8 && bits != 10 && bits != 12 && bits != 16 ? "another depth"
                       : bits == 10 && get(header, AT_PACKING, 2) == 0 ? "10 bits across words"
                       : get(header, AT_ENCODING, 2) != 0              ? "run-length codes"
                       : elements > 1 && elements <= 8                 ? "separate planes"
                       : padding >= 4 && padding != UNDEFINED          ? "padded rows"
                                                                       : NULL;
    return !kind ||
           io_fail(error, "a DPX file of %s; save it as grey, RGB or RGBA of 8 to 16 bits", kind);
}

static bool decode(const io_source *file, fsy_image *image, io_tags *tags, GError **error)
{
    static const int exif_orientations[] = {1, 2, 4, 3, 5, 6, 8, 7};
    const uint8_t *header = file->bytes;
    if (file->size < GENERIC_HEADER_BYTES)
        return io_fail(error, IO_CUT_OFF);
    int channels = channels_of(header), bits = header[AT_BITS];
    if (!check_layout(header, channels, error) ||
        !io_alloc_image(image, get(header, AT_WIDTH, 4), get(header, AT_HEIGHT, 4), channels,
                        bits == 8 ? FSY_U8 : FSY_U16, error))
        return false;
    /* The size tells whether rows are padded, so no byte may be missing or extra. */
    size_t start = get(header, AT_DATA_OFFSET, 4), end = trailer_start(file->bytes, file->size);
    uint32_t whole = get(header, AT_FILE_SIZE, 4);
    if (end < start || (whole != UNDEFINED && file->size < whole))
        return io_fail(error, IO_CUT_OFF);
    dpx_layout layout = layout_of(header);
    if (!dpx_unpack(&layout, file->bytes + start, end - start, image, error))
        return false;
    tags->bits = bits % 8 != 0 ? bits : 0;
    read_tags(header, file->size, tags);
    uint32_t orientation = get(header, AT_ORIENTATION, 2);
    return orientation >= G_N_ELEMENTS(exif_orientations) ||
           exif_orient(image, exif_orientations[orientation], error);
}

static uint8_t characteristic(int as_read, bool is_bt709)
{
    return (uint8_t)(as_read ? as_read : is_bt709 ? BT709 : USER_DEFINED);
}

static void write_colour(uint8_t *header, const io_tags *tags)
{
    const io_colour *colour = &tags->colour;
    header[AT_TRANSFER] = characteristic(tags->dpx_transfer, colour->transfer == IO_TRANSFER_BT709);
    header[AT_COLORIMETRY] =
        characteristic(tags->dpx_colorimetry, colour->primaries == IO_PRIMARIES_BT709);
    if (colour->is_log != is_log(header))
        header[AT_TRANSFER] = colour->is_log ? PRINTING_DENSITY : USER_DEFINED;
    int bits = header[AT_BITS];
    set(header, AT_LOW_CODE, colour->is_narrow ? IO_NARROW_BLACK << (bits - 8) : 0);
    set(header, AT_HIGH_CODE, colour->is_narrow ? IO_NARROW_WHITE << (bits - 8) : (1 << bits) - 1);
    const uint8_t *saved = tags->dpx_header ? g_bytes_get_data(tags->dpx_header, NULL) : NULL;
    if (saved && saved[AT_BITS] == bits && saved[AT_TRANSFER] == header[AT_TRANSFER] &&
        is_narrow(saved) == colour->is_narrow)
        dpx_copy_levels(header, saved);
}

/* Numbers that are not known have all bits set, and such text none. */
static void write_tags(uint8_t *header, const io_tags *tags)
{
    memset(header + GENERIC_HEADER_BYTES, 0, DPX_HEADER_BYTES - GENERIC_HEADER_BYTES);
    memset(header + AT_FILM_NUMBERS, UINT8_MAX, AT_FILM_TEXT - AT_FILM_NUMBERS);
    memset(header + AT_TIMECODE, UINT8_MAX, AT_RESERVED - AT_TIMECODE);
    for (size_t i = 0; text_fields[i].key; i++) {
        const char *text = io_tags_find_text(tags, text_fields[i].key);
        if (text)
            g_strlcpy((char *)header + text_fields[i].place, text, text_fields[i].size);
    }
    if (tags->dpx_header)
        dpx_copy_origin(header, g_bytes_get_data(tags->dpx_header, NULL));
    write_colour(header, tags);
    uint32_t aspect[2] = {1, 1};
    if (tags->pixel_aspect > 0)
        io_nearest_fraction(tags->pixel_aspect, aspect);
    set(header, AT_PIXEL_ASPECT, aspect[0]);
    set(header, AT_PIXEL_ASPECT + 4, aspect[1]);
    set(header, AT_TIMECODE, timecode_pack(tags, TIMECODE_BY_RATE));
    if (tags->dpx_header || tags->user_bits)
        set(header, AT_USER_BITS, tags->user_bits);
    if (tags->rate[1] > 0) {
        float rate = (float)tags->rate[0] / (float)tags->rate[1];
        io_copy_samples(header + AT_FILM_RATE, &rate, 1, sizeof rate, dpx_byte_order(header));
        io_copy_samples(header + AT_VIDEO_RATE, &rate, 1, sizeof rate, dpx_byte_order(header));
    }
}

/* Files of 8 bits are little-endian, and the others big-endian. */
static void write_layout(uint8_t *header, const fsy_image *image, int bits)
{
    memset(header, 0, GENERIC_HEADER_BYTES);
    memcpy(header, bits == 8 ? "XPDS" : "SDPX", sizeof(uint32_t));
    memcpy(header + AT_VERSION, "V1.0", sizeof "V1.0");
    set(header, AT_IS_NEW_IMAGE, 1);
    set(header, AT_GENERIC_SIZE, GENERIC_HEADER_BYTES);
    set(header, AT_INDUSTRY_SIZE, DPX_HEADER_BYTES - GENERIC_HEADER_BYTES);
    set(header, AT_ENCRYPTION_KEY, UNDEFINED);
    set_short(header, AT_ELEMENT_COUNT, 1);
    set(header, AT_WIDTH, (uint32_t)image->width);
    set(header, AT_HEIGHT, (uint32_t)image->height);
    header[AT_DESCRIPTOR] = image->channels == 1 ? LUMA : image->channels == 3 ? RGB : RGBA;
    header[AT_BITS] = (uint8_t)bits;
    set_short(header, AT_PACKING, bits % 8 != 0 ? DPX_FILLED_A : DPX_PACKED);
    /* Some programs must be told that rows of 8 bits end at a whole word. */
    if (bits == 8)
        set(header, AT_ROW_PADDING,
            (uint32_t)(dpx_packed_row_bytes(image, bits) - io_row_bytes(image)));
}

static GBytes *encode(const fsy_image *image, const io_tags *tags, GError **error)
{
    /* Programs agree on how 10 and 12 bits are packed only for RGB. */
    bool has_fewer = image->channels == 3 && (tags->bits == 10 || tags->bits == 12);
    int bits = image->depth == FSY_U8 ? 8 : has_fewer ? tags->bits : 16;
    size_t saved_size = tags->dpx_header ? g_bytes_get_size(tags->dpx_header) : DPX_HEADER_BYTES;
    size_t header_size = (saved_size + 3) / 4 * 4; /* the pixels start at a whole word */
    size_t body_size = (size_t)image->height * dpx_packed_row_bytes(image, bits);
    g_autofree uint8_t *header = g_malloc0(header_size);
    if (tags->dpx_header) /* for the user's data */
        memcpy(header, g_bytes_get_data(tags->dpx_header, NULL), saved_size);
    write_layout(header, image, bits);
    write_tags(header, tags);
    set(header, AT_DATA_OFFSET, (uint32_t)header_size);
    set(header, AT_ELEMENT_OFFSET, (uint32_t)header_size);
    set(header, AT_USER_SIZE, (uint32_t)(saved_size - DPX_HEADER_BYTES));
    set(header, AT_FILE_SIZE, (uint32_t)(header_size + body_size));
    uint8_t *body;
    GBytes *file = io_new_file(header, header_size, body_size, &body, error);
    if (file)
        dpx_pack(image, bits, body);
    return file;
}

static GBytes *add_fingerprint(GBytes *file, uint64_t fingerprint)
{
    size_t size;
    uint8_t *bytes = g_bytes_unref_to_data(file, &size);
    set(bytes, AT_FILE_SIZE, (uint32_t)(size + TRAILER_BYTES));
    return trailer_add(g_bytes_new_take(bytes, size), fingerprint);
}

const io_format io_dpx = {
    .name = "DPX",
    .extensions = {"dpx"},
    .recognises = recognises,
    .decode = decode,
    .encode = encode,
    .channels = IO_SET(1) | IO_SET(3) | IO_SET(4),
    .depths = IO_SET(FSY_U8) | IO_SET(FSY_U16),
    .tags = IO_TAG_TEXT | IO_TAG_PIXEL_ASPECT | IO_TAG_TIMECODE | IO_TAG_LOG | IO_TAG_DPX_HEADER,
    .text_fields = text_fields,
    .add_fingerprint = add_fingerprint,
    .has_fingerprint = trailer_matches,
};
