/* The inpaint, texture and upscale commands. */
#include "cli/support/cli.h"
#include "support/picture.h"

#include <math.h>

#define INPAINT "inpaint in.png -mask mask.png"
#define QUICKLY " -pyramidlevels 1 -patchsize 3" /* needs the fewest shaders */

static fsy_image photo(const char *name, rect part)
{
    g_autofree char *path = g_strdup_printf("data/photos/%s", name);
    return picture_part(cli_read_image(cli_source_path(path)), part);
}

static void write_holed(const char *path, fsy_image truth, rect hole)
{
    fsy_image holed = picture_part(truth, image_rect(&truth));
    picture_fill(holed, hole, 1);
    cli_write_image(path, holed);
    cli_write_image("mask.png", picture_mask(truth.width, truth.height, hole));
}

/* Asserts that only the hole has changed, and returns it. */
static fsy_image filling_in(const char *path, fsy_image truth, rect hole)
{
    fsy_image output = cli_read_image(path), filling = picture_part(output, hole);
    truth = picture_part(truth, image_rect(&truth));
    picture_fill(output, hole, 0);
    picture_fill(truth, hole, 0);
    assert_true(pictures_equal(output, truth));
    return filling;
}

static double inpainting_error(fsy_image truth, rect hole, const char *flags)
{
    write_holed("in.png", truth, hole);
    cli_ok(INPAINT " %s", flags);
    return picture_distance(filling_in("output.png", truth, hole), picture_part(truth, hole));
}

static fsy_image chequers(int width, int height, int channels, fsy_depth depth)
{
    fsy_image image = picture_blank(width, height, channels, depth);
    FOR_EACH_PIXEL (x, y, image)
        for (int c = 0; c < channels; c++)
            put_sample(image, x, y, c, (x / 6 + y / 6) % 2 ? 0.7001 : 0.2001);
    return image;
}

static void inpainting_carries_an_edge_across_the_hole(G_GNUC_UNUSED void **state)
{
    fsy_image truth = picture_blank(96, 80, 1, FSY_U8);
    FOR_EACH_PIXEL (x, y, truth)
        put_sample(truth, x, y, 0, y > 24 + x / 3 ? 0.8 : 0.2);
    assert_between(inpainting_error(truth, (rect){34, 26, 28, 28}, ""), 0, 6);
}

static void inpainting_carries_a_pattern_across_any_hole(G_GNUC_UNUSED void **state)
{
    fsy_image truth = chequers(90, 77, 1, FSY_U8);
    assert_between(inpainting_error(truth, (rect){31, 28, 25, 22}, ""), 0, 2);
    assert_between(inpainting_error(truth, (rect){0, 0, 17, 19}, ""), 0, 2);
    assert_between(inpainting_error(truth, (rect){81, 0, 9, 77}, ""), 0, 2);
}

static void inpainting_stays_sharp(G_GNUC_UNUSED void **state)
{
    const rect hole = {48, 48, 32, 32};
    fsy_image truth = photo("grass.png", (rect){0, 0, 128, 128});
    inpainting_error(truth, hole, "");
    assert_between(picture_detail(filling_in("output.png", truth, hole)) /
                       picture_detail(picture_part(truth, hole)),
                   0.8, 1.2);
}

static void holes_far_apart_are_all_filled(G_GNUC_UNUSED void **state)
{
    fsy_image truth = chequers(300, 260, 1, FSY_U8), holed = chequers(300, 260, 1, FSY_U8);
    fsy_image mask = picture_mask(300, 260, (rect){0});
    const rect holes[] = {{9, 9, 5, 5}, {11, 240, 5, 5}, {280, 130, 5, 5}};
    for (int i = 0; i < COUNT_OF(holes); i++) {
        picture_fill(holed, holes[i], 1);
        picture_fill(mask, holes[i], 1);
    }
    cli_write_image("in.png", holed);
    cli_write_image("mask.png", mask);
    cli_ok(INPAINT);
    assert_pictures_agree(cli_read_image("output.png"), truth, 0.1);
}

