#include "io/image/formats/npy.h"

#include "io/base/file.h"

#include <math.h>
#include <string.h>

#define MAGIC "\x93NUMPY"
#define MAGIC_SIZE 6
#define WRITTEN_HEADER_BYTES 128 /* the format asks for a multiple of 64 */
#define MOST_HEADER_BYTES 65535
#define MOST_ARRAY_BYTES (64 << 20)

typedef struct npy_file {
    char kind; /* NumPy's letter: b, i, u, f or c */
    int item_size;
    bool is_big_endian, is_fortran_order;
    int axes;
    int shape[NPY_MAX_AXES];
    size_t count;
    const uint8_t *items;
} npy_file;

static bool recognises(const uint8_t *bytes, size_t size)
{
    return size >= MAGIC_SIZE && memcmp(bytes, MAGIC, MAGIC_SIZE) == 0;
}

char *npy_shape_text(const int *shape, int axes)
{
    GString *text = g_string_new("(");
    for (int axis = 0; axis < axes; axis++)
        g_string_append_printf(text, axis ? ", %d" : "%d", shape[axis]);
    g_string_append(text, axes == 1 ? ",)" : ")");
    return g_string_free(text, false);
}

/* As NumPy names it. For g_free(). */
static char *type_name(const npy_file *file)
{
    if (file->kind == 'b')
        return g_strdup("bool");
    const char *family = file->kind == 'f'   ? "float"
                         : file->kind == 'u' ? "uint"
                         : file->kind == 'i' ? "int"
                                             : "complex";
    return g_strdup_printf("%s%d", family, 8 * file->item_size);
}

static uint64_t read_unsigned(const uint8_t *bytes, int size, bool is_big_endian)
{
    uint64_t value = 0;
    for (int i = 0; i < size; i++)
        value = value << 8 | bytes[is_big_endian ? i : size - 1 - i];
    return value;
}

/* The header is a Python dict. Gives the first group of `pattern` in the value of `key`, or NULL.
 */
