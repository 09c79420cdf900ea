#include "cli/support/cli.h"
#include "io/image/channels.h"
#include "io/image/formats/flo.h"

#include <math.h>
#include <png.h>
#include <string.h>

#define BYTES(text) (const uint8_t *)(text), sizeof(text) - 1

static void assert_same_image(fsy_image image, fsy_image expected)
{
    assert_int_equal(image.width, expected.width);
    assert_int_equal(image.height, expected.height);
    assert_int_equal(image.channels, expected.channels);
    assert_int_equal(image.depth, expected.depth);
    assert_memory_equal(image.pixels, expected.pixels, fsy_image_bytes(&expected));
}

static void assert_decodes(const uint8_t *bytes, size_t size, fsy_image expected)
{
    g_auto(fsy_image) image;
    assert_true(io_decode_image(bytes, size, &image, NULL));
    assert_same_image(image, expected);
}

static void assert_refused(const uint8_t *bytes, size_t size, const char *pattern)
{
    g_autoptr(GError) error = NULL;
    fsy_image image;
    assert_false(io_decode_image(bytes, size, &image, &error));
    assert_null(image.pixels);
    cli_assert_matches(error->message, pattern);
}

static void lossless_formats_give_back_every_sample(G_GNUC_UNUSED void **state)
{
    const char *const names[] = {"a.png", "a.PNG", "a.pnm", "a.pgm", "a.ppm", "a.pfm"};
    int tried = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const io_format *format = io_output_format(names[i], NULL);
        for (int shape = 0; shape < 12; shape++) {
            int channels = 1 + shape % 4;
            fsy_depth depth = (fsy_depth)(shape / 4);
            if (!(format->channels & IO_SET(channels)) || !(format->depths & IO_SET(depth)))
                continue;
            fsy_image image = cli_noise(13, 7, channels, depth, (uint32_t)shape);
            assert_null(io_format_loss(format, &image));
            cli_write_image(names[i], image);
            assert_same_image(cli_read_image(names[i]), image);
            tried++;
        }
    }
    assert_int_equal(tried, 26);
}

static void append_bytes(png_structp png, png_bytep bytes, size_t count)
{
    g_byte_array_append(png_get_io_ptr(png), bytes, (guint)count);
}

static GByteArray *encode_with_libpng(const fsy_image *image, int filters, int interlace)
{
    static const int types[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                                PNG_COLOR_TYPE_RGB_ALPHA};
    GByteArray *file = g_byte_array_new();
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, file, append_bytes, NULL);
    png_set_compression_buffer_size(png, 100);
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height,
                 image->depth == FSY_U16 ? 16 : 8, types[image->channels - 1], interlace, 0, 0);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, filters);
    png_write_info(png, info);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_swap(png);
    for (int row = 0, rows = png_set_interlace_handling(png) * image->height; row < rows; row++)
        png_write_row(png, io_row(image, row % image->height));
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return file;
}

static void every_png_filter_reads_as_libpng_wrote_it(G_GNUC_UNUSED void **state)
{
    const int filters[] = {PNG_FILTER_NONE, PNG_FILTER_SUB,   PNG_FILTER_UP,
                           PNG_FILTER_AVG,  PNG_FILTER_PAETH, PNG_ALL_FILTERS};
    for (int shape = 0; shape < 8 * (int)G_N_ELEMENTS(filters); shape++) {
        fsy_image image = cli_noise(1 + shape * 7 % 41, 29, 1 + shape % 4,
                                    (fsy_depth)(shape / 4 % 2), (uint32_t)shape);
        g_autoptr(GByteArray) plain = encode_with_libpng(&image, filters[shape / 8], 0);
        assert_decodes(plain->data, plain->len, image);
        g_autoptr(GByteArray) interlaced =
            encode_with_libpng(&image, filters[shape / 8], PNG_INTERLACE_ADAM7);
        assert_decodes(interlaced->data, interlaced->len, image);
    }
}