static void without_a_mask_what_is_transparent_is_filled(G_GNUC_UNUSED void **state)
{
    const rect hole = {20, 15, 3, 3};
    fsy_image truth = chequers(48, 40, 4, FSY_U16);
    FOR_EACH_PIXEL (x, y, truth)
        put_sample(truth, x, y, 3, 1);
    fsy_image holed = picture_part(truth, image_rect(&truth));
    picture_fill(holed, hole, 0);
    put_sample(holed, hole.x, hole.y, 3, 0.5);
    cli_write_image("in.png", holed);
    cli_ok("inpaint in.png" QUICKLY);
    fsy_image filling = filling_in("output.png", truth, hole);
    FOR_EACH_PIXEL (x, y, filling) {
        assert_between(sample_at(filling, x, y, 0), 0.15, 0.75);
        assert_near(sample_at(filling, x, y, 3), 1, 0);
    }
}

static void a_softly_erased_hole_becomes_opaque(G_GNUC_UNUSED void **state)
{
    fsy_image erased = chequers(48, 40, 4, FSY_U8);
    FOR_EACH_PIXEL (x, y, erased)
        put_sample(erased, x, y, 3, 1 - exp(-pow(hypot(x - 24, y - 20) / 5, 2)));
    cli_write_image("in.png", erased);
    cli_ok("inpaint in.png" QUICKLY);
    fsy_image filled = cli_read_image("output.png");
    FOR_EACH_PIXEL (x, y, filled) {
        assert_near(sample_at(filled, x, y, 3), 1, 0);
        if (sample_at(erased, x, y, 3) > 0.96)
            assert_near(sample_at(filled, x, y, 0), sample_at(erased, x, y, 0), 0);
    }
}

static void floats_are_filled_beyond_0_to_1_in_the_compute_stage(G_GNUC_UNUSED void **state)
{
    const rect hole = {9, 8, 6, 5};
    fsy_image truth = picture_blank(24, 20, 1, FSY_F32);
    picture_fill(truth, image_rect(&truth), 12.345f);
    write_holed("in.pfm", truth, hole);
    cli_ok("inpaint in.pfm -mask mask.png -output out.pfm -stage compute" QUICKLY);
    assert_true(pictures_equal(cli_read_image("out.pfm"), truth));
}

static void a_mask_may_be_painted_in_any_bright_colour(G_GNUC_UNUSED void **state)
{
    const rect hole = {20, 15, 5, 4};
    inpainting_error(chequers(48, 40, 1, FSY_U8), hole, "");
    fsy_image blue = picture_blank(48, 40, 3, FSY_U8);
    FOR_EACH_PIXEL (x, y, hole)
        put_sample(blue, hole.x + x, hole.y + y, 2, 1);
    cli_write_image("mask.png", blue);
    cli_ok(INPAINT " -output blue.png");
    assert_true(cli_same_files("blue.png", "output.png"));

    picture_fill(blue, hole, 0.4f);
    cli_write_image("mask.png", blue);
    cli_fails("the mask.*marks nothing", INPAINT);
}

static void an_empty_mask_returns_the_input(G_GNUC_UNUSED void **state)
{
    fsy_image input = picture_noise(3, 2, 3, FSY_U16, 1);
    write_holed("in.png", input, (rect){0});
    cli_ok(INPAINT);
    assert_true(pictures_equal(cli_read_image("output.png"), input));
}

static void a_tile_has_the_detail_of_its_sample_and_no_seam(G_GNUC_UNUSED void **state)
{
    fsy_image sample = photo("gravel.png", (rect){0, 0, 96, 96});
    cli_write_image("in.png", sample);
    cli_ok("texture in.png -size 150x131 -tile");
    fsy_image tile = cli_read_image("output.png");
    assert_int_equal(tile.width, 150);
    assert_int_equal(tile.height, 131);
    assert_between(picture_detail(tile) / picture_detail(sample), 0.8, 1.2);
    assert_between(picture_seam(tile), 0, 1.1);
    /* Neither washed out nor laid side by side: far pixels differ as they do in the sample. */
    for (int shift = 16; shift <= 96; shift++)
        assert_between(picture_step(tile, shift, 0) / picture_step(sample, 30, 0), 0.6, 1.3);
}

