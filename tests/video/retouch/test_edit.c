/* Finding a key's edit, and splitting it into parts. */
#include "support/picture.h"
#include "video/retouch/cluster.h"
#include "video/retouch/edit.h"

enum { WIDTH = 200, HEIGHT = 120 };

static const rect SPOT = {40, 30, 20, 10};

static float matte_at(fsy_image matte, int x, int y)
{
    return *(const float *)image_pixel(&matte, x, y);
}

static fsy_image edit_of(fsy_image key, fsy_image frame)
{
    fsy_image matte = {0};
    assert_ok(fsy_find_edit(&key, &frame, &matte));
    return picture_keep(matte);
}

static void assert_is_spot(fsy_image matte)
{
    rect parts[RETOUCH_MAX_PARTS], grown = rect_grown(SPOT, 3, &matte);
    assert_int_equal(retouch_split_matte(&matte, parts), 1);
    assert_memory_equal(&parts[0], &grown, sizeof grown);
    assert_true(matte_at(matte, 50, 35) == 1 && matte_at(matte, 39, 35) == 1);
    assert_between(matte_at(matte, 38, 35), 0.4, 0.8);
    assert_between(matte_at(matte, 37, 35), 0.1, 0.3);
}

static void one_grey_level_is_an_edit_with_a_soft_edge(void **state)
{
    (void)state;
    fsy_image frame = picture_clouds(WIDTH, HEIGHT, 1), key = picture_clouds(WIDTH, HEIGHT, 1);
    picture_fill(frame, SPOT, 100 / 255.0f);
    picture_fill(key, SPOT, 101 / 255.0f);
    assert_is_spot(edit_of(key, frame));
}

static void noise_is_no_edit(void **state)
{
    (void)state;
    fsy_image frame = picture_clouds(WIDTH, HEIGHT, 1), key = picture_clouds(WIDTH, HEIGHT, 1);
    uint32_t random = 7;
    for (size_t i = 0; i < fsy_image_bytes(&key); i++)
        fsy_image_set(&key, i, fsy_image_get(&key, i) + (float)draw_between(&random, -4, 4) / 255);
    picture_fill(frame, SPOT, 0.4f);
    picture_fill(key, SPOT, 0.8f);
    assert_is_spot(edit_of(key, frame));
}

static void a_layer_s_alpha_is_taken_as_drawn(void **state)
{
    (void)state;
    fsy_image layer = picture_blank(WIDTH, HEIGHT, 2, FSY_F32), matte = {0};
    picture_fill(layer, image_rect(&layer), 0);
    picture_fill(layer, SPOT, 0.25f);
    fsy_image found = edit_of(layer, picture_clouds(WIDTH, HEIGHT, 1));
    assert_true(matte_at(found, 40, 35) == 0.25f && matte_at(found, 39, 35) == 0);
    fsy_image small = picture_clouds(8, 8, 1);
    assert_fails(fsy_find_edit(&layer, &small, &matte), FSY_BAD_ARGUMENT, "200x120");
}

static bool holds(rect box, int x, int y)
{
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

static void every_edited_pixel_is_in_just_one_part(void **state)
{
    (void)state;
    for (uint32_t trial = 1; trial <= 20; trial++) {
        enum { SIDE = 400 };
        uint32_t random = trial;
        fsy_image matte = picture_blank(SIDE, SIDE, 1, FSY_F32);
        rect dots[60], parts[RETOUCH_MAX_PARTS];
        picture_fill(matte, image_rect(&matte), 0);
        for (uint32_t i = 0; i < 3 * trial; i++) {
            dots[i] = (rect){draw_between(&random, 0, SIDE - 1), draw_between(&random, 0, SIDE - 1),
                             1, 1};
            picture_fill(matte, dots[i], 1);
        }
        int count = retouch_split_matte(&matte, parts);
        assert_in_range(count, 1, RETOUCH_MAX_PARTS);
        for (uint32_t i = 0; i < 3 * trial; i++) {
            int holders = 0;
            for (int part = 0; part < count; part++)
                holders += holds(parts[part], dots[i].x, dots[i].y);
            assert_int_equal(holders, 1);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_grey_level_is_an_edit_with_a_soft_edge),
        cmocka_unit_test(noise_is_no_edit),
        cmocka_unit_test(a_layer_s_alpha_is_taken_as_drawn),
        cmocka_unit_test(every_edited_pixel_is_in_just_one_part),
    };
    return cmocka_run_group_tests(tests, NULL, free_pictures);
}
