/* The passes that continue a painted set behind the subject. */
#include "video/paint/fields.h"

static void the_hole_tells_the_subjects_paint_from_plain_footage_beside_it(void **state)
{
    pass_fixture pass = {"paint/plate_hole",
                         SIDE,
                         SIDE,
                         3,
                         0,
                         {{{"rim", halves((vec4){1}, (vec4){0})},
                           {"silhouette", across((vec4){0.1f})},
                           {"colour", across((vec4){1.0f / 255})}}}};
    expect_pixel(state, pass, 3, 5, (twin_output){{1, 0, 0}});
    expect_pixel(state, pass, 8, 5, (twin_output){{1, 0, 0}});
    expect_pixel(state, pass, 10, 5, (twin_output){{0, 1, 1}});
    expect_pixel(state, pass, 13, 5, (twin_output){{0, 0, 0}});
    expect_pixel(state, with_input(pass, "colour", across((vec4){0.05f})), 10, 5,
                 (twin_output){{0, 1, 0}});
}

static void the_plate_has_the_matches_and_bridges_the_backdrop(void **state)
{
    enum { POINTS = 2 * SIDE - 1 };
    gpu *gpu = test_gpu(state);
    float_image hole = ZEROS, colour = across((vec4){0.05f});
    for (int x = 6; x <= 10; x++) {
        with_column(hole, x, (vec4){1});
        with_column(colour, x, (vec4){9});
    }
    uint32_t matches[POINTS][POINTS][2] = {[10][16] = {3, 4}};
    gpu_texture *inputs[] = {gpu_acquire(gpu, "field", POINTS, POINTS, GPU_RG32UI),
                             upload_floats(gpu, hole), upload_floats(gpu, colour)};
    gpu_write(gpu, inputs[0], matches);
    gpu_pair plate = gpu_acquire_pair(gpu, "plate", SIDE, SIDE, GPU_RGBA32F);
    gpu_run(gpu,
            &(gpu_pass){
                .shader = "paint/plate",
                .inputs = {{"field", inputs[0]}, {"hole", inputs[1]}, {"key_colour", inputs[2]}},
                .uniforms = {{"subdivision", {2}}},
                .target = plate.front,
                .second_target = plate.back});
    float_image offsets = read_floats(gpu, plate.front);
    assert_texel(floats_at(offsets, 8, 5), -6.5f, -3);
    assert_texel(floats_at(offsets, 2, 5), 0);
    assert_texel(floats_at(read_floats(gpu, plate.back), 8, 5), 0.4f, 0, 0, 1);
    gpu_release_pair(gpu, &plate);
    for (int i = 0; i < COUNT_OF(inputs); i++)
        gpu_release(gpu, &inputs[i]);
}

static void the_plate_shows_only_where_a_still_camera_sees_the_backdrop(void **state)
{
    const twin_output plated = {{4, -2, 1, 0}}, tracked = {{1, 1, 0, 3}};
    pass_fixture pass = {"paint/apply_plate",
                         SIDE,
                         SIDE,
                         4,
                         0,
                         {{{"offsets", flat(tracked.first)},
                           {"plate", flat((vec4){4, -2})},
                           {"silhouette", ONES},
                           {"stillness", row_of(1)},
                           {"colour", grey(100)},
                           {"backdrop", grey(190)},
                           {"gain", flat((vec4){0.5f, 0.5f, 0.5f, 1})}}}};
    expect_pixel(state, pass, 5, 5, plated);
    expect_pixel(state, with_input(pass, "plate", ZEROS), 5, 5, tracked);
    expect_pixel(state, with_input(pass, "silhouette", flat((vec4){-0.1f})), 5, 5, tracked);
    expect_pixel(state, with_input(pass, "stillness", row_of(0)), 5, 5, tracked);
    expect_pixel(state, with_input(pass, "colour", grey(60)), 5, 5, tracked);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(the_hole_tells_the_subjects_paint_from_plain_footage_beside_it),
        in_both_stages(the_plate_has_the_matches_and_bridges_the_backdrop),
        in_both_stages(the_plate_shows_only_where_a_still_camera_sees_the_backdrop),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
