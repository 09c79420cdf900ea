#include "io/image/colour.h"
#include "io/image/icc.h"
#include "io/image/image.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static const fsy_image rgb = {3, 2, 3, FSY_U8}, grey = {3, 2, 1, FSY_U8};
static const io_colour untagged, hd = {.primaries = 1, .transfer = 1};
static const io_colour p3 = {.primaries = IO_PRIMARIES_P3_D65, .transfer = IO_TRANSFER_SRGB};
static const io_colour pq = {.primaries = IO_PRIMARIES_BT2020, .transfer = IO_TRANSFER_PQ};

/* With the colour as a profile alone. */
static io_tags as_profile(io_colour colour)
{
    assert_true(io_colour_fit(&colour, IO_TAG_ICC, &rgb));
    return (io_tags){.colour.icc = colour.icc};
}

static void ordinary_colours_agree_and_others_do_not(G_GNUC_UNUSED void **state)
{
    g_auto(io_tags) srgb = as_profile((io_colour){.is_srgb = true}), wide = as_profile(p3);
    const io_colour ordinary[] = {
        untagged,           hd, srgb.colour, {.gamma = 1 / 2.2}, {.primaries = 6, .transfer = 6},
        {.is_linear = true}};
    for (size_t i = 0; i < G_N_ELEMENTS(ordinary); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(ordinary); j++)
            assert_true(io_colours_agree(&ordinary[i], &ordinary[j]));
        assert_false(io_colours_agree(&ordinary[i], &wide.colour));
        assert_false(io_colours_agree(&pq, &ordinary[i]));
    }
    assert_true(io_colours_agree(&wide.colour, &p3));
    assert_false(io_colours_agree(&untagged, &(io_colour){.gamma = 1 / 1.8}));
    assert_false(io_colours_agree(&untagged, &(io_colour){.gamma = 1}));
    assert_false(io_colours_agree(&pq, &(io_colour){.primaries = 9, .transfer = IO_TRANSFER_HLG}));
}

static void codes_come_back_from_a_profile(G_GNUC_UNUSED void **state)
{
    const int primaries[] = {1, 5, 6, 9, 11, 12}, transfers[] = {1, 4, 8, 13};
    for (size_t i = 0; i < G_N_ELEMENTS(primaries) * G_N_ELEMENTS(transfers); i++) {
        io_colour given = {.primaries = primaries[i / G_N_ELEMENTS(transfers)],
                           .transfer = transfers[i % G_N_ELEMENTS(transfers)]};
        g_auto(io_tags) tags = as_profile(given), again = as_profile(given);
        assert_true(g_bytes_equal(tags.colour.icc, again.colour.icc));
        assert_true(io_colour_fit(&tags.colour, IO_TAG_CICP, &rgb));
        assert_int_equal(tags.colour.primaries, given.primaries);
        assert_int_equal(tags.colour.transfer, given.transfer);
    }
    io_colour hdr = pq;
    assert_false(io_colour_fit(&hdr, IO_TAG_ICC, &rgb));
}

static void a_profile_keeps_its_curve_for_other_channels(G_GNUC_UNUSED void **state)
{
    g_auto(io_tags) tags = as_profile((io_colour){.gamma = 1 / 1.8});
    for (int channels = 1; channels <= 3; channels += 2) {
        assert_true(io_colour_fit(&tags.colour, IO_TAG_ICC, channels == 1 ? &grey : &rgb));
        assert_int_equal(icc_channels(tags.colour.icc), channels);
        icc_response response;
        assert_true(icc_measure(tags.colour.icc, &response));
        assert_float_equal(response.curve[ICC_CURVE_POINTS / 2], 0.2872, 0.001); /* 0.5 ^ 1.8 */
    }
}

static void linear_light_keeps_the_primaries(G_GNUC_UNUSED void **state)
{
    g_auto(io_tags) tags = as_profile(p3);
    io_colour_set_linear(&tags.colour, true);
    assert_null(tags.colour.icc);
    assert_float_equal(tags.colour.chromaticities.red[0], 0.68, 1e-6);
    assert_float_equal(tags.colour.chromaticities.white[0], 0.3127, 1e-6);
    io_colour_set_linear(&tags.colour, false);
    assert_true(io_colours_agree(&tags.colour, &p3));
}

static GBytes *damaged(GBytes *whole, GRand *random)
{
    GByteArray *bytes = g_bytes_unref_to_array(g_bytes_ref(whole));
    for (int i = g_rand_int_range(random, 0, 4); i > 0; i--)
        bytes->data[g_rand_int(random) % bytes->len] = (uint8_t)g_rand_int(random);
    if (g_rand_int(random) % 4 == 0)
        g_byte_array_set_size(bytes, 1 + g_rand_int(random) % bytes->len);
    return g_byte_array_free_to_bytes(bytes);
}

static void damaged_tags_never_spoil_the_picture(G_GNUC_UNUSED void **state)
{
    /* An orientation, a resolution and a thumbnail. */
    static const char exif[] = "MM\0*\0\0\0\10\0\2\1\22\0\3\0\0\0\1\0\3\0\0\1\32\0\5\0\0\0\1\0\0\0F"
                               "\0\0\0&\0\2\2\1\0\4\0\0\0\1\0\0\0D\2\2\0\4\0\0\0\1\0\0\0\2\0\0\0\0"
                               "ab\0\0\0H\0\0\0\1";
    g_autoptr(GBytes) whole_exif = g_bytes_new_static(exif, sizeof exif - 1);
    g_auto(io_tags) whole = as_profile(p3);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    fsy_image picture = {3, 2, 1, FSY_U8, (uint8_t[18]){0}};
    for (int i = 0; i < 400; i++) {
        g_auto(io_tags) tags = {.colour.icc = damaged(whole.colour.icc, random),
                                .exif = damaged(whole_exif, random)};
        picture.channels = i & 2 ? 3 : 1;
        g_autoptr(GBytes) file =
            io_encode_tagged(i & 1 ? &io_png : &io_jpeg, &picture, &tags, NULL);
        g_auto(fsy_image) back = {0};
        assert_true(
            io_decode_image(g_bytes_get_data(file, NULL), g_bytes_get_size(file), &back, NULL));
        assert_int_equal(back.width, picture.width);
        g_free(io_colour_name(&tags.colour));
        io_colour_fit(&tags.colour, IO_TAG_CICP | IO_TAG_CHROMATICITIES, &picture);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ordinary_colours_agree_and_others_do_not),
        cmocka_unit_test(codes_come_back_from_a_profile),
        cmocka_unit_test(a_profile_keeps_its_curve_for_other_channels),
        cmocka_unit_test(linear_light_keeps_the_primaries),
        cmocka_unit_test(damaged_tags_never_spoil_the_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