static char *header_value(const char *header, const char *key, const char *pattern)
{
    g_autofree char *whole = g_strdup_printf("['\"]%s['\"]\\s*:\\s*%s", key, pattern);
    g_autoptr(GRegex) regex = g_regex_new(whole, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, header, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static bool parse_shape(const char *text, npy_file *file, GError **error)
{
    /* Python 2 wrote an L after each number. */
    g_auto(GStrv) words = g_strsplit_set(text, ", \tL", -1);
    for (char **word = words; *word; word++) {
        guint64 length;
        if (!**word)
            continue;
        if (file->axes == NPY_MAX_AXES ||
            !g_ascii_string_to_unsigned(*word, 10, 0, G_MAXINT, &length, NULL))
            return io_fail(error, "the array's shape (%.80s) is too large", text);
        file->shape[file->axes++] = (int)length;
    }
    return true;
}

static bool parse_header(const char *header, npy_file *file, GError **error)
{
    g_autofree char *type = header_value(header, "descr", "['\"]([<>|=][biufc][1-9][0-9]?)['\"]");
    g_autofree char *order = header_value(header, "fortran_order", "(True|False)");
    g_autofree char *shape = header_value(header, "shape", "\\(([0-9L, \\t]*)\\)");
    if (!order || !shape)
        return io_fail(error, "the .npy header is damaged");
    if (!type)
        return io_fail(error, "expected an array of float32, but found objects, text or records");
    file->is_big_endian = type[0] == '>' || (type[0] == '=' && G_BYTE_ORDER == G_BIG_ENDIAN);
    file->kind = type[1];
    file->item_size = (int)g_ascii_strtoll(type + 2, NULL, 10);
    file->is_fortran_order = order[0] == 'T';
    return parse_shape(shape, file, error);
}

static bool check_length(npy_file *file, size_t size, GError **error)
{
    double needed = file->item_size;
    for (int axis = 0; axis < file->axes; axis++)
        needed *= file->shape[axis];
    if (needed > (double)size)
        return io_fail(error, "the file is cut short: its array needs %.0f bytes and has %zu",
                       needed, size);
    file->count = (size_t)needed / (size_t)file->item_size;
    return true;
}

static bool parse_file(const uint8_t *bytes, size_t size, npy_file *file, GError **error)
{
    *file = (npy_file){0};
    if (size >= 2 && memcmp(bytes, "PK", 2) == 0)
        return io_fail(error,
                       "expected one array from numpy.save, but found an archive (.npz or .pt)");
    if (!recognises(bytes, size))
        return io_fail(error, "expected a NumPy .npy file");
    size_t length_at = MAGIC_SIZE + 2;
    if (size < length_at + 4)
        return io_fail(error, "the file is cut short in its header");
    int version = bytes[MAGIC_SIZE], length_size = version == 1 ? 2 : 4;
    if (version < 1 || version > 3)
        return io_fail(error, "expected .npy version 1 to 3, but found %d", version);
    size_t start = length_at + (size_t)length_size;
    size_t length = read_unsigned(bytes + length_at, length_size, false);
    if (length > size - start || length > MOST_HEADER_BYTES)
        return io_fail(error, "the .npy header is damaged or cut short");
    g_autofree char *header = g_strndup((const char *)bytes + start, length);
    file->items = bytes + start + length;
    return parse_header(header, file, error) && check_length(file, size - start - length, error);
}

/* The bits of item `index`, counted with the last axis varying fastest. */
static uint64_t item_bits(const npy_file *file, size_t index)
{
    size_t stored = index;
    if (file->is_fortran_order) {
        stored = 0;
        for (int axis = file->axes - 1; axis >= 0; axis--) {
            size_t length = (size_t)file->shape[axis];
            stored = stored * length + index % length;
            index /= length;
        }
    }
    return read_unsigned(file->items + stored * (size_t)file->item_size, file->item_size,
                         file->is_big_endian);
}

static float from_half(unsigned bits)
{
    int exponent = (int)(bits >> 10 & 31);
    float fraction = (float)(bits & 1023);
    float size = exponent == 31  ? INFINITY
                 : exponent == 0 ? ldexpf(fraction, -24)
                                 : ldexpf(1024 + fraction, exponent - 25);
    return bits >> 15 ? -size : size;
}

static float float_item(const npy_file *file, size_t index)
{
    uint64_t bits = item_bits(file, index);
    if (file->item_size == 2)
        return from_half((unsigned)bits);
    if (file->item_size == 4)
        return (union {
                   uint32_t bits;
                   float value;
               }){(uint32_t)bits}
            .value;
    return (float)(union {
               uint64_t bits;
               double value;
           }){bits}
        .value;
}

static bool parse_floats(GBytes *bytes, npy_floats *array, GError **error)
{
    npy_file file;
    if (!parse_file(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &file, error))
        return false;
    if (file.kind != 'f' || file.item_size != 4) {
        g_autofree char *found = type_name(&file);
        return io_fail(error, "expected float32, but found %s; save it with .astype(numpy.float32)",
                       found);
    }
    array->axes = file.axes;
    memcpy(array->shape, file.shape, sizeof array->shape);
    array->values = g_new(float, file.count);
    for (size_t i = 0; i < file.count; i++)
        array->values[i] = float_item(&file, i);
    return true;
}

bool npy_read_floats(const char *path, npy_floats *array, GError **error)
{
    g_autoptr(GBytes) bytes = io_read_file(path, MOST_ARRAY_BYTES, error);
    return bytes && (parse_floats(bytes, array, error) || io_prefix_error(error, path));
}

static bool image_depth(const npy_file *file, fsy_depth *depth, GError **error)
{
    int size = file->item_size;
    if (file->kind == 'f' && (size == 2 || size == 4 || size == 8)) {
        *depth = FSY_F32;
    } else if ((file->kind == 'u' || file->kind == 'b') && size <= 2) {
        *depth = size == 1 ? FSY_U8 : FSY_U16;
    } else {
        g_autofree char *found = type_name(file);
        return io_fail(error, "expected floats, uint8, uint16 or bool, but found %s", found);
    }
    return true;
}

static bool allocate_image(const npy_file *file, fsy_image *image, GError **error)
{
    const int *shape = file->shape;
    int axes = file->axes;
    if (axes == 4 && shape[0] == 1) { /* a batch of one */
        shape++;
        axes--;
    }
    int channels = axes == 3 ? shape[2] : 1;
    if (axes < 2 || axes > 3 || channels > FSY_MAX_CHANNELS) {
        g_autofree char *found = npy_shape_text(file->shape, file->axes);
        return io_fail(error,
                       "expected the shape (height, width) or (height, width, channels), with up "
                       "to %d channels, but found %s%s",
                       FSY_MAX_CHANNELS, found, axes == 3 ? "; put the channels last" : "");
    }
    fsy_depth depth;
    return image_depth(file, &depth, error) &&
           io_check(fsy_image_alloc(image, shape[1], shape[0], channels, depth), error);
}

static bool decode(const io_source *source, fsy_image *image, G_GNUC_UNUSED io_tags *tags,
                   GError **error)
{
    npy_file file;
    if (!parse_file(source->bytes, source->size, &file, error) ||
        !allocate_image(&file, image, error))
        return false;
    for (size_t i = 0; i < file.count; i++) {
        if (image->depth == FSY_F32)
            ((float *)image->pixels)[i] = float_item(&file, i);
        else if (image->depth == FSY_U16)
            ((uint16_t *)image->pixels)[i] = (uint16_t)item_bits(&file, i);
        else
            ((uint8_t *)image->pixels)[i] =
                (uint8_t)(item_bits(&file, i) * (file.kind == 'b' ? 255 : 1));
    }
    return true;
}

static GBytes *encode(const fsy_image *image, G_GNUC_UNUSED const io_tags *tags, GError **error)
{
    (void)error;
    g_autofree char *header = g_strdup_printf(
        "{'descr': '%cf4', 'fortran_order': False, 'shape': (%d, %d, %d), }",
        G_BYTE_ORDER == G_BIG_ENDIAN ? '>' : '<', image->height, image->width, image->channels);
    GString *file = g_string_sized_new(WRITTEN_HEADER_BYTES + fsy_image_bytes(image));
    const char version_and_length[] = {1, 0, WRITTEN_HEADER_BYTES - MAGIC_SIZE - 4, 0};
    g_string_append(file, MAGIC);
    g_string_append_len(file, version_and_length, sizeof version_and_length);
    g_string_append_printf(file, "%-*s\n", WRITTEN_HEADER_BYTES - (int)file->len - 1, header);
    g_string_append_len(file, image->pixels, (gssize)fsy_image_bytes(image));
    return g_string_free_to_bytes(file);
}

const io_format io_npy = {
    .name = "NumPy",
    .extensions = {"npy"},
    .recognises = recognises,
    .decode = decode,
    .encode = encode,
    .channels = IO_ANY_CHANNELS,
    .depths = IO_SET(FSY_F32),
};
