/* One mask for a whole clip. */
#include "cli/support/shot.h"

#define VIDEO "video -frames shot -keys keys -cutout"

static fsy_image write_shot(void)
{
    shot_write("shot/%03d.png", 0, 0, 2);
    cli_write_image("keys/0.png", shot_painting(0, 0));
    fsy_image mask = cli_image(SHOT_WIDTH, SHOT_HEIGHT, 1, FSY_U8);
    for (int i = 0; i < SHOT_WIDTH * SHOT_HEIGHT / 2; i++)
        fsy_image_set(&mask, (size_t)i, 1);
    return mask;
}

static void one_mask_is_as_good_as_a_copy_for_each_frame(G_GNUC_UNUSED void **state)
{
    fsy_image mask = write_shot();
    for (int frame = 0; frame <= 2; frame++)
        cli_write_image(shot_path("masks/%d.png", frame), mask);
    cli_ok(VIDEO " -masks masks -output each");
    cli_write_image("plain/Logo.PNG", mask);
    cli_write_file("plain/Logo.psd", "layers", -1);
    cli_write_image("numbered/take 77.png", mask);
    cli_write_file("numbered/take 77.psd", "layers", -1);
    cli_write_file("numbered/._take 78.png", "junk", -1);
    cli_ok(VIDEO " -masks plain/Logo.PNG -output one");
    shot_assert_same_folders("one", "each");
    const char *const others[] = {"plain", "numbered/", "numbered/take 77.png", "masks/1.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        cli_assert_matches(cli_ok(VIDEO " -masks '%s' -output each -resume", others[i]).err,
                           i < 2 ? "is the only picture.*\n.*keeping 3" : "^fragsynth: keeping 3");
    cli_fails("plain is a folder of inputs", VIDEO " -masks plain -output plain");
}

static void a_missing_mask_among_many_is_named(G_GNUC_UNUSED void **state)
{
    fsy_image mask = write_shot();
    cli_write_image("masks/0.png", mask);
    cli_fails("frames 1-2 are missing", VIDEO " -masks masks/%%d.png -output out");
    cli_write_file("masks/1.xcf", "unread", -1);
    cli_fails("frames 1-2 are missing", VIDEO " -masks masks -output out");
    cli_write_image("masks/1.png", mask);
    cli_fails("frame 2 is missing", VIDEO " -masks masks -output out");
    assert_false(cli_exists("out"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(one_mask_is_as_good_as_a_copy_for_each_frame),
        cli_test(a_missing_mask_among_many_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