static void large_png_files_survive_whatever_their_content(G_GNUC_UNUSED void **state)
{
    const fsy_image images[] = {cli_noise(701, 333, 3, FSY_U8, 1), cli_image(701, 333, 4, FSY_U8),
                                cli_noise(3, 9001, 2, FSY_U16, 2),
                                cli_noise(16384, 3, 4, FSY_U16, 3)};
    for (size_t i = 0; i < G_N_ELEMENTS(images); i++) {
        cli_write_image("a.png", images[i]);
        assert_same_image(cli_read_image("a.png"), images[i]);
    }
}

static void jpeg_stays_close_and_is_known_by_content(G_GNUC_UNUSED void **state)
{
    fsy_image image = cli_noise(17, 9, 3, FSY_U8, 1);
    cli_write_image("a.jpg", image);
    assert_int_equal(rename("a.jpg", "a.png"), 0);
    assert_true(cli_distance(cli_read_image("a.png"), image) < 5);
}

static void netpbm_reads_as_people_write_it(G_GNUC_UNUSED void **state)
{
    const fsy_image grey = {3, 1, 1, FSY_U8, (uint8_t[]){0, 85, 255}};
    assert_decodes(BYTES("P2 3 1 3 0 1 3"), grey);
    assert_decodes(BYTES("P2\r\n# by hand\r\n3 1 # size\r\n255\r\n0\t085\r\n255\r\n"), grey);
    assert_decodes(BYTES("P5\n3 1\n15\n\x00\x05\x0f"), grey);
    assert_decodes(BYTES("P5\r\n3 1\r\n255\r\n\x00\x55\xff"), grey);
    assert_decodes(BYTES("P5 2 1 255\n\n "), (fsy_image){2, 1, 1, FSY_U8, (uint8_t[]){10, 32}});
    assert_decodes(BYTES("P5 2 1 1023\n\x03\xff\x01\x55"),
                   (fsy_image){2, 1, 1, FSY_U16, (uint16_t[]){65535, 21845}});
    assert_decodes(BYTES("P3 1 1 1 1 0 1"), (fsy_image){1, 1, 3, FSY_U8, (uint8_t[]){255, 0, 255}});
    const fsy_image bits = {3, 1, 1, FSY_U8, (uint8_t[]){0, 255, 0}};
    assert_decodes(BYTES("P1 3 1 101"), bits);
    assert_decodes(BYTES("P4 3 1\n\xa0"), bits);
    assert_refused(BYTES("P2 2 1 255 7 256"), "found '256' where a number from 0 to 255");
    assert_refused(BYTES("P2 2 1 1 10 1"), "found '10'");
    assert_refused(BYTES("P5 1 1 0 x"), "found '0'");
}

static void pfm_runs_bottom_up_in_either_byte_order(G_GNUC_UNUSED void **state)
{
    const fsy_image expected = {1, 2, 1, FSY_F32, (float[]){-2, 0.5f}};
    assert_decodes(BYTES("Pf\n1 2\n-1.0\n\0\0\0\x3f\0\0\0\xc0"), expected);
    assert_decodes(BYTES("Pf\n1 2\n1\n\x3f\0\0\0\xc0\0\0\0"), expected);
    assert_refused(BYTES("Pf\n1 1\n0\n\0\0\0\0"), "scale");
}

static void a_header_past_the_limit_is_refused(G_GNUC_UNUSED void **state)
{
    assert_refused(BYTES("P6 16385 1 255\n"), "16385x1; the limit is 16384");
    assert_refused(BYTES("PF 16000 16000 -1\n"), "16000x16000; the limit");
    assert_refused(BYTES("P5 99999999999 4294967297 255\n"), "99999999999x4294967297; the limit");
    assert_refused(BYTES("P5 0 4 255\n"), "no pixels");
    assert_refused(BYTES(""), "empty");
    assert_refused(BYTES("FLIF, which is none of ours"), "not an image.*PNG, JPEG");
}

