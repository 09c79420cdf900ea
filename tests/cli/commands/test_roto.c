/* The roto command, with mattes as people draw and save them. */
#include "cli/support/shot.h"
#include "video/roto/discs.h"

enum { LAST = 4, WHITE = 0xffffff, RED = 0xff0000, BLUE = 0x0000ff };

static const discs TWO = {64, 48, 1, -1, {{16, 12, 3, 9}, {48, 35, -2, 9}}};

static void write_and_free(const char *path, fsy_image image)
{
    cli_write_image(path, image);
    fsy_image_free(&image);
}

static void write_frames(const discs *shot, int last)
{
    for (int frame = 0; frame <= last; frame++)
        write_and_free(shot_path("shot/%03d.png", frame), discs_frame(shot, frame));
}

static void write_key(const char *path, int frame, uint32_t first, uint32_t second)
{
    write_and_free(path, discs_matte(&TWO, frame, first, second));
}

/* The first disc in frame 0 as the alpha of a picture. */
static void write_layer(const char *path, fsy_image picture)
{
    fsy_image layer = cli_image(TWO.width, TWO.height, 4, FSY_U8);
    for (int i = 0; i < 4 * TWO.width * TWO.height; i++)
        fsy_image_set(&layer, (size_t)i,
                      i % 4 == 3 ? discs_cover(&TWO, 0, 0, i / 4 % TWO.width, i / 4 / TWO.width)
                                 : fsy_image_get(&picture, (size_t)i / 4 * 3 + i % 4));
    cli_write_image(path, layer);
}

static fsy_image result(const char *folder, int frame)
{
    g_autofree char *pattern = g_strconcat(folder, "/%03d.png", NULL);
    return cli_read_image(shot_path(pattern, frame));
}

static void assert_follows(const char *folder, int disc, int channel)
{
    for (int frame = 0; frame <= LAST; frame++) {
        fsy_image matte = result(folder, frame);
        assert_true(discs_score(&TWO, disc, frame, &matte, channel).overlap > 0.9);
    }
}

static void white_on_black_and_layers_give_the_same(G_GNUC_UNUSED void **state)
{
    write_frames(&TWO, LAST);
    write_key("white/0.png", 0, WHITE, 0);
    write_layer("cutout/0.png", cli_read_image("shot/000.png"));
    write_layer("black/0.png", cli_image(TWO.width, TWO.height, 3, FSY_U8));
    assert_null(strstr(cli_ok("roto -frames shot -keys white -output a/").err, "doubtful"));
    assert_follows("a", 0, 0);
    assert_int_equal(result("a", 1).channels, 1);
    cli_ok("roto -frames shot -keys cutout -output b/");
    cli_ok("roto -frames shot -keys black -output c/");
    for (int frame = 0; frame <= LAST; frame++) {
        assert_true(cli_distance(result("a", frame), result("b", frame)) == 0);
        assert_true(cli_distance(result("a", frame), result("c", frame)) == 0);
    }
}

static void a_palette_keeps_its_colours_even_from_a_jpeg(G_GNUC_UNUSED void **state)
{
    write_frames(&TWO, LAST);
    write_key("exact/2.png", 2, 0x900000, 0x000090);
    write_key("lossy/2.jpg", 2, RED, BLUE);
    cli_ok("roto -frames shot -keys exact -output a/");
    assert_true(cli_distance(result("a", 2), cli_read_image("exact/2.png")) == 0);
    fsy_image first = result("a", 0);
    assert_memory_equal((uint8_t *)first.pixels + 3 * (12 * TWO.width + 16), "\x90\0\0", 3);
    cli_ok("roto -frames shot -keys lossy -output b/");
    assert_follows("b", 0, 0);
    assert_follows("b", 1, 2);
}

static void objects_on_different_frames_all_span_the_shot(G_GNUC_UNUSED void **state)
{
    write_frames(&TWO, LAST);
    write_key("keys/1.png", 1, RED, 0);
    write_key("keys/2.png", 2, 0, BLUE);
    cli_ok("roto -frames shot -keys keys -output a/");
    assert_follows("a", 0, 0);
    assert_follows("a", 1, 2);
    cli_ok("roto -frames shot -keys keys -output b/ -range 3-3");
    assert_true(cli_same_files("a/003.png", "b/003.png"));
}

static void a_cutout_is_the_footage_with_the_matte_as_alpha(G_GNUC_UNUSED void **state)
{
    const uint8_t black[3] = {0};
    write_frames(&TWO, LAST);
    write_key("keys/0.png", 0, 0x800000, 0);
    for (int stage = 0; stage < 2; stage++) {
        cli_ok("roto -frames shot -keys keys -output cut/ -cutout -stage %s",
               stage ? "compute" : "fragment");
        assert_follows("cut", 0, 3);
        for (int frame = 0; frame <= LAST; frame++) {
            const uint8_t *cut = result("cut", frame).pixels, *whole = result("shot", frame).pixels;
            for (size_t i = 0; i < (size_t)TWO.width * TWO.height; i++)
                assert_memory_equal(cut + 4 * i, cut[4 * i + 3] ? whole + 3 * i : black, 3);
            assert_int_equal(cut[4 * (12 * TWO.width + 16 + 3 * frame) + 3], 255);
        }
    }
}

static void frames_with_a_hidden_object_are_listed(G_GNUC_UNUSED void **state)
{
    const discs hiding = {72, 32, 1, 0, {{14, 16, 5, 9}}, .wall = 30, .wall_width = 42};
    write_frames(&hiding, 8);
    write_and_free("keys/0.png", discs_matte(&hiding, 0, WHITE, 0));
    cli_assert_matches(cli_ok("roto -frames shot -keys keys -output out/").err,
                       "doubtful frames.*: [34]-8\\.");
}

static void an_empty_key_ends_the_matte(G_GNUC_UNUSED void **state)
{
    write_frames(&TWO, LAST);
    write_key("keys/0.png", 0, WHITE, 0);
    write_key("keys/2.png", 2, 0, 0);
    cli_ok("roto -frames shot -keys keys -output out/");
    for (int frame = 0; frame <= LAST; frame++) {
        fsy_image matte = result("out", frame);
        assert_int_equal(fsy_mask_share(&matte) > 0, frame < 2);
    }
}

static void mattes_that_cannot_be_meant_are_refused(G_GNUC_UNUSED void **state)
{
    shot_write("shot/%03d.png", 0, 0, 2);
    cli_write_image("empty/1.png", shot_flat(0));
    cli_write_image("full/1.png", shot_flat(WHITE));
    cli_fails("empty/1.png is empty", "roto -frames shot -keys empty -output out/");
    cli_fails("full/1.png covers the whole frame", "roto -frames shot -keys full -output out/");
    cli_fails("no matte", "roto -frames shot -output out/");
    assert_false(cli_exists("out"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(white_on_black_and_layers_give_the_same),
        cli_test(a_palette_keeps_its_colours_even_from_a_jpeg),
        cli_test(objects_on_different_frames_all_span_the_shot),
        cli_test(a_cutout_is_the_footage_with_the_matte_as_alpha),
        cli_test(frames_with_a_hidden_object_are_listed),
        cli_test(an_empty_key_ends_the_matte),
        cli_test(mattes_that_cannot_be_meant_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
