/* Picking keys: the passes by hand, the choice against brute force, then whole clips. */
#include "support/pass_fixture.h"
#include "support/picture.h"
#include "support/video_fixture.h"
#include "video/keys/choose.h"

#include <math.h>
#include <stdlib.h>

static void a_point_ages_as_it_moves_and_a_gap_starts_a_new_one(void **state)
{
    float_image points = row_of(5, 6, 7, 8);
    pass_fixture age = {"keys/advect_points",
                        4,
                        1,
                        3,
                        0,
                        {{{"points", points},
                          {"flow", row_of(-1.25f, -1.25f, -1.25f, -1.25f)},
                          {"onward", row_of(1.25f, 1.25f, 1.25f, 1.25f)}}}};
    expect_pixel(state, age, 0, 0, (twin_output){{0}});
    expect_pixel(state, age, 2, 0, (twin_output){{7, 0.25f}});
    points.texels[0][1] = points.texels[1][1] = 0.5f;
    expect_pixel(state, age, 2, 0, (twin_output){{6, -0.25f}});
}

static void cells_take_the_middle_age_the_speed_and_the_slopes(void **state)
{
    pass_fixture thin = {"keys/sample_ages",
                         2,
                         1,
                         1,
                         0,
                         {{{"points", row_of(1, 2, 3, 4, 5, 6)}}, {{"cells", {2, 1}}}}};
    expect_pixel(state, thin, 1, 0, (twin_output){{5}});
    float_image ramp = sloped_floats(32, 4, (vec4){0}, (vec4){0.3f}, (vec4){0});
    pass_fixture survey = {"keys/measure_cells",
                           2,
                           1,
                           4,
                           0,
                           {{{"before", row_of(3, 0)},
                             {"after", row_of(9, 0)},
                             {"flow", flat_floats(4, 1, (vec4){3, 4})},
                             {"picture", ramp}},
                            {{"speed_unit", {10}}, {"gradient_step", {2}}}}};
    expect_pixel(state, survey, 0, 0, (twin_output){{3, 9, 0.5f, 0.04f}});
}

enum { LENGTH = 12, CELLS = 6 };

static double unshown_by(survey_cell cells[LENGTH][CELLS], unsigned keys)
{
    double sum = 0;
    for (int i = 0; i < LENGTH * CELLS; i++) {
        const survey_cell *cell = &cells[i / CELLS][i % CELLS];
        int first = i / CELLS - (int)cell->before, last = i / CELLS + (int)cell->after;
        sum += !(keys & ((2u << last) - (1u << first))) / (double)CELLS;
    }
    return sum;
}

static void the_choice_shows_as_much_as_any_other(void **state)
{
    (void)state;
    key_tally *tally = key_tally_new();
    for (uint32_t round = 0, seed = 1; round < 20; round++) {
        survey_cell cells[LENGTH][CELLS];
        key_tally_start(tally, 100, 100 + LENGTH - 1);
        for (int frame = 0; frame < LENGTH; frame++) {
            for (int i = 0; i < CELLS; i++)
                cells[frame][i] =
                    (survey_cell){(float)draw_between(&seed, 0, min_int(frame, 3)),
                                  (float)draw_between(&seed, 0, min_int(LENGTH - 1 - frame, 3))};
            key_tally_add(tally, 100 + frame, cells[frame], CELLS);
        }
        for (int count = 1; count <= LENGTH; count++) {
            key_choice *choice = key_tally_choose(tally, count);
            unsigned chosen = 0;
            for (int i = 0; i < count; i++)
                chosen |= 1u << (choice->frames[i] - 100);
            assert_int_equal(__builtin_popcount(chosen), count);
            assert_near(choice->uncovered, unshown_by(cells, chosen), 1e-9);
            for (unsigned other = 1; count <= 4 && other < 1u << LENGTH; other++)
                if (__builtin_popcount(other) == count)
                    assert_true(unshown_by(cells, other) > choice->uncovered - 1e-9);
            free(choice);
        }
    }
    key_tally_free(tally);
}

static void a_long_still_shot_gets_even_keys_at_sharp_frames(void **state)
{
    (void)state;
    enum { LONG = 6000 };
    key_tally *tally = key_tally_new();
    key_tally_start(tally, 0, LONG - 1);
    for (int frame = 0; frame < LONG; frame++)
        key_tally_add(tally, frame,
                      &(survey_cell){(float)frame, (float)(LONG - 1 - frame), 0, frame % 7 ? 1 : 2},
                      1);
    free(key_tally_choose(tally, 1));
    key_choice *choice = key_tally_choose(tally, 2);
    for (int i = 0; i < 2; i++) {
        assert_near(choice->frames[i], LONG * (1 + 2 * i) / 4.0, 25);
        assert_int_equal(choice->frames[i] % 7, 0);
    }
    assert_near(choice->uncovered, 0, 1e-9);
    free(choice);
    key_tally_free(tally);
}

