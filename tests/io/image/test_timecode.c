#include "io/image/timecode.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define NTSC (30000.0 / 1001)

static void assert_advances(const char *from, double rate, int frames, const char *to)
{
    char timecode[IO_TIMECODE_CAPACITY];
    g_strlcpy(timecode, from, sizeof timecode);
    timecode_advance(timecode, rate, frames);
    assert_string_equal(timecode, to);
}

static void counts_as_an_editor_does(G_GNUC_UNUSED void **state)
{
    assert_advances("01:00:00:23", 24000.0 / 1001, 1, "01:00:01:00");
    assert_advances("00:00:00:00", 25, -1, "23:59:59:24");
    assert_advances("00:00:59:29", NTSC, 1, "00:01:00:00");
    assert_advances("00:00:59;29", NTSC, 1, "00:01:00;02");
    assert_advances("00:09:59;29", NTSC, 1, "00:10:00;00");
    assert_advances("00:00:59;59", 2 * NTSC, 1, "00:01:00;04");
    assert_advances("00:00:00;00", NTSC, 107892, "01:00:00;00");
    assert_advances("1:2:3", 25, 1, "");
    assert_advances("00:00:00:00", 0, 1, "");
}

static void counting_back_undoes_counting_on(G_GNUC_UNUSED void **state)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 500; i++) {
        char timecode[IO_TIMECODE_CAPACITY] = "10:01:00;02";
        int frames = g_rand_int_range(random, -5000000, 5000000);
        timecode_advance(timecode, NTSC, frames);
        assert_advances(timecode, NTSC, -frames, "10:01:00;02");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_as_an_editor_does),
        cmocka_unit_test(counting_back_undoes_counting_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
