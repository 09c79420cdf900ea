/* The rate that a movie is read at, from the times of its frames and ffmpeg's guess. */
#include "cli/support/shot.h"
#include "io/movie/timing.h"

#include <math.h>

#define COUNT 60
#define TICK 0.001

static movie_format choose_rate(ratio guess, double *times)
{
    movie_format format = {.rate = guess};
    for (int i = 0; i < COUNT; i++)
        times[i] = TICK * round(times[i] / TICK);
    timing_choose_rate(&format, times, COUNT, TICK);
    return format;
}

static void even_frames_keep_their_rate(G_GNUC_UNUSED void **state)
{
    static const ratio rates[] = {{24000, 1001}, {25, 1}, {120, 1}, {1, 2}, {25, 2}, {240, 1}};
    double times[COUNT];
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        for (int frame = 0; frame < COUNT; frame++)
            times[frame] = 7 + frame / ratio_value(rates[i]);
        movie_format format = choose_rate(rates[i], times);
        assert_memory_equal(&format.rate, &rates[i], sizeof(ratio));
        assert_false(format.storage.is_retimed || format.storage.is_uneven);
        assert_float_equal(ratio_value(choose_rate((ratio){1000, 1}, times).rate) /
                               ratio_value(rates[i]),
                           1, 0.006);
    }
}

static void jitter_gives_the_mean_rate_whatever_the_guess(G_GNUC_UNUSED void **state)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    double times[COUNT];
    for (int trial = 0; trial < 200; trial++) {
        double rate = g_rand_double_range(random, 5, 60);
        for (int frame = 0; frame < COUNT; frame++)
            times[frame] = (frame + g_rand_double_range(random, -0.35, 0.35)) / rate;
        movie_format format =
            choose_rate((ratio){(int[]){1000, 90000, 120, 2}[trial % 4], 1}, times);
        assert_float_equal(ratio_value(format.rate) / rate, 1, 0.03);
        assert_true(format.storage.is_retimed);
    }
}

static void a_pause_does_not_thin_out_the_rest(G_GNUC_UNUSED void **state)
{
    double times[COUNT];
    for (int frame = 0; frame < COUNT; frame++)
        times[frame] = frame / 25.0 + (frame > 20) * 10;
    for (int guess = 5; guess <= 625; guess *= 5) {
        movie_format format = choose_rate((ratio){guess, 1}, times);
        assert_float_equal(ratio_value(format.rate), 25, 0);
        assert_true(format.storage.is_uneven);
    }
}

static void bursts_do_not_multiply_the_frames(G_GNUC_UNUSED void **state)
{
    double times[COUNT];
    for (int frame = 0; frame < COUNT; frame++)
        times[frame] = (frame - frame % 4) / 30.0 + frame % 4 * TICK;
    assert_in_range(lround(ratio_value(choose_rate((ratio){1000, 1}, times).rate)), 30, 64);
}

static void every_frame_gets_a_period_of_its_own(G_GNUC_UNUSED void **state)
{
    static const double rates[] = {15, 24, 25, 30, 30.2, 50, 60, 100};
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    double times[COUNT] = {0}, places[COUNT];
    for (int trial = 0; trial < 300; trial++) {
        double rate = 30;
        for (int frame = 1; frame < COUNT; frame++) {
            if (g_rand_int_range(random, 0, 15) == 0)
                rate = rates[g_rand_int_range(random, 0, G_N_ELEMENTS(rates))];
            times[frame] = times[frame - 1] + (g_rand_int_range(random, 0, 30) ? 1 / rate : 0);
        }
        movie_format format = choose_rate((ratio){30, 1}, times);
        timing_place(times, COUNT, format.rate, format.storage.most_early, places);
        for (int frame = 1; frame < COUNT; frame++) {
            assert_true(places[frame] > places[frame - 1]);
            assert_float_equal(places[frame] / ratio_value(format.rate), times[frame], 0.25);
        }
        assert_int_equal(format.storage.dropped_count, 0);
    }
}

static void a_packet_may_hold_one_field(G_GNUC_UNUSED void **state)
{
    double times[COUNT];
    for (int field = 0; field < COUNT; field++)
        times[field] = field / 50.0 + (field >= 40) * 0.2;
    movie_format format = {.rate = {25, 1}, .storage.is_interlaced = true};
    timing_choose_rate(&format, times, COUNT, TICK);
    assert_float_equal(ratio_value(format.rate), 25, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(even_frames_keep_their_rate),
        cmocka_unit_test(jitter_gives_the_mean_rate_whatever_the_guess),
        cmocka_unit_test(a_pause_does_not_thin_out_the_rest),
        cmocka_unit_test(bursts_do_not_multiply_the_frames),
        cmocka_unit_test(every_frame_gets_a_period_of_its_own),
        cmocka_unit_test(a_packet_may_hold_one_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