static void upscaling_adds_detail_and_keeps_the_picture(G_GNUC_UNUSED void **state)
{
    fsy_image truth = photo("gravel.png", (rect){0, 0, 96, 90});
    cli_write_image("truth.png", truth);
    cli_write_image("sharp.png", photo("gravel.png", (rect){120, 120, 101, 100}));
    cli_ok("filter truth.png -resize 32x30 -output in.png");
    cli_ok("filter in.png -resize 96x90 -output soft.png");
    cli_ok("upscale in.png -example sharp.png -factor 3");
    fsy_image large = cli_read_image("output.png"), soft = cli_read_image("soft.png");
    double detail = picture_detail(truth);
    assert_between(fabs(picture_detail(large) - detail) / (detail - picture_detail(soft)), 0, 0.7);
    assert_between(picture_distance(large, truth) / picture_distance(soft, truth), 0.5, 1.5);
}

static void deep_pictures_stay_deep(G_GNUC_UNUSED void **state)
{
    fsy_image flat = picture_blank(9, 8, 1, FSY_U16), large = picture_blank(18, 16, 1, FSY_U16);
    picture_fill(flat, image_rect(&flat), 0.5001f);
    picture_fill(large, image_rect(&large), 0.5001f);
    cli_write_image("in.png", flat);
    cli_write_image("sharp.png", picture_blank(8, 8, 3, FSY_U8));
    cli_ok("upscale in.png -example sharp.png" QUICKLY);
    assert_true(pictures_equal(cli_read_image("output.png"), large));
    cli_ok("texture in.png -size 18x16 -stage compute" QUICKLY);
    assert_true(pictures_equal(cli_read_image("output.png"), large));
}

static void a_batch_gives_what_single_runs_give(G_GNUC_UNUSED void **state)
{
    const char *const jobs[] = {"texture in.png -size 70x61 -tile", INPAINT,
                                "upscale in.png -example in.png", INPAINT " -seed 2"};
    write_holed("in.png", photo("grass.png", (rect){0, 0, 64, 64}), (rect){20, 30, 16, 15});
    g_autoptr(GString) lines = g_string_new(NULL);
    for (int i = 0; i < COUNT_OF(jobs); i++)
        g_string_append_printf(lines, "%s -output %d.png\n", jobs[i], i);
    cli_write_file("jobs", lines->str, -1);
    cli_ok("batch jobs");
    for (int i = 0; i < COUNT_OF(jobs); i++) {
        g_autofree char *name = g_strdup_printf("%d.png", i);
        cli_ok("%s", jobs[i]);
        assert_true(cli_same_files(name, "output.png"));
    }
    assert_false(cli_same_files("1.png", "3.png"));
}

static void what_cannot_work_is_refused_with_the_cause(G_GNUC_UNUSED void **state)
{
    write_holed("in.png", picture_clouds(30, 24, 1), (rect){6, 6, 18, 12});
    cli_write_image("tiny.png", picture_clouds(2, 2, 1));
    cli_fails("in.png.*no whole 7x7 patch", INPAINT " -patchsize 7");
    cli_fails("no transparency", "inpaint in.png");
    cli_fails("2x2.*30x24", "inpaint in.png -mask tiny.png");
    cli_fails("no input", "inpaint -mask mask.png");
    cli_fails("-size", "texture in.png");
    cli_fails("tiny.png.*too small", "texture tiny.png -size 40x40");
    cli_fails("a tile of 40x2", "texture in.png -size 40x2 -tile");
    cli_fails("no whole", "texture in.png -size 40x40 -source-mask mask.png -patchsize 7");
    cli_fails("-example", "upscale in.png");
    cli_fails("the example is 2x2", "upscale in.png -example tiny.png");
    cli_fails("-factor", "upscale in.png -example in.png -factor 9");
    assert_false(cli_exists("output.png"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(inpainting_carries_an_edge_across_the_hole),
        cli_test(inpainting_carries_a_pattern_across_any_hole),
        cli_test(inpainting_stays_sharp),
        cli_test(holes_far_apart_are_all_filled),
        cli_test(without_a_mask_what_is_transparent_is_filled),
        cli_test(a_softly_erased_hole_becomes_opaque),
        cli_test(floats_are_filled_beyond_0_to_1_in_the_compute_stage),
        cli_test(a_mask_may_be_painted_in_any_bright_colour),
        cli_test(an_empty_mask_returns_the_input),
        cli_test(a_tile_has_the_detail_of_its_sample_and_no_seam),
        cli_test(upscaling_adds_detail_and_keeps_the_picture),
        cli_test(deep_pictures_stay_deep),
        cli_test(a_batch_gives_what_single_runs_give),
        cli_test(what_cannot_work_is_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, free_pictures);
}
