/* EXR, TIFF, DPX, WebP, PSD and photos. tests/system compares them with other programs. */
#include "cli/support/cli.h"
#include "io/image/formats/exr/library.h"
#include "io/image/formats/flo.h"
#include "io/image/formats/packed_timecode.h"

#include <math.h>
#include <string.h>

#define FINGERPRINT G_GUINT64_CONSTANT(0x0123456789abcdef)
#define MOST_REWRITTEN_SAMPLES 10000
#ifndef ROUNDS
#define ROUNDS 200 /* of damage to each file */
#endif

static const io_format *const written[] = {&io_exr, &io_tiff, &io_dpx, &io_webp};

static bool decode(GBytes *file, fsy_image *image, io_tags *tags, GError **error)
{
    io_source source = {g_bytes_get_data(file, NULL), g_bytes_get_size(file)};
    return io_decode_tagged(&source, image, tags, error);
}

/* Asserts that every sample comes back, and gives the tags that do. */
static io_tags round_trip(const io_format *format, fsy_image image, const io_tags *tags)
{
    g_autoptr(GBytes) file =
        format->add_fingerprint(format->encode(&image, tags, NULL), FINGERPRINT);
    g_auto(fsy_image) read;
    io_tags found;
    assert_true(decode(file, &read, &found, NULL));
    assert_memory_equal(&read, &image, offsetof(fsy_image, pixels));
    assert_memory_equal(read.pixels, image.pixels, fsy_image_bytes(&image));
    return found;
}

static void every_sample_comes_back(G_GNUC_UNUSED void **state)
{
    int tried = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(written); i++) {
        for (int shape = 0; shape < 12; shape++) {
            fsy_image image = cli_noise(1 + shape * 5 % 14, 300 - 27 * shape, 1 + shape % 4,
                                        (fsy_depth)(shape / 4), (uint32_t)shape);
            if (!(written[i]->channels & IO_SET(image.channels)) ||
                !(written[i]->depths & IO_SET(image.depth)))
                continue;
            g_auto(io_tags) tags = round_trip(written[i], image, &(io_tags){0});
            assert_null(tags.notes);
            tried++;
        }
    }
    assert_int_equal(tried, 24);
    assert_null(io_format_loss(&io_webp, &(fsy_image){1, 1, 2, FSY_U8}));
}

static void dpx_keeps_its_depth_and_header(G_GNUC_UNUSED void **state)
{
    for (int bits = 10; bits <= 12; bits += 2) {
        fsy_image image = cli_image(bits == 10 ? 31 : 125, 11, 3, FSY_U16); /* every code */
        for (size_t i = 0; i < io_sample_count(&image); i++)
            ((uint16_t *)image.pixels)[i] =
                (uint16_t)lround(i % (1u << bits) * 65535.0 / ((1 << bits) - 1));
        g_auto(io_tags) tags = {.bits = bits,
                                .timecode = "23:59:58;29",
                                .rate = {30000, 1001},
                                .pixel_aspect = 4 / 3.0,
                                .colour.is_log = true,
                                .dpx_transfer = 3,
                                .dpx_colorimetry = 1};
        io_tags_add_text(&tags, "Copyright", "A studio");
        g_auto(io_tags) read = round_trip(&io_dpx, image, &tags);
        assert_int_equal(read.bits, bits);
        assert_string_equal(read.timecode, tags.timecode);
        assert_memory_equal(read.rate, tags.rate, sizeof tags.rate);
        assert_true(read.pixel_aspect == 4 / 3.0 && read.dpx_transfer == 3 &&
                    read.dpx_colorimetry == 1);
        assert_string_equal(io_tags_find_text(&read, "Copyright"), "A studio");
    }
}

