#include "support/device.h"

#include "fragsynth/inspect.h"

#include <math.h>

typedef struct sighting {
    int side; /* to draw at */
    bool cancels;
    int count;
    fsy_view view;
    fsy_image picture;
} sighting;

static bool observe(void *user, const fsy_view *view)
{
    sighting *seen = user;
    seen->count++;
    seen->view = *view;
    assert_ok(fsy_draw_view(view, seen->side, &seen->picture));
    return !seen->cancels;
}

/* Shows a row of texels. */
static void show(void **state, gpu_view view, gpu_format format, int width, const void *texels,
                 sighting *seen)
{
    gpu *gpu = test_gpu(state);
    gpu_texture *texture = gpu_acquire(gpu, "shown", width, 1, format);
    gpu_write(gpu, texture, texels);
    view.texture = texture;
    assert_ok(fsy_observe(*state, observe, seen));
    gpu_show(gpu, &view);
    assert_ok(fsy_observe(*state, NULL, NULL));
    gpu_show(gpu, &view);
    assert_int_equal(seen->count, 1);
    gpu_release(gpu, &texture);
}

/* Frees the picture. A level either way is rounding. */
static void assert_picture(sighting *seen, const uint8_t *expected, size_t size)
{
    assert_int_equal(fsy_image_bytes(&seen->picture), size);
    for (size_t i = 0; i < size; i++)
        assert_in_range(((uint8_t *)seen->picture.pixels)[i] + 1, expected[i], expected[i] + 2);
    fsy_image_free(&seen->picture);
}

static void colour_is_enlarged_by_repeating_and_shrunk_by_averaging(void **state)
{
    gpu_view view = {"grey", .kind = GPU_VIEW_COLOUR, .channels = 1};
    sighting large = {.side = 4}, small = {.side = 1};
    show(state, view, GPU_R8, 2, (uint8_t[]){10, 90}, &large);
    assert_picture(&large, (uint8_t[]){10, 10, 90, 90, 10, 10, 90, 90}, 8);
    show(state, view, GPU_R8, 2, (uint8_t[]){10, 90}, &small);
    assert_picture(&small, (uint8_t[]){50}, 1);
}

static void heat_runs_from_black_to_white(void **state)
{
    gpu_view view = {"heat", .kind = GPU_VIEW_HEAT, .channel = 1, .range = {30}};
    sighting reals = {0}, counts = {0};
    show(state, view, GPU_RG32F, 4, (float[]){9, 0, 9, 30, 9, 1e9f, 9, NAN}, &reals);
    assert_picture(&reals, (uint8_t[]){0, 0, 0, 242, 102, 26, 255, 255, 255, 0, 255, 255}, 12);
    show(state, view, GPU_RG32UI, 1, (uint32_t[]){9, 10}, &counts);
    assert_picture(&counts, (uint8_t[]){115, 26, 128}, 3);
}

static void flow_is_white_at_rest_and_red_to_the_right(void **state)
{
    sighting seen = {0};
    show(state, (gpu_view){"flow", .kind = GPU_VIEW_FLOW}, GPU_RG32F, 3,
         (float[]){0, 0, 2, 0, -1e4f, 0}, &seen);
    assert_picture(&seen, (uint8_t[]){255, 255, 255, 255, 128, 128, 0, 255, 255}, 9);
}

static void a_piece_copied_whole_has_one_blue(void **state)
{
    sighting seen = {0};
    show(state, (gpu_view){"field", .kind = GPU_VIEW_FIELD, .range = {255, 51}}, GPU_RG32F, 3,
         (float[]){7, 2, 8, 2, 100, 50}, &seen);
    const uint8_t *pixels = seen.picture.pixels;
    assert_int_not_equal(pixels[2], pixels[8]);
    assert_picture(&seen, (uint8_t[]){7, 10, pixels[2], 8, 10, pixels[2], 100, 250, pixels[8]}, 9);
}

static void a_view_knows_its_place_and_an_observer_can_cancel(void **state)
{
    gpu *gpu = test_gpu(state);
    sighting seen = {.cancels = true};
    gpu_begin_scope(gpu, GPU_LEVEL, 2);
    show(state, (gpu_view){"result", .channels = 1, .is_final = true}, GPU_R8, 1, (uint8_t[]){5},
         &seen);
    gpu_end_group(gpu);
    expect_gpu_failure(gpu, FSY_CANCELLED, "cancelled");
    assert_string_equal(seen.view.name, "result");
    assert_true(seen.view.frame == -1 && seen.view.level == 2 && seen.view.round == -1 &&
                seen.view.is_final);
    assert_picture(&seen, (uint8_t[]){5}, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(colour_is_enlarged_by_repeating_and_shrunk_by_averaging),
        in_both_stages(heat_runs_from_black_to_white),
        in_both_stages(flow_is_white_at_rest_and_red_to_the_right),
        in_both_stages(a_piece_copied_whole_has_one_blue),
        in_fragment_stage(a_view_knows_its_place_and_an_observer_can_cancel),
    };
    return cmocka_run_group_tests(tests, NULL, close_sessions);
}
