/* The passes that measure the error, and make what goes out beside the paint. */
#include "video/paint/fields.h"

#include <math.h>

static void the_error_counts_colour_and_what_is_untracked(void **state)
{
    pass_fixture pass = {"paint/error_map",
                         2,
                         2,
                         1,
                         0,
                         {{{"nnf", ZEROS},
                           {"tracked", halves((vec4){0, 0, 1}, (vec4){0})},
                           {"gain", ONES},
                           {"frame", grey(12)},
                           {"key_frame", grey(10)}},
                          {{"node_size", {1}}, {"spacing", {SIDE / 2.0, SIDE / 2.0}}}}};
    expect_pixel(state, pass, 0, 1, (twin_output){{log2f(1 + 48 / 8.0f) / 16}});
    expect_pixel(state, pass, 1, 1, (twin_output){{log2f(1 + 348 / 8.0f) / 16}});
}

static void keep_luma_gives_up_saturation_first(void **state)
{
    pass_fixture pass = {
        "clip/keep_luma",
        1,
        1,
        4,
        0,
        {{{"painted", flat((vec4){0.4f, 0.3f, 0.3f, 0.5f})}, {"frame", grey(127.5f)}},
         {{"is_grey", {0}}, {"is_bounded", {1}}, {"frame_channels", {3}}}}};
    expect_pixel(state, pass, 0, 0, (twin_output){{0.5701f, 0.4701f, 0.4701f, 0.5f}});
    pass.arguments.inputs[1].texels = grey(255);
    expect_pixel(state, pass, 0, 0, (twin_output){{1, 1, 1, 0.5f}});
    pass.arguments.uniforms[2].value[0] = 2; /* grey with alpha, which is clear and then is not */
    pass.arguments.inputs[1].texels = flat((vec4){0.5f, 0});
    expect_pixel(state, pass, 0, 0, (twin_output){{0.4f, 0.3f, 0.3f, 0.5f}});
    pass.arguments.inputs[1].texels = flat((vec4){0.5f, 0.25f});
    expect_pixel(state, pass, 0, 0, (twin_output){{0.5701f, 0.4701f, 0.4701f, 0.5f}});
}

static void keep_luma_leaves_floats_below_zero(void **state)
{
    float_image wide = flat((vec4){0.8f, 0.2f, -0.1f, 1});
    pass_fixture pass = {"clip/keep_luma",
                         1,
                         1,
                         4,
                         0,
                         {{{"painted", wide}, {"frame", wide}},
                          {{"is_grey", {0}}, {"is_bounded", {0}}, {"frame_channels", {3}}}}};
    expect_pixel(state, pass, 0, 0, (twin_output){{0.8f, 0.2f, -0.1f, 1}});
}

static void passes_follow_the_chosen_key(void **state)
{
    float_image choice = halves((vec4){0}, (vec4){1});
    pass_fixture sources = {"paint/st_map_pass",
                            SIDE,
                            SIDE,
                            2,
                            1,
                            {{{"nnf", flat((vec4){0.25f})},
                              {"later_nnf", flat((vec4){0, 2})},
                              {"tracked", ZEROS},
                              {"later_tracked", flat((vec4){0, 0, 0.75f})},
                              {"choice", choice}},
                             {{"node_size", {2}}}}};
    expect_pixel(state, sources, 3, 0, (twin_output){{0.25f, 15.5f / SIDE}, {0.75f}});
    expect_pixel(state, sources, 9, 0, (twin_output){{9.5f / SIDE, 11.5f / SIDE}, {0.75f}});

    float_image ten_levels = flat((vec4){log2f(1 + 1200 / 8.0f) / 16});
    pass_fixture error = {"paint/error_pass",
                          SIDE,
                          SIDE,
                          1,
                          0,
                          {{{"error", ZEROS}, {"later_error", ten_levels}, {"choice", choice}}}};
    expect_pixel(state, error, 3, 0, (twin_output){{0}});
    expect_pixel(state, error, 9, 0, (twin_output){{10 / 255.0f}});
    pass_fixture share = {
        "paint/untracked_share",
        1,
        1,
        1,
        0,
        {{{"error", choice}, {"later_error", ten_levels}}, {{"zones", {1}}, {"samples", {8}}}}};
    expect_pixel(state, share, 0, 0, (twin_output){{0.5f}});
    /* Paint only where it is tracked, and then only where it is not. */
    for (int is_lost = 0; is_lost < 2; is_lost++) {
        float_image painted = halves((vec4){0, (float)!is_lost}, (vec4){0, (float)is_lost});
        probe_variant with_alpha = {"#define ALPHA 1\n", {{{"painted", painted}}}};
        assert_true(floats_at(probe_pass(state, share, with_alpha).first, 0, 0)[0] ==
                    (float)is_lost);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(the_error_counts_colour_and_what_is_untracked),
        in_both_stages(keep_luma_gives_up_saturation_first),
        in_both_stages(keep_luma_leaves_floats_below_zero),
        in_both_stages(passes_follow_the_chosen_key),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