static void fast_timecodes_count_pairs(G_GNUC_UNUSED void **state)
{
    io_tags odd = {.timecode = "01:00:00:49", .rate = {50, 1}};
    assert_int_equal(timecode_pack(&odd, TIMECODE_BY_RATE), 0x81000024);
    assert_int_equal(timecode_pack(&odd, TIMECODE_OF_525_LINES), 0x01008024);
    for (int rate = 24; rate <= 60; rate++) {
        for (int frame = 0; frame < rate; frame++) {
            io_tags given = {.rate = {rate, 1}}, read = given;
            g_snprintf(given.timecode, sizeof given.timecode, "23:59:58:%02d", frame);
            timecode_unpack(timecode_pack(&given, TIMECODE_BY_RATE), TIMECODE_BY_RATE, &read);
            assert_string_equal(read.timecode, given.timecode);
        }
    }
    io_tags single = {.rate = {50, 1}}; /* from a program that does not count pairs */
    timecode_unpack(0x010000b7, TIMECODE_BY_RATE, &single);
    assert_string_equal(single.timecode, "01:00:00:37");
    assert_int_equal(timecode_pack(&single, TIMECODE_BY_RATE), 0x010000b7);
}

static void timecodes_pack_as_smpte_says(G_GNUC_UNUSED void **state)
{
    assert_int_equal(timecode_pack(&(io_tags){.timecode = "12:34:56;07"}, TIMECODE_BY_RATE),
                     0x12345647);
    assert_int_equal(timecode_pack(&(io_tags){.timecode = "00:00:00:45"}, TIMECODE_BY_RATE),
                     NO_TIMECODE);
    assert_int_equal(timecode_pack(&(io_tags){0}, TIMECODE_BY_RATE), NO_TIMECODE);
    io_tags tags = {0};
    timecode_unpack(NO_TIMECODE, TIMECODE_BY_RATE, &tags);
    assert_string_equal(tags.timecode, "");
    timecode_unpack(0xc1828384, TIMECODE_BY_RATE, &tags); /* with flags that are not ours */
    assert_string_equal(tags.timecode, "01:02:03:04");
}

static void an_exr_data_window_grows_to_hold_new_pixels(G_GNUC_UNUSED void **state)
{
    fsy_image image = cli_image(9, 7, 2, FSY_F32);
    io_tags tags = {
        .display_window = {-4, -3, 9, 7}, .data_window = {-9, -1, 7, 2}, .is_half = true};
    fsy_image_set(&image, 2 * (5 * 9 + 6), -2.5f);
    g_auto(io_tags) read = round_trip(&io_exr, image, &tags);
    assert_memory_equal(&read.display_window, &tags.display_window, sizeof(io_window));
    assert_memory_equal(&read.data_window, &((io_window){-4, -1, 7, 4}), sizeof(io_window));
    assert_true(read.is_half && read.colour.is_linear && read.is_premultiplied);

    fsy_image_set(&image, 0, 70000);
    tags.display_window.width = 20;
    g_auto(io_tags) resized = round_trip(&io_exr, image, &tags);
    assert_memory_equal(&resized.data_window, &((io_window){0, 0, 9, 7}), sizeof(io_window));
    assert_false(resized.is_half);
}

static void tiff_says_which_kind_of_alpha(G_GNUC_UNUSED void **state)
{
    for (int kind = 0; kind < 2; kind++) {
        g_auto(io_tags) read = round_trip(&io_tiff, cli_noise(3, 2, 4, FSY_F32, 1),
                                          &(io_tags){.is_premultiplied = kind, .pixel_aspect = 2});
        assert_int_equal(read.is_premultiplied, kind);
        assert_true(read.pixel_aspect == 2);
    }
}

