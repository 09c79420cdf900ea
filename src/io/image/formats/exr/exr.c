/* OpenEXR. The picture is the display window, and is zero where the data window leaves it. */
#include "io/image/formats/exr/exr.h"

#include "io/image/formats/exr/layers.h"
#include "io/image/trailer.h"

#include <math.h>
#include <string.h>

#define LARGEST_HALF 65504.0f

static bool recognises(const uint8_t *bytes, size_t size)
{
    return size >= 4 && memcmp(bytes, "\x76\x2f\x31\x01", 4) == 0;
}

/* Its width or height is 0 or less if they do not meet. */
static io_window overlap(io_window a, io_window b)
{
    int x = MAX(a.x, b.x), y = MAX(a.y, b.y);
    return (io_window){x, y, MAX(MIN(a.x + a.width, b.x + b.width), x) - x,
                       MAX(MIN(a.y + a.height, b.y + b.height), y) - y};
}

/* Text that describes the file's parts or layers would be false of a result. */
static void drop_structure(io_tags *tags)
{
    static const char *const keys[] = {"name", "type", "view", "BlenderMultiChannel", NULL};
    for (guint i = tags->text ? tags->text->len : 0; i-- > 0;) {
        const char *key = ((const io_text *)tags->text->pdata[i])->key;
        if (g_strv_contains(keys, key) || g_str_has_prefix(key, "cryptomatte/"))
            g_ptr_array_remove_index(tags->text, i);
    }
}

static bool read_choice(exr_file *file, const exr_choice *choice, fsy_image *image, io_tags *tags,
                        GError **error)
{
    const exr_channel *channels = exr_channels(file);
    if (!exr_read_tags(file, channels[choice->picks[0].channel].part, tags, error))
        return false;
    drop_structure(tags);
    tags->colour.is_linear = choice->is_colour;
    tags->is_premultiplied = choice->has_alpha;
    tags->is_half = true;
    for (const exr_pick *pick = choice->picks; pick < choice->picks + choice->count; pick++)
        tags->is_half &= pick->channel == EXR_ZEROS || channels[pick->channel].is_half;
    io_window shown = tags->display_window;
    return io_alloc_image(image, shown.width, shown.height, choice->count, FSY_F32, error) &&
           exr_read(file, choice->picks, shown, image, error);
}

static bool decode(const io_source *source, fsy_image *image, io_tags *tags, GError **error)
{
    g_autoptr(exr_file) file = exr_open(source->bytes, source->size, error);
    exr_choice choice;
    if (!file || !exr_choose_picture(exr_channels(file), source->layer, &choice, error) ||
        !read_choice(file, &choice, image, tags, error))
        return false;
    if (source->layer) /* which is all that was asked for */
        return true;
    g_autofree char *others = exr_list_layers(exr_channels(file), &choice);
    if (*others)
        io_tags_add_note(tags, "only its main picture is worked on, not %s", others);
    io_window kept = overlap(tags->data_window, tags->display_window);
    bool has_overscan = memcmp(&kept, &tags->data_window, sizeof kept) != 0;
    if (has_overscan)
        io_tags_add_note(tags, "its pixels outside the display window are not worked on");
    if (*others || has_overscan)
        tags->original = g_bytes_new(source->bytes, source->size);
    return true;
}

bool exr_decode_motion(const io_source *source, int step, fsy_image *flow, GError **error)
{
    g_autoptr(exr_file) file = exr_open(source->bytes, source->size, error);
    g_auto(io_tags) tags = {0};
    exr_choice choice;
    return file && exr_choose_motion(exr_channels(file), source->layer, step, &choice, error) &&
           read_choice(file, &choice, flow, &tags, error);
}

/* The window that was read, grown to hold every pixel that is not zero. */
static io_window data_window(const fsy_image *image, io_window read, io_window shown)
{
    io_window kept = overlap(read, shown);
    int left = image->width, top = image->height, right = 0, bottom = 0;
    if (kept.width > 0 && kept.height > 0) {
        left = kept.x - shown.x, right = left + kept.width;
        top = kept.y - shown.y, bottom = top + kept.height;
    }
    bool is_whole = kept.width == shown.width && kept.height == shown.height;
    for (int y = 0; !is_whole && y < image->height; y++) {
        const float *row = (const float *)(void *)io_row(image, y);
        for (int i = 0; i < image->width * image->channels; i++) {
            if (row[i] == 0)
                continue;
            left = MIN(left, i / image->channels), right = MAX(right, i / image->channels + 1);
            top = MIN(top, y), bottom = MAX(bottom, y + 1);
        }
    }
    return left < right ? (io_window){shown.x + left, shown.y + top, right - left, bottom - top}
                        : shown;
}

static bool fits_half(const fsy_image *image)
{
    const float *samples = image->pixels;
    for (size_t i = 0, count = io_sample_count(image); i < count; i++)
        if (fabsf(samples[i]) > LARGEST_HALF)
            return false;
    return true;
}

static GBytes *write_named(const fsy_image *image, const char *const *names, const io_tags *tags,
                           GError **error)
{
    io_tags fitted = *tags;
    io_window shown = tags->display_window;
    if (shown.width == image->width && shown.height == image->height)
        fitted.data_window = data_window(image, tags->data_window, shown);
    else
        fitted.data_window = fitted.display_window = (io_window){0, 0, image->width, image->height};
    fitted.is_half = tags->is_half && fits_half(image);
    if (!tags->original)
        return exr_write(image, names, &fitted, error);
    g_autoptr(exr_file) file =
        exr_open(g_bytes_get_data(tags->original, NULL), g_bytes_get_size(tags->original), error);
    exr_choice choice;
    if (!file || !exr_choose_picture(exr_channels(file), NULL, &choice, error))
        return NULL;
    return exr_rewrite(image, names, &fitted, &(exr_original){file, choice.picks, choice.count},
                       error);
}

static GBytes *encode(const fsy_image *image, const io_tags *tags, GError **error)
{
    static const char *const grey[] = {"Y", "A"}, *const colour[] = {"R", "G", "B", "A"};
    return write_named(image, image->channels < 3 ? grey : colour, tags, error);
}

static GBytes *encode_motion(const fsy_image *flow, G_GNUC_UNUSED const io_tags *tags,
                             GError **error)
{
    return write_named(flow, (const char *[]){"R", "G"}, &(io_tags){0}, error);
}

const io_format io_exr = {
    .name = "EXR",
    .extensions = {"exr"},
    .recognises = recognises,
    .decode = decode,
    .encode = encode,
    .channels = IO_SET(1) | IO_SET(2) | IO_SET(3) | IO_SET(4),
    .depths = IO_SET(FSY_F32),
    .tags = IO_TAG_CHROMATICITIES | IO_TAG_TEXT | IO_TAG_RESOLUTION | IO_TAG_PIXEL_ASPECT |
            IO_TAG_TIMECODE | IO_TAG_WINDOWS | IO_TAG_ATTRIBUTES | IO_TAG_LAYERS,
    .has_layers = true,
    .holds_light = true,
    .add_fingerprint = trailer_add,
    .has_fingerprint = trailer_matches,
};

const io_format io_exr_motion = {
    .name = "EXR",
    .extensions = {"exr"},
    .encode = encode_motion,
    .channels = IO_SET(2),
    .depths = IO_SET(FSY_F32),
};
