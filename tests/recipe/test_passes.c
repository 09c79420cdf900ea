/* The passes that stylize a photo, and the colour transfer, on cases worked out by hand. */
#include "recipe/colour_transfer.h"
#include "support/pass_fixture.h"

#define FLAT(...) flat_floats(4, 4, (vec4){__VA_ARGS__})
#define GREY(level) FLAT(level, level, level)

static void a_picture_is_split_into_brushwork_and_guides(void **state)
{
    pass_fixture flatten = {
        "recipe/flatten", 4, 4, 3, 0, {{{"picture", FLAT(0.2f, 0.25f)}}, {{"channels", {2}}}}};
    expect_pixel(state, flatten, 1, 1, (twin_output){{0.8f, 0.8f, 0.8f}});
    pass_fixture bands = {
        "recipe/brush_bands",
        4,
        4,
        4,
        0,
        {{{"picture", FLAT(0.9f, 0.5f, 0.1f)}, {"fine", GREY(0.6f)}, {"coarse", GREY(0.5f)}}}};
    expect_pixel(state, bands, 1, 1, (twin_output){{0.4f, 0, -0.4f, 0.1f}});
    pass_fixture brush = {"recipe/brushwork",
                          4,
                          4,
                          1,
                          2,
                          {{{"bands", FLAT(0.15f, 0.15f, 0.15f, 0.3f)}}, {{"contrast", {0.1}}}}};
    expect_pixel(state, brush, 1, 1, (twin_output){{0.5f + 1.2f / 5}, {1.44f, 0.09f}});
    pass_fixture guides = {
        "recipe/brush_guides",
        4,
        4,
        2,
        2,
        {{{"bands", FLAT(0, 0, 0, 0.3f)}, {"energies", FLAT(0.64f, 0.035f * 0.035f)}},
         {{"is_photo"}, {"edge_scale", {0.4}}}}};
    expect_pixel(state, guides, 1, 1, (twin_output){{0.74f, 0.4f}, {0.25f, 1}});
    guides.arguments.uniforms[0].value[0] = 1;
    expect_pixel(state, guides, 1, 1, (twin_output){{0.74f, 0.25f}, {0.25f, 1}});
}

static void the_photo_is_graded_and_gets_the_strokes(void **state)
{
    const float grade[3][4] = {{1}, {0, 0.5f}, {0, 0, 1, 0.1f}};
    pass_fixture pass = {"recipe/repaint",
                         4,
                         4,
                         4,
                         0,
                         {{{"photo", FLAT(0, 0, 0, 0.7f)},
                           {"flattened", GREY(0.5f)},
                           {"strokes", GREY(0.6f)},
                           {"bands", FLAT(0, 0, 0, 0.5f)},
                           {"modulation", FLAT(0.5f)}},
                          {{"channels", {4}},
                           {"radius", {0.3, 0.3}},
                           {"grade", .array = grade[0]},
                           {"contrast", {0.1}},
                           {"tint_share", {1}}}}};
    expect_pixel(state, pass, 1, 1, (twin_output){{0.45f, 0.25f, 0.55f, 0.7f}});
}

static void the_transfer_gives_the_other_s_mean_and_covariance(void **state)
{
    (void)state;
    enum { SIDE = 32, COUNT = SIDE * SIDE };
    float_image photo = random_floats(SIDE, SIDE, 0, 1), painting = random_floats(SIDE, SIDE, 0, 1);
    for (vec4 *at = painting.texels; at < painting.texels + COUNT; at++)
        *at = (vec4){0.2f + 0.5f * (*at)[0], 0.6f * (*at)[0] + 0.4f * (*at)[1], 0.7f * (*at)[2]};
    colour_moments from = recipe_measure_colours((const float(*)[4])photo.texels, COUNT);
    colour_moments to = recipe_measure_colours((const float(*)[4])painting.texels, COUNT);
    float grade[3][4];
    recipe_transfer_colours(&from, &to, grade);
    for (vec4 *at = photo.texels; at < photo.texels + COUNT; at++) {
        vec4 given = *at;
        for (int c = 0; c < 3; c++)
            (*at)[c] = grade[c][0] * given[0] + grade[c][1] * given[1] + grade[c][2] * given[2] +
                       grade[c][3];
    }
    colour_moments made = recipe_measure_colours((const float(*)[4])photo.texels, COUNT);
    for (int i = 0; i < 9; i++) {
        assert_float_equal(made.mean[i % 3], to.mean[i % 3], 1e-5);
        assert_float_equal(made.covariance[i / 3][i % 3], to.covariance[i / 3][i % 3], 1.1e-3);
    }
}

static int clean_up(void **state)
{
    return free_floats(state) | close_sessions(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(a_picture_is_split_into_brushwork_and_guides),
        in_both_stages(the_photo_is_graded_and_gets_the_strokes),
        cmocka_unit_test(the_transfer_gives_the_other_s_mean_and_covariance),
    };
    return cmocka_run_group_tests(tests, NULL, clean_up);
}