static void a_fingerprint_vouches_for_every_byte(G_GNUC_UNUSED void **state)
{
    fsy_image image = cli_noise(5, 3, 3, FSY_U8, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(written); i++) {
        const io_format *format = written[i];
        assert_false(format->has_fingerprint("absent", FINGERPRINT));
        size_t size;
        g_autofree uint8_t *bytes = g_bytes_unref_to_data(
            format->add_fingerprint(io_encode_image(format, &image, NULL), FINGERPRINT), &size);
        cli_write_file("a", bytes, (gssize)size);
        assert_true(format->has_fingerprint("a", FINGERPRINT));
        assert_false(format->has_fingerprint("a", FINGERPRINT + 1));
        for (size_t at = 0; at < size; at += 1 + size / 50) {
            cli_write_file("a", bytes, (gssize)at);
            assert_false(format->has_fingerprint("a", FINGERPRINT));
            bytes[at] ^= 4;
            cli_write_file("a", bytes, (gssize)size);
            assert_false(format->has_fingerprint("a", FINGERPRINT));
            bytes[at] ^= 4;
        }
    }
}

static void run_tool(const char *command)
{
    int status;
    assert_true(g_spawn_command_line_sync(command, NULL, NULL, &status, NULL));
    assert_int_equal(status, 0);
}

/* Small files of many kinds. */
static GPtrArray *make_samples(void)
{
    cli_write_image("in.png", cli_noise(9, 6, 4, FSY_U16, 1));
    run_tool("oiiotool in.png --attrib Make Acme --attrib:type=float ExposureTime 0.004 -o 0.tif "
             "--attrib:type=timecode smpte:TimeCode 01:02:03:04 -d half -o 1.exr --compression piz "
             "-o 2.exr "
             "--compression dwaa -o 3.exr --compression b44 -o 4.exr --tile 4 4 --compression rle "
             "-o 5.exr --scanline --compression zips --dup --siappend -o 6.exr");
    run_tool(
        "convert in.png -compress rle -write 7.psd -compress none -write 8.psd -depth 8 "
        "-write 9.webp -define webp:lossless=true -write 10.webp -compress lzw "
        "-interlace plane -write 11.tif -interlace none -alpha off -compress jpeg -write 12.tif "
        "-compress zip -define tiff:tile-geometry=16x16 -colors 4 -write 13.tif "
        "-monochrome -compress group4 +define tiff:tile-geometry 14.tif");
    run_tool("convert in.png -depth 8 -write 15.heic -write 16.avif -write 17.gif -write 18.bmp "
             "-alpha off -colors 9 -compress rle BMP3:19.bmp");
    GPtrArray *files = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    const char *extensions[] = {"tif", "exr", "psd", "webp", "heic", "avif", "gif", "bmp"};
    const size_t kinds = G_N_ELEMENTS(extensions), count = 20;
    for (size_t i = 0; i < count * kinds; i++) {
        g_autofree char *name = g_strdup_printf("%zu.%s", i / kinds, extensions[i % kinds]);
        if (cli_exists(name))
            g_ptr_array_add(files, io_read_file(name, IO_MOST_FILE_BYTES, NULL));
    }
    assert_int_equal(files->len, count);
    return files;
}

static bool is_accepted(const void *bytes, size_t size)
{
    g_autoptr(GBytes) exact = g_bytes_new(bytes, size);
    g_autoptr(GError) error = NULL;
    g_auto(fsy_image) image;
    g_auto(io_tags) tags;
    bool decoded = decode(exact, &image, &tags, &error);
    assert_int_equal(decoded, image.pixels != NULL);
    assert_int_equal(decoded, error == NULL);
    /* Damaged tags go on to a writer. */
    const io_format *format = io_exr.recognises(bytes, size) ? &io_exr : &io_tiff;
    if (decoded && io_sample_count(&image) < MOST_REWRITTEN_SAMPLES) {
        g_autoptr(GBytes) again = io_encode_tagged(format, &image, &tags, &error);
        assert_int_equal(again == NULL, error != NULL);
    }
    return decoded;
}