static const scene PAN = {64, 48, .pan = {1, 0}};
enum { LAST = 29, RESTS_UNTIL = 17, SPEED = 8 };

static int travel_at(int frame)
{
    return max_int(frame - RESTS_UNTIL, 0) * SPEED;
}

static void rest_then_pan(const video_fixture *set, const fsy_request *request, fsy_image *image)
{
    fsy_image_free(image);
    *image = scene_film(&set->shot, travel_at(request->frame));
}

static double truly_shown(const int *keys, int count)
{
    int shown = 0;
    for (int i = 0; i < (LAST + 1) * PAN.width; i++) {
        bool is_shown = false;
        for (int key = 0; key < count; key++) {
            int x = i % PAN.width + travel_at(i / PAN.width) - travel_at(keys[key]);
            is_shown |= x >= 0 && x < PAN.width;
        }
        shown += is_shown;
    }
    return (double)shown / (LAST + 1) / PAN.width;
}

static void picked_keys_show_more_of_an_uneven_pan_than_even_ones(void **state)
{
    video_fixture *set = video_fixture_open(PAN);
    set->tamper = rest_then_pan;
    const fsy_clip clip = {.last = LAST, .last_wanted = LAST};
    int keys[2], count;
    float shown;
    assert_ok(fsy_pick_keys(*state, &set->video, &clip, 2, keys, &count, &shown));
    assert_int_equal(count, 2);
    assert_true(truly_shown(keys, 2) > 0.95);
    assert_true(truly_shown((int[]){7, 22}, 2) < 0.9);
    assert_near(shown, truly_shown(keys, 2), 0.04);
    video_fixture_close(set);
}

static void smear_all_but_frame_5(const video_fixture *set, const fsy_request *request,
                                  fsy_image *image)
{
    (void)set;
    uint8_t *bytes = image->pixels;
    for (size_t i = 0; request->frame != 5 && i + 6 < fsy_image_bytes(image); i++)
        bytes[i] = (uint8_t)((bytes[i] + bytes[i + 3] + bytes[i + 6]) / 3);
}

static void a_sharp_frame_is_preferred(void **state)
{
    video_fixture *set = video_fixture_open((scene){64, 48, .pan = {0.3f, 0}});
    const fsy_clip clip = {.last = 6, .last_wanted = 6};
    int key, count;
    assert_ok(fsy_pick_keys(*state, &set->video, &clip, 1, &key, &count, NULL));
    assert_in_range(key, 2, 4);
    set->tamper = smear_all_but_frame_5;
    assert_ok(fsy_pick_keys(*state, &set->video, &clip, 1, &key, &count, NULL));
    assert_int_equal(key, 5);
    video_fixture_close(set);
}

static void each_shot_gets_a_key_and_the_one_that_moves_gets_the_rest(void **state)
{
    video_fixture *set = video_fixture_open(PAN);
    set->tamper = rest_then_pan;
    set->video.spool = NULL;
    const fsy_clip clip = {.last = LAST,
                           .cuts = (int[]){5, 13, 14, 20},
                           .cut_count = 4,
                           .first_wanted = 13,
                           .last_wanted = 26};
    int keys[20], count;
    set->stop_at_step = 3;
    assert_fails(fsy_pick_keys(*state, &set->video, &clip, 2, keys, &count, NULL), FSY_CANCELLED,
                 "stopped");
    expect_gpu_failure(test_gpu(state), FSY_CANCELLED, "stopped");
    set->stop_at_step = 0;
    assert_ok(fsy_pick_keys(*state, &set->video, &clip, 1, keys, &count, NULL));
    assert_int_equal(count, 3);
    assert_ok(fsy_pick_keys(*state, &set->video, &clip, 4, keys, &count, NULL));
    assert_int_equal(keys[0], 13);
    assert_in_range(keys[1], 14, 19);
    assert_in_range(keys[2], 20, keys[3] - 1);
    assert_ok(fsy_pick_keys(*state, &set->video, &clip, 20, keys, &count, NULL));
    assert_int_equal(count, 14);
    assert_fails(fsy_pick_keys(*state, &set->video, &clip, 0, keys, &count, NULL), FSY_BAD_ARGUMENT,
                 "the count is 0");
    video_fixture_close(set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(a_point_ages_as_it_moves_and_a_gap_starts_a_new_one),
        in_both_stages(cells_take_the_middle_age_the_speed_and_the_slopes),
        cmocka_unit_test(the_choice_shows_as_much_as_any_other),
        cmocka_unit_test(a_long_still_shot_gets_even_keys_at_sharp_frames),
        in_both_stages(picked_keys_show_more_of_an_uneven_pan_than_even_ones),
        in_fragment_stage(a_sharp_frame_is_preferred),
        in_fragment_stage(each_shot_gets_a_key_and_the_one_that_moves_gets_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
