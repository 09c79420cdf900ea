/* video -camera. */
#include "cli/support/shot.h"

#define VIDEO "video -frames shot -keys keys"

enum { LAST = 3 };

static void write_pan(void)
{
    shot_write("shot/%03d.png", 0, 0, LAST);
    cli_write_image("keys/0.png", shot_painting(0, 0));
}

static void auto_is_the_default_and_other_names_are_refused(G_GNUC_UNUSED void **state)
{
    write_pan();
    cli_ok(VIDEO " -output plain");
    cli_ok(VIDEO " -output auto -camera auto");
    shot_assert_same_folders("plain", "auto");
    cli_fails("-camera.*tripod.*locked", VIDEO " -output out -camera tripod");
    cli_assert_matches(cli_ok("video -help").out, "-camera auto\\|locked");
}

static void frames_of_another_camera_are_not_kept(G_GNUC_UNUSED void **state)
{
    write_pan();
    cli_ok(VIDEO " -output out -camera locked");
    cli_assert_matches(cli_ok(VIDEO " -output out -resume -json -dry-run -camera locked").out,
                       "\"frames\":0,\"kept\":4");
    cli_assert_matches(cli_ok(VIDEO " -output out -resume -json -dry-run").out,
                       "\"frames\":4,\"kept\":0");
}

/* The scene slides along the top and the bottom, as a camera's move would show, and between them
 * is a plain wall. */
static fsy_image with_wall(fsy_image image, fsy_image wall)
{
    const size_t row = 3 * SHOT_WIDTH, first = 8, count = SHOT_HEIGHT - 2 * first;
    memcpy((uint8_t *)image.pixels + first * row, (uint8_t *)wall.pixels + first * row,
           count * row);
    return image;
}

static fsy_image middle_rows(fsy_image image)
{
    return (fsy_image){SHOT_WIDTH, 4, 3, FSY_U8,
                       (uint8_t *)image.pixels + 3 * SHOT_WIDTH * (SHOT_HEIGHT / 2 - 2)};
}

static void paint_on_a_plain_wall_stays_put_only_when_locked(G_GNUC_UNUSED void **state)
{
    for (int frame = 0; frame <= LAST; frame++)
        cli_write_image(shot_path("shot/%03d.png", frame),
                        with_wall(shot_frame(0, frame), shot_flat(0x808080)));
    fsy_image key = with_wall(shot_painting(0, 0), shot_painting(1, 0));
    cli_write_image("keys/0.png", key);
    cli_ok(VIDEO " -output auto");
    cli_ok(VIDEO " -output locked -camera locked");
    double moved = cli_distance(middle_rows(cli_read_image("auto/003.png")), middle_rows(key));
    double locked = cli_distance(middle_rows(cli_read_image("locked/003.png")), middle_rows(key));
    if (moved < 10 || locked > 0)
        fail_msg("the wall changed by %.2f grey levels, and by %.2f when locked", moved, locked);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(auto_is_the_default_and_other_names_are_refused),
        cli_test(frames_of_another_camera_are_not_kept),
        cli_test(paint_on_a_plain_wall_stays_put_only_when_locked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