static void damage(GBytes *file, GRand *random, int rounds)
{
    size_t size;
    const uint8_t *whole = g_bytes_get_data(file, &size);
    for (int round = 0; round < rounds; round++) {
        g_autofree uint8_t *bytes = g_memdup2(whole, size);
        for (int i = 0; i <= round % 3; i++) {
            uint8_t *byte = bytes + g_rand_int_range(random, 0, (int)size);
            *byte = round % 4 ? *byte ^ (uint8_t)(1 << g_rand_int_range(random, 0, 8)) : UINT8_MAX;
        }
        is_accepted(bytes, size);
    }
}

static void cut_or_damaged_files_give_an_image_or_a_message(G_GNUC_UNUSED void **state)
{
    g_autoptr(GPtrArray) files = make_samples();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (guint i = 0; i < files->len; i++) {
        size_t size;
        const uint8_t *whole = g_bytes_get_data(files->pdata[i], &size);
        assert_true(is_accepted(whole, size));
        /* The last bytes may be padding, or a part of an EXR file that is not read. */
        for (size_t length = 1; length < size * 2 / 3; length += 7)
            assert_false(is_accepted(whole, length));
        damage(files->pdata[i], random, ROUNDS);
    }
}

static void damaged_dpx_files_give_an_image_or_a_message(G_GNUC_UNUSED void **state)
{
    fsy_image image = cli_noise(9, 6, 3, FSY_U16, 1);
    g_autoptr(GBytes) file = io_dpx.encode(&image, &(io_tags){.bits = 10}, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    size_t size;
    const uint8_t *whole = g_bytes_get_data(file, &size);
    for (size_t length = 1; length < size; length++)
        assert_false(is_accepted(whole, length));
    for (int round = 0; round < 2000; round++) {
        g_autofree uint8_t *bytes = g_memdup2(whole, size);
        bytes[g_rand_int_range(random, 768, 816)] ^= (uint8_t)(1 << round % 8); /* the layout */
        for (int i = 0; i < 200; i++)
            bytes[g_rand_int_range(random, 816, (int)size)] = (uint8_t)g_rand_int(random);
        is_accepted(bytes, size);
    }
}

/* Puts `with` after the first place where `mark` stands, plus `offset` bytes. */
static void assert_patched_is_refused(GBytes *file, const char *mark, size_t offset,
                                      const char with[4], const char *pattern)
{
    size_t size, at = 0;
    g_autofree uint8_t *bytes = g_bytes_unref_to_data(file, &size);
    while (memcmp(bytes + at, mark, strlen(mark)) != 0)
        at++;
    memcpy(bytes + at + strlen(mark) + offset, with, 4);
    g_autoptr(GError) error = NULL;
    fsy_image image;
    assert_false(io_decode_image(bytes, size, &image, &error));
    cli_assert_matches(error->message, pattern);
}

static void a_header_that_claims_a_huge_size_is_refused(G_GNUC_UNUSED void **state)
{
    fsy_image image = cli_noise(9, 6, 3, FSY_U8, 1);
    const size_t to_right_edge = sizeof "\0box2i" + 3 * sizeof(int32_t);
    assert_patched_is_refused(io_encode_image(&io_exr, &image, NULL), "displayWindow",
                              to_right_edge, "\0\0\0\1", "16777217x6; the limit");
    assert_patched_is_refused(io_encode_image(&io_exr, &image, NULL), "dataWindow", to_right_edge,
                              "\0\0\0\1", "exceeds the maximum");
    g_auto(io_tags) tags = {0};
    io_tags_add_text(&tags, "lens", "35mm");
    assert_patched_is_refused(io_encode_tagged(&io_exr, &image, &tags, NULL), "lens",
                              sizeof "\0string", "\0\0\0\x7f", "cut off");
    assert_patched_is_refused(io_encode_image(&io_dpx, &image, NULL), "XPDS", 768, "\0\0\0\x7f",
                              "2130706432x6; the limit");
    assert_patched_is_refused(io_encode_image(&io_webp, &image, NULL), "VP8L", 5,
                              "\xff\xff\xff\x0f", "16384x16384; the limit");
    static const char psd[48] = "8BPS\0\1\0\0\0\0\0\0\0\3\0\0\0\1\0\0\0\1\0\x08\0\3";
    assert_patched_is_refused(g_bytes_new(psd, sizeof psd), "8BPS", 10, "\xff\0\0\0",
                              "1x4278190080; the limit");
    static const char tiff[] = "II*\0\x08\0\0\0\4\0"
                               "\0\1\4\0\1\0\0\0\1\0\0\0\1\1\4\0\1\0\0\0\1\0\0\0"
                               "\x11\1\4\0\1\0\0\0\0\0\0\0\x17\1\4\0\1\0\0\0\1\0\0\0\0\0\0";
    assert_patched_is_refused(g_bytes_new(tiff, sizeof tiff), "II*", 15, "\0\0\0\x70",
                              "1879048192x1; the limit");
}

/* The channels' values count up from 1. */
static void assert_motion(const char *channels, const char *layer, int step, float x, float y)
{
    g_auto(GStrv) names = g_strsplit(channels, ",", -1);
    fsy_image image = {1, 1, (int)g_strv_length(names), FSY_F32, (float[]){1, 2, 3, 4, 5, 6, 7}};
    io_tags tags = {.data_window = {0, 0, 1, 1}, .display_window = {0, 0, 1, 1}};
    g_autoptr(GBytes) file = exr_write(&image, (const char *const *)names, &tags, NULL);
    cli_write_file("a.exr", g_bytes_get_data(file, NULL), (gssize)g_bytes_get_size(file));
    g_autofree char *path = g_strjoin(":", "a.exr", layer, NULL);
    g_auto(fsy_image) flow;
    assert_int_equal(io_read_motion(path, step, &flow, NULL), x != 0);
    assert_true(x == 0 || (fsy_image_get(&flow, 0) == x && fsy_image_get(&flow, 1) == y));
}

static void motion_follows_the_program_that_made_it(G_GNUC_UNUSED void **state)
{
    const char *blender =
        "Layer.Vector.X,Layer.Vector.Y,Layer.Vector.Z,Layer.Vector.W,Layer.Depth.Z";
    const char *nuke = "forward.u,forward.v,backward.u,backward.v,R,G,B";
    assert_motion(blender, NULL, -1, 1, -2);
    assert_motion(blender, "vector", 1, -3, 4);
    assert_motion(blender, "Vector.Z,Vector.W*-0.5", 1, 3, -2);
    assert_motion(nuke, NULL, 1, 1, -2);
    assert_motion(nuke, "backward*2", -1, 6, -8);
    assert_motion("R,G,B,A", NULL, -1, 1, 2);
    assert_motion("mv.x,mv.y,R", "mv", 1, 1, 2);
    const char *refused[][2] = {{nuke, "backward"},    {blender, "Depth"}, {blender, "Z,W"},
                                {"mv.x,mv.y,R", NULL}, {"R,G,B", "R,G,B"}, {"R,G", "R,G*"},
                                {"R,G", "R,,G"}};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        assert_motion(refused[i][0], refused[i][1], 1, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(every_sample_comes_back),
        cli_test(dpx_keeps_its_depth_and_header),
        cli_test(timecodes_pack_as_smpte_says),
        cli_test(fast_timecodes_count_pairs),
        cli_test(an_exr_data_window_grows_to_hold_new_pixels),
        cli_test(tiff_says_which_kind_of_alpha),
        cli_test(a_fingerprint_vouches_for_every_byte),
        cli_test(cut_or_damaged_files_give_an_image_or_a_message),
        cli_test(damaged_dpx_files_give_an_image_or_a_message),
        cli_test(a_header_that_claims_a_huge_size_is_refused),
        cli_test(motion_follows_the_program_that_made_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
