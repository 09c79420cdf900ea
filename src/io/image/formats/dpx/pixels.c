#include "io/image/formats/dpx/pixels.h"

#include "io/base/system.h"
#include "io/image/format.h"

#include <string.h>

/* ffmpeg has 10 and 12 bits only in planes, in this order of R, G, B and A. */
static const size_t plane_of_channel[] = {2, 0, 1, 3};

static bool is_in_planes(int bits)
{
    return bits % 8 != 0;
}

/* Between these and the codec's own layouts ffmpeg only moves samples, and changes none. */
static char *layout_name(int channels, int bits, int byte_order)
{
    static const char *const narrow[] = {[1] = "gray", [3] = "rgb24", "rgba"};
    static const char *const wide[] = {[1] = "gray16", [3] = "rgb48", "rgba64"};
    const char *order = byte_order == G_BIG_ENDIAN ? "be" : "le";
    if (is_in_planes(bits))
        return g_strdup_printf("%s%d%s",
                               channels == 1   ? "gray"
                               : channels == 3 ? "gbrp"
                                               : "gbrap",
                               bits, order);
    return bits == 8 ? g_strdup(narrow[channels]) : g_strconcat(wide[channels], order, NULL);
}

static uint16_t rescale(uint32_t sample, uint32_t from_most, uint32_t to_most)
{
    return (uint16_t)((MIN(sample, from_most) * to_most + from_most / 2) / from_most);
}

/* Between an image of 16 bits and planes of 10 or 12. */
static void exchange(const fsy_image *image, uint16_t *planes, int bits, bool to_planes)
{
    size_t channels = (size_t)image->channels, count = io_sample_count(image) / channels;
    uint32_t most = bits == 10 ? 1023 : 4095;
    g_autofree uint16_t *stretched = g_new(uint16_t, most + 1);
    for (uint32_t sample = 0; sample <= most; sample++)
        stretched[sample] = rescale(sample, most, UINT16_MAX);
    for (size_t c = 0; c < channels; c++) {
        uint16_t *plane = planes + (channels == 1 ? 0 : plane_of_channel[c]) * count;
        uint16_t *samples = (uint16_t *)image->pixels + c;
        for (size_t i = 0; to_planes && i < count; i++)
            plane[i] = rescale(samples[i * channels], UINT16_MAX, most);
        for (size_t i = 0; !to_planes && i < count; i++)
            samples[i * channels] = stretched[plane[i] & most];
    }
}

/* `from` and `to` are split at spaces. */
static GBytes *run(const char *from, const void *bytes, size_t size, const char *to, GError **error)
{
    g_autofree char *line = g_strdup_printf("ffmpeg -nostdin -loglevel error -xerror "
                                            "-nofind_stream_info -threads 1 %s -i pipe:0 -map 0 "
                                            "-threads 1 %s pipe:1",
                                            from, to);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    const char *program = g_getenv("FRAGSYNTH_FFMPEG");
    g_autofree char *usual = words[0];
    words[0] = system_find_program(program && *program ? program : usual);
    g_autoptr(GError) cause = NULL;
    g_autoptr(GSubprocess) process =
        g_subprocess_newv((const char *const *)words,
                          G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                              G_SUBPROCESS_FLAGS_STDERR_PIPE,
                          &cause);
    if (!process) {
        (void)io_fail(error,
                      "DPX files need the ffmpeg program: install it, or name it in "
                      "FRAGSYNTH_FFMPEG. %s",
                      cause->message);
        return NULL;
    }
    g_autoptr(GBytes) input = g_bytes_new_static(bytes, size);
    g_autoptr(GBytes) output = NULL;
    g_autoptr(GBytes) said = NULL;
    if (g_subprocess_communicate(process, input, NULL, &output, &said, &cause) &&
        g_subprocess_wait_check(process, NULL, &cause))
        return g_steal_pointer(&output);
    g_subprocess_force_exit(process);
    bool ended_at_once = g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE);
    size_t length = 0;
    const char *text = said ? g_bytes_get_data(said, &length) : NULL;
    g_autofree char *complaint = length > 0 ? g_strndup(text, length) : g_strdup(cause->message);
    complaint[strcspn(complaint, "\r\n")] = '\0';
    (void)io_fail(error, "ffmpeg failed: %s%s", complaint, ended_at_once ? IO_MEMORY_ADVICE : "");
    return NULL;
}

bool dpx_read_pixels(const void *file, size_t size, int bits, fsy_image *image, GError **error)
{
    g_autofree char *layout = layout_name(image->channels, bits, G_BYTE_ORDER);
    g_autofree char *from =
        g_strdup_printf("-fflags +noparse+nofillin -f image2pipe -frame_size %zu -c:v dpx", size);
    g_autofree char *to = g_strdup_printf("-f rawvideo -pix_fmt %s", layout);
    g_autoptr(GBytes) raw = run(from, file, size, to, error);
    if (!raw)
        return false;
    if (g_bytes_get_size(raw) != fsy_image_bytes(image))
        return io_fail(error, "ffmpeg could not decode it");
    if (is_in_planes(bits))
        exchange(image, (uint16_t *)g_bytes_get_data(raw, NULL), bits, false);
    else
        memcpy(image->pixels, g_bytes_get_data(raw, NULL), fsy_image_bytes(image));
    return true;
}

GBytes *dpx_write_pixels(const fsy_image *image, int bits, GError **error)
{
    size_t size = fsy_image_bytes(image);
    g_autofree uint16_t *planes = is_in_planes(bits) ? g_try_malloc(size) : NULL;
    if (is_in_planes(bits) && !planes) {
        (void)io_fail(error, "out of memory");
        return NULL;
    }
    if (planes)
        exchange(image, planes, bits, true);
    g_autofree char *ours = layout_name(image->channels, bits, G_BYTE_ORDER);
    g_autofree char *stored = layout_name(image->channels, bits, G_BIG_ENDIAN);
    g_autofree char *from = g_strdup_printf("-f rawvideo -pixel_format %s -video_size %dx%d", ours,
                                            image->width, image->height);
    g_autofree char *to =
        g_strdup_printf("-f image2pipe -flags +bitexact -c:v dpx -pix_fmt %s", stored);
    return run(from, planes ? planes : image->pixels, size, to, error);
}
