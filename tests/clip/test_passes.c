/* The driver's own passes, on cases worked out by hand. */
#include "support/pass_fixture.h"

static void a_resized_flow_is_in_the_new_pixels(void **state)
{
    pass_fixture pass = {"clip/resize_flow",
                         8,
                         3,
                         2,
                         0,
                         {{{"flow", flat_floats(4, 1, (vec4){1.5f, -1})}}, {{"size", {8, 3}}}}};
    expect_pixel(state, pass, 5, 1, (twin_output){{3, -3}});
}

static void a_cut_out_keeps_the_kind_of_alpha(void **state)
{
    pass_fixture pass = {
        "clip/cut_out",
        1,
        1,
        4,
        0,
        {{{"frame", flat_floats(1, 1, (vec4){8, -1, 0.5f, 0.5f})},
          {"matte", flat_floats(1, 1, (vec4){0, 0, 0, 0.25f})}},
         {{"is_premultiplied", {1}}, {"channels", {4}}, {"least_cover", {FSY_LEAST_COVER}}}}};
    expect_pixel(state, pass, 0, 0, (twin_output){{2, -0.25f, 0.125f, 0.125f}});
    pass.arguments.uniforms[0].value[0] = 0;
    expect_pixel(state, pass, 0, 0, (twin_output){{8, -1, 0.5f, 0.125f}});
    pass.arguments.inputs[1].texels = flat_floats(1, 1, (vec4){0, 0, 0, 0.001f});
    expect_pixel(state, pass, 0, 0, (twin_output){{0}});
}

static void layers_are_laid_over_each_other(void **state)
{
    pass_fixture pass = {"clip/composite",
                         1,
                         1,
                         4,
                         0,
                         {{{"front", flat_floats(1, 1, (vec4){1, 0, 0, 0.5f})},
                           {"paint", flat_floats(1, 1, (vec4){0.8f, 0.5f})},
                           {"background", flat_floats(1, 1, (vec4){0, 0, 1})}},
                          {{"channels", {4, 2, 3}}, {"base"}}}};
    expect_pixel(state, pass, 0, 0, (twin_output){{0.7f, 0.2f, 0.45f, 1}});
    pass.arguments.uniforms[0].value[2] = 0;
    expect_pixel(state, pass, 0, 0,
                 (twin_output){{0.7f / 0.75f, 0.2f / 0.75f, 0.2f / 0.75f, 0.75f}});
    pass_fixture alpha = {
        "clip/alpha",
        1,
        1,
        1,
        0,
        {{{"picture", flat_floats(1, 1, (vec4){0.8f, 0.3f})}}, {{"channels", {2}}}}};
    expect_pixel(state, alpha, 0, 0, (twin_output){{0.3f}});
    alpha.arguments.uniforms[0].value[0] = 3;
    expect_pixel(state, alpha, 0, 0, (twin_output){{1}});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(a_resized_flow_is_in_the_new_pixels),
        in_both_stages(a_cut_out_keeps_the_kind_of_alpha),
        in_both_stages(layers_are_laid_over_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
