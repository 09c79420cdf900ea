/* Each pass that makes the pixels of a frame from one key, on a case worked out by hand. */
#include "support/painting.h"
#include "video/paint/fields.h"

#include <math.h>

static pass_fixture render_of(float_image shown, float_image key, double relight)
{
    return (pass_fixture){"paint/render",
                          SIDE,
                          SIDE,
                          1,
                          0,
                          {{{"shown", shown},
                            {"key", key},
                            {"smooth_shown", shown},
                            {"gain", flat((vec4){0.5f, 0.5f, 0.5f, 1})},
                            {"frame", ZEROS},
                            {"key_frame", ZEROS},
                            {"motion", ZEROS},
                            {"last", ONES},
                            {"tint", ZEROS},
                            {"answer", ZEROS}},
                           {NO_ALPHA,
                            {"node_size", {1}},
                            {"colour_share", {1}},
                            {"relight", {relight}},
                            {"is_grey", {0}}}}};
}

static void render_is_cubic_relit_and_faded(void **state)
{
    float_image edge = halves((vec4){0}, (vec4){0.8f});
    expect_pixel(state, render_of(flat((vec4){0.5f}), edge, 0), 7, 3, (twin_output){{0.4f}});
    expect_pixel(state, render_of(flat((vec4){0.5f}), edge, 0), 8, 3, (twin_output){{0.8f}});
    expect_pixel(state, render_of(ZEROS, edge, 0.5), 9, 3, (twin_output){{0.6f}});
    expect_pixel(state, render_of(flat((vec4){0, 0, 0.25f}), edge, 0), 3, 3,
                 (twin_output){{0.25f}});
}

static void render_mixes_only_at_a_seam(void **state)
{
    pass_fixture pass =
        render_of(halves((vec4){-4, 0, 0, 1}, (vec4){5, 0, 0, 1}), halves((vec4){0}, (vec4){1}), 0);
    const float column = 2 / 3.0f + 2 * 0.5f;
    expect_pixel(state, pass, 7, 3, (twin_output){{column / (2 * column + 1 + 4 / 3.0f)}});
    expect_pixel(state, pass, 6, 3, (twin_output){{0}});
}

static gpu_texture *render_noise(gpu *gpu, const char *defines, const gpu_texture *key,
                                 const gpu_texture *shown)
{
    gpu_texture *rows = gpu_acquire(gpu, "rows", SIDE, SIDE, GPU_RGBA32UI),
                *zeros = upload_floats(gpu, ZEROS);
    gpu_texture *image = gpu_acquire(gpu, "image", SIDE, SIDE, GPU_RGBA32F);
    gpu_run(gpu, &(gpu_pass){.shader = "paint/rows", .inputs = {{"picture", key}}, .target = rows});
    gpu_run(gpu, &(gpu_pass){.shader = "paint/render",
                             .defines = defines,
                             .inputs = {{"shown", shown},
                                        {"smooth_shown", shown},
                                        {"key", key},
                                        {"key_rows", rows},
                                        {"gain", zeros},
                                        {"motion", zeros},
                                        {"frame", zeros},
                                        {"key_frame", zeros},
                                        {"last", zeros},
                                        {"tint", zeros},
                                        {"answer", zeros}},
                             .uniforms = {{"node_size", {1}},
                                          {"colour_share", {1}},
                                          {"relight", {0}},
                                          {"is_grey", {0}}},
                             .target = image});
    gpu_release(gpu, &rows);
    gpu_release(gpu, &zeros);
    return image;
}

static void a_key_in_rows_paints_as_the_key_itself(void **state)
{
    gpu *gpu = test_gpu(state);
    const char *const defines[][2] = {{"#define ALPHA -1", "#define ALPHA -1\n#define KEY_ROWS"},
                                      {"#define ALPHA 3", "#define ALPHA 3\n#define KEY_ROWS"}};
    fsy_image noise = picture_noise(SIDE, SIDE, 4, FSY_U8, 1);
    float_image offsets = random_floats(SIDE, SIDE, -4, 4);
    for (int i = 0; i < SIDE * SIDE; i++)
        offsets.texels[i][2] = offsets.texels[i][3] = 0;
    gpu_texture *key = gpu_upload(gpu, "key", &noise, 0), *shown = upload_floats(gpu, offsets);
    for (int i = 0; i < COUNT_OF(defines); i++) {
        gpu_pair images = {render_noise(gpu, defines[i][0], key, shown),
                           render_noise(gpu, defines[i][1], key, shown)};
        assert_pictures_agree(picture_of_texture(gpu, images.front),
                              picture_of_texture(gpu, images.back), 1e-3);
        gpu_release_pair(gpu, &images);
    }
    gpu_release(gpu, &key);
    gpu_release(gpu, &shown);
}

static void the_error_counts_colour_and_what_is_untracked(void **state)
{
    pass_fixture pass = {"paint/error_map",
                         2,
                         2,
                         1,
                         0,
                         {{{"shown", ZEROS},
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
        "paint/keep_luma",
        1,
        1,
        4,
        0,
        {{{"painted", flat((vec4){0.4f, 0.3f, 0.3f, 0.5f})}, {"frame", grey(127.5f)}},
         {{"is_grey", {0}}, {"is_bounded", {1}}}}};
    expect_pixel(state, pass, 0, 0, (twin_output){{0.5701f, 0.4701f, 0.4701f, 0.5f}});
    pass.arguments.inputs[1].texels = grey(255);
    expect_pixel(state, pass, 0, 0, (twin_output){{1, 1, 1, 0.5f}});
}

static void passes_follow_the_chosen_key(void **state)
{
    float_image choice = halves((vec4){0}, (vec4){1});
    pass_fixture places = {"paint/passes",
                           SIDE,
                           SIDE,
                           2,
                           1,
                           {{{"shown", flat((vec4){0.25f})},
                             {"later_shown", flat((vec4){0, 2})},
                             {"tracked", ZEROS},
                             {"later_tracked", flat((vec4){0, 0, 0.75f})},
                             {"choice", choice}},
                            {{"node_size", {2}}}}};
    expect_pixel(state, places, 3, 0, (twin_output){{0.25f, 15.5f / SIDE}, {0.75f}});
    expect_pixel(state, places, 9, 0, (twin_output){{9.5f / SIDE, 11.5f / SIDE}, {0.75f}});

    float_image ten_levels = flat((vec4){log2f(1 + 1200 / 8.0f) / 16});
    pass_fixture error = {"paint/difference",
                          SIDE,
                          SIDE,
                          1,
                          0,
                          {{{"error", ZEROS}, {"later_error", ten_levels}, {"choice", choice}}}};
    expect_pixel(state, error, 3, 0, (twin_output){{0}});
    expect_pixel(state, error, 9, 0, (twin_output){{10 / 255.0f}});
    pass_fixture share = {"paint/unexplained",
                          1,
                          1,
                          1,
                          0,
                          {{{"error", choice}, {"later_error", ten_levels}}, {{"regions", {1}}}}};
    expect_pixel(state, share, 0, 0, (twin_output){{0.5f}});
}

static int free_all(void **state)
{
    return free_floats(state) | free_pictures(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(render_is_cubic_relit_and_faded),
        in_both_stages(render_mixes_only_at_a_seam),
        in_both_stages(a_key_in_rows_paints_as_the_key_itself),
        in_both_stages(the_error_counts_colour_and_what_is_untracked),
        in_both_stages(keep_luma_gives_up_saturation_first),
        in_both_stages(passes_follow_the_chosen_key),
    };
    return cmocka_run_group_tests(tests, NULL, free_all);
}
