/* Coordinates as cameras write them, against the numbers of ordinary subtitles. */
#include "cli/support/shot.h"
#include "io/base/position.h"

static void coordinates_are_found(G_GNUC_UNUSED void **state)
{
    static const char *const logs[] = {"F/2.8, ISO 100, GPS (8.1234, 47.5678, 18), H 20.1m",
                                       "[latitude: -3.123456]\n[longitude: 120.654321]",
                                       "+12.3456-098.7654/",
                                       "$GPRMC,101112,A,4807.038,N",
                                       "48\xC2\xB0 51' 29\" N",
                                       "48\26051.5' N, in Latin-1"};
    for (size_t i = 0; i < G_N_ELEMENTS(logs); i++)
        assert_true(text_tells_position(logs[i]));
}

static void other_numbers_are_not(G_GNUC_UNUSED void **state)
{
    static const char *const lines[] = {"", "1\n00:00:01,250 --> 00:00:02,500\nPi is 3.14159265.",
                                        "It is 30\xC2\xB0 at 9.30 on 01.02.2021",
                                        "23.976 or 29.97"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        assert_false(text_tells_position(lines[i]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coordinates_are_found),
        cmocka_unit_test(other_numbers_are_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