static GPtrArray *sample_files(void)
{
    static const char bmp[] = "BM\x3e\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\4\0\0\0\1\0\0\0\1\0\x18\0"
                              "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0abcdefghijkl";
    static const char tga[] = "\0\0\2\0\0\0\0\0\0\0\0\0\2\0\2\0\x18\0abcdefghijkl";
    const io_format *const formats[] = {&io_png, &io_jpeg, &io_ppm, &io_pfm};
    fsy_image image = cli_noise(9, 5, 3, FSY_U8, 1);
    GPtrArray *files = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        g_ptr_array_add(files, io_encode_image(formats[i], &image, NULL));
    g_ptr_array_add(files, g_bytes_new_static(BYTES(bmp)));
    g_ptr_array_add(files, g_bytes_new_static(BYTES(tga)));
    return files;
}

static void a_file_cut_anywhere_is_refused(G_GNUC_UNUSED void **state)
{
    g_autoptr(GPtrArray) files = sample_files();
    for (guint i = 0; i < files->len; i++) {
        size_t size;
        const uint8_t *whole = g_bytes_get_data(files->pdata[i], &size);
        g_auto(fsy_image) image;
        assert_true(io_decode_image(whole, size, &image, NULL));
        for (size_t length = 1; length < size; length++) {
            g_autofree uint8_t *cut = g_memdup2(whole, length);
            assert_refused(cut, length, length > 54 ? "cut off" : ".");
        }
    }
}

static void damaged_files_give_an_image_or_a_message(G_GNUC_UNUSED void **state)
{
    g_autoptr(GPtrArray) files = sample_files();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (guint round = 0; round < 1800; round++) {
        size_t size;
        const uint8_t *whole = g_bytes_get_data(files->pdata[round % files->len], &size);
        g_autofree uint8_t *bytes = g_memdup2(whole, size);
        for (guint i = 0; i <= round % 5 / 3; i++)
            bytes[g_rand_int_range(random, 0, (int)MIN(size, round % 7 ? 64 : size))] ^=
                (uint8_t)(1 << g_rand_int_range(random, 0, 8));
        g_autoptr(GError) error = NULL;
        g_auto(fsy_image) image;
        bool decoded = io_decode_image(bytes, size, &image, &error);
        assert_int_equal(decoded, image.pixels != NULL);
        assert_int_equal(decoded, error == NULL);
    }
}

static void channels_come_from_the_pixels(G_GNUC_UNUSED void **state)
{
    assert_int_equal(io_used_channels(&(fsy_image){2, 1, 3, FSY_U8, "aaabbb"}), 1);
    assert_int_equal(io_used_channels(&(fsy_image){2, 1, 3, FSY_U8, "aaabbc"}), 3);
    assert_int_equal(io_used_channels(&(fsy_image){2, 1, 4, FSY_U8, "aaa\xffxxx\xfe"}), 2);
    assert_int_equal(io_used_channels(&(fsy_image){2, 1, 4, FSY_U8, "aaa\xffxyy\xff"}), 3);
    assert_int_equal(io_used_channels(&(fsy_image){1, 1, 2, FSY_U8, "a\xff"}), 1);
    assert_int_equal(io_used_channels(&(fsy_image){1, 1, 4, FSY_U16, (uint16_t[]){1, 1, 2, 65534}}),
                     4);
    assert_int_equal(io_used_channels(&(fsy_image){1, 1, 3, FSY_F32, (float[]){2, 2, 2}}), 1);
    assert_int_equal(io_used_channels(&(fsy_image){1, 1, 4, FSY_F32, (float[]){1, 1, 1, 1}}), 1);
}

static void assert_converts(fsy_image image, fsy_image expected)
{
    g_auto(fsy_image) converted = {0};
    assert_true(io_convert(&image, expected.channels, expected.depth, &converted, NULL));
    assert_same_image(converted, expected);
}

static void conversions_keep_grey_exact(G_GNUC_UNUSED void **state)
{
    assert_converts((fsy_image){1, 1, 1, FSY_U8, "a"}, (fsy_image){1, 1, 4, FSY_U8, "aaa\xff"});
    assert_converts((fsy_image){1, 1, 2, FSY_U8, "az"}, (fsy_image){1, 1, 4, FSY_U8, "aaaz"});
    assert_converts((fsy_image){1, 1, 4, FSY_U8, "aaaz"}, (fsy_image){1, 1, 2, FSY_U8, "az"});
    assert_converts((fsy_image){1, 1, 3, FSY_U8, "\0\xff\0"}, (fsy_image){1, 1, 1, FSY_U8, "\x96"});
    assert_converts((fsy_image){1, 1, 1, FSY_U8, "\x12"},
                    (fsy_image){1, 1, 1, FSY_U16, (uint16_t[]){0x1212}});
    assert_converts((fsy_image){1, 1, 3, FSY_F32, (float[]){1e-3f, 1e-3f, 1e-3f}},
                    (fsy_image){1, 1, 1, FSY_F32, (float[]){1e-3f}});
}

static void what_a_format_drops_is_named(G_GNUC_UNUSED void **state)
{
    assert_string_equal(io_format_loss(&io_jpeg, &(fsy_image){1, 1, 4, FSY_U16}),
                        "alpha and 16-bit depth");
    assert_string_equal(io_format_loss(&io_pgm, &(fsy_image){1, 1, 3, FSY_U8}), "colour");
    assert_string_equal(io_format_loss(&io_png, &(fsy_image){1, 1, 3, FSY_F32}), "float values");
    assert_null(io_format_loss(&io_pfm, &(fsy_image){1, 1, 1, FSY_U8}));
    g_autoptr(GError) error = NULL;
    fsy_image wide = cli_image(1, 1, 5, FSY_F32);
    assert_false(io_write_image("a.png", &wide, &error));
    assert_string_equal(error->message, "a.png: PNG cannot hold 5 channels; use .npy");
}

static void flo_has_the_middlebury_layout(G_GNUC_UNUSED void **state)
{
    static const char expected[] = "PIEH\1\0\0\0\1\0\0\0\0\0\0\x3f\0\0\0\xc0";
    const fsy_image flow = {1, 1, 2, FSY_F32, (float[]){0.5f, -2}};
    assert_true(io_write_image_as("a.flo", &io_flo, &flow, NULL));
    assert_memory_equal(cli_read_file("a.flo", NULL), expected, sizeof expected);
    g_auto(fsy_image) read, unknown, cut;
    assert_true(io_read_motion("a.flo", 1, &read, NULL));
    assert_same_image(read, flow);

    assert_true(io_write_image_as("b.flo", &io_flo,
                                  &(fsy_image){1, 1, 2, FSY_F32, (float[]){NAN, 0}}, NULL));
    assert_true(io_read_motion("b.flo", 1, &unknown, NULL));
    assert_true(fsy_image_get(&unknown, 0) > IO_FLO_UNKNOWN);

    g_autoptr(GError) error = NULL;
    cli_write_file("c.flo", expected, sizeof expected - 2);
    assert_false(io_read_motion("c.flo", 1, &cut, &error));
    assert_string_equal(error->message, "c.flo: the file is cut off");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(lossless_formats_give_back_every_sample),
        cli_test(every_png_filter_reads_as_libpng_wrote_it),
        cli_test(large_png_files_survive_whatever_their_content),
        cli_test(jpeg_stays_close_and_is_known_by_content),
        cli_test(netpbm_reads_as_people_write_it),
        cli_test(pfm_runs_bottom_up_in_either_byte_order),
        cli_test(a_header_past_the_limit_is_refused),
        cli_test(a_file_cut_anywhere_is_refused),
        cli_test(damaged_files_give_an_image_or_a_message),
        cli_test(channels_come_from_the_pixels),
        cli_test(conversions_keep_grey_exact),
        cli_test(what_a_format_drops_is_named),
        cli_test(flo_has_the_middlebury_layout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
