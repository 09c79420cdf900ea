/* The GPU layer: the pool, transfers, the ways to run a pass, and failures that latch. */
#include "gpu/state.h"
#include "support/painting.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 37, HEIGHT = 29 };

static gpu_texture *upload_noise(gpu *gpu, uint32_t seed)
{
    fsy_image noise = picture_noise(WIDTH, HEIGHT, 4, FSY_F32, seed);
    return gpu_upload(gpu, "noise", &noise, 0);
}

/* Writes `gain` times the input, plus the input. */
static gpu_pass scaling(const gpu_texture *input, double gain, gpu_texture *target)
{
    return (gpu_pass){.shader = "recipe/combine",
                      .inputs = {{"first", input}, {"second", input}},
                      .uniforms = {{"gain", {gain}}, {"offset", {0}}},
                      .target = target};
}

static void the_pool_hands_back_only_idle_textures_of_the_same_shape(void **state)
{
    gpu *gpu = test_gpu(state);
    const fsy_resources *now = gpu_resources(gpu), before = *now;
    gpu_pair pair = gpu_acquire_pair(gpu, "pair", 11, 7, GPU_RG32F), first = pair;
    assert_ptr_not_equal(pair.front, pair.back);
    assert_int_equal(now->bytes - before.bytes, 2 * 11 * 7 * 8);
    assert_int_equal(now->textures_in_use, 2);
    gpu_release(gpu, &pair.back);
    gpu_release(gpu, &pair.back);
    assert_null(pair.back);
    gpu_texture *others[] = {gpu_acquire(gpu, "pair", 7, 11, GPU_RG32F),
                             gpu_acquire(gpu, "pair", 11, 7, GPU_RG32UI),
                             gpu_acquire_array(gpu, "pair", 11, 7, 2, GPU_RG32F)};
    pair.back = gpu_acquire(gpu, "another name", 11, 7, GPU_RG32F);
    assert_ptr_equal(pair.back, first.back);
    assert_int_equal(now->allocations - before.allocations, 2 + COUNT_OF(others));
    for (int i = 0; i < COUNT_OF(others); i++)
        gpu_release(gpu, &others[i]);
    gpu_release_pair(gpu, &pair);
}

static void the_pool_does_not_grow_with_each_new_shape(void **state)
{
    gpu *gpu = test_gpu(state);
    uint64_t bytes = 0;
    for (int i = 0; i < 30; i++) {
        gpu_texture *texture = gpu_acquire(gpu, "large", 1024 + i, 1024, GPU_RGBA32F);
        bytes += gpu_texture_bytes(texture);
        gpu_release(gpu, &texture);
        assert_ok(gpu_leave(gpu));
        assert_ok(gpu_enter(gpu));
    }
    assert_between(gpu_resources(gpu)->bytes, 0, bytes / 3.0);
}

static void images_of_every_shape_make_the_round_trip(void **state)
{
    gpu *gpu = test_gpu(state);
    uint32_t luck = 1;
    for (fsy_depth depth = FSY_U8; depth <= FSY_F32; depth++) {
        for (int channels = 1; channels <= 9; channels++) {
            int width = 2 * draw_between(&luck, 0, 9) + 1, height = draw_between(&luck, 1, 9);
            fsy_image sent = picture_noise(width, height, channels, depth, luck);
            fsy_image back = picture_blank(width, height, channels, depth);
            for (int first = (channels - 1) / 4 * 4; first >= 0; first -= 4) {
                gpu_texture *texture = gpu_upload(gpu, "plane", &sent, first);
                assert_near(sample_at(picture_of_texture(gpu, texture), width - 1, height - 1, 0),
                            sample_at(sent, width - 1, height - 1, first), 0);
                gpu_read_image(gpu, texture, &back, first);
                gpu_release(gpu, &texture);
            }
            assert_true(pictures_equal(back, sent));
        }
    }
}

/* Large enough for several threads to share its rows, which do not divide evenly. */
static void a_large_image_makes_the_round_trip(void **state)
{
    gpu *gpu = test_gpu(state);
    fsy_image sent = picture_noise(401, 331, 7, FSY_F32, 1);
    fsy_image back = picture_blank(sent.width, sent.height, sent.channels, sent.depth);
    gpu_texture *planes[2];
    assert_int_equal(gpu_upload_all(gpu, "plane", &sent, planes), 2);
    for (int i = 0; i < 2; i++) {
        assert_near(sample_at(picture_of_texture(gpu, planes[i]), 400, 330, 2),
                    sample_at(sent, 400, 330, 4 * i + 2), 0);
        gpu_read_image(gpu, planes[i], &back, 4 * i);
        gpu_release(gpu, &planes[i]);
    }
    assert_true(pictures_equal(back, sent));
}

/* Of five items, the first and the fourth land on texel 1, and the second and the last miss. */
static void a_scatter_counts_its_items_or_keeps_the_last(void **state)
{
    gpu *gpu = test_gpu(state);
    uint8_t places[][2] = {{8, 4}, {0, 4}, {12, 4}, {8, 4}, {16, 4}};
    gpu_texture *input = gpu_upload(gpu, "places", &(fsy_image){5, 1, 2, FSY_U8, places}, 0);
    gpu_texture *target = gpu_acquire(gpu, "landed", 3, 1, gpu_count_format(gpu));
    const int expected[2][3] = {{0, 2, 1}, {0, 4, 3}};
    for (int way = 0; way < 4; way++) {
        gpu_scatter(gpu, 5, 1,
                    &(gpu_pass){.shader = "selftest/scatter",
                                .inputs = {{"places", input}},
                                .target = target,
                                .scatter = {.keeps_last = way % 2, .on_host = way / 2}});
        for (int x = 0; x < 3; x++)
            assert_near(sample_at(picture_of_texture(gpu, target), x, 0, 0), expected[way % 2][x],
                        0);
    }
    gpu_release(gpu, &input);
    gpu_release(gpu, &target);
}

static void a_warm_up_changes_no_texture_and_happens_once(void **state)
{
    (void)state;
    fsy_session *session;
    assert_ok(fsy_open(NULL, &session));
    gpu *gpu = session->gpu;
    gpu_enter(gpu);
    gpu_texture *input = upload_noise(gpu, 1), *target = upload_noise(gpu, 2);
    fsy_image before = picture_of_texture(gpu, target);
    gpu_pass pass = scaling(input, 1, target);
    if (gpu_begin_warm_up(gpu)) {
        gpu_run(gpu, &pass);
        gpu_write(gpu, target, picture_blank(WIDTH, HEIGHT, 4, FSY_F32).pixels);
        gpu_end_warm_up(gpu);
    }
    assert_true(pictures_equal(picture_of_texture(gpu, target), before));
    gpu_run(gpu, &pass);
    assert_false(pictures_equal(picture_of_texture(gpu, target), before));
    assert_int_equal(gpu_resources(gpu)->programs_built, 1);
    assert_false(gpu_begin_warm_up(gpu));
    assert_ok(gpu_leave(gpu));
    fsy_close(session);
}

static void every_format_is_written_read_and_cleared(void **state)
{
    gpu *gpu = test_gpu(state);
    const void *texels = picture_noise(WIDTH, HEIGHT, 4, FSY_F32, 1).pixels;
    for (gpu_format format = GPU_R8; format <= GPU_RGBA32UI; format++) {
        gpu_texture *texture = gpu_acquire(gpu, "texels", WIDTH, HEIGHT, format);
        void *back = picture_blank(WIDTH, HEIGHT, 4, FSY_F32).pixels;
        gpu_write(gpu, texture, texels);
        gpu_read(gpu, texture, back);
        assert_memory_equal(back, texels, gpu_texture_bytes(texture));
        gpu_clear(gpu, texture);
        fsy_image cleared = picture_of_texture(gpu, texture);
        assert_pictures_agree(cleared, picture_blank(WIDTH, HEIGHT, cleared.channels, FSY_U8), 0);
        gpu_release(gpu, &texture);
    }
}

static void reads_overlap_and_keep_what_was_there_at_their_start(void **state)
{
    gpu *gpu = test_gpu(state);
    gpu_readback *reads[6];
    for (uint32_t i = 0; i < COUNT_OF(reads); i++) {
        gpu_texture *texture = upload_noise(gpu, i);
        reads[i] = gpu_begin_read(gpu, texture);
        gpu_release(gpu, &texture);
    }
    gpu_end_read(gpu, reads[0], NULL);
    for (uint32_t i = COUNT_OF(reads) - 1; i > 0; i--) {
        fsy_image back = picture_blank(WIDTH, HEIGHT, 4, FSY_F32);
        gpu_end_read_image(gpu, reads[i], &back, 0);
        assert_true(pictures_equal(back, picture_noise(WIDTH, HEIGHT, 4, FSY_F32, i)));
    }
}

/* Accumulating shows a pixel that two bands cover, as well as one that none does. */
static void bands_cover_each_pixel_of_the_part_once(void **state)
{
    gpu *gpu = test_gpu(state);
    const int fetches[] = {0, 400000, 1300000, 2000000000}; /* one band, 8 rows, 3 and 1 */
    const rect parts[] = {{0, 0, WIDTH, HEIGHT}, {3, 5, 33, 19}};
    gpu_texture *input = upload_noise(gpu, 1);
    fsy_image added = picture_of_texture(gpu, input);
    for (int i = 0; i < 2 * COUNT_OF(fetches); i++) {
        gpu_pass pass = scaling(input, 1, upload_noise(gpu, 2));
        pass.accumulate = true;
        pass.fetches = fetches[i / 2];
        pass.part = i % 2 ? parts[1] : (rect){0};
        fsy_image expected = picture_of_texture(gpu, pass.target);
        fsy_image inside = picture_mask(WIDTH, HEIGHT, parts[i % 2]);
        FOR_EACH_PIXEL (x, y, expected)
            for (int c = 0; c < 4; c++)
                put_sample(expected, x, y, c,
                           sample_at(expected, x, y, c) +
                               2 * sample_at(added, x, y, c) * sample_at(inside, x, y, 0));
        gpu_run(gpu, &pass);
        assert_pictures_agree(picture_of_texture(gpu, pass.target), expected, 1e-6);
        gpu_release(gpu, &pass.target);
    }
    gpu_release(gpu, &input);
}

static void only_idle_tiles_are_left_alone(void **state)
{
    gpu *gpu = test_gpu(state);
    const int fetches[] = {0, 400000, 2000000000};
    gpu_texture *input = upload_noise(gpu, 1);
    fsy_image added = picture_of_texture(gpu, input);
    for (int i = 0; i < 4 * COUNT_OF(fetches); i++) {
        int side = 4 << i % 4;
        fsy_image marks = picture_blank(divide_up(WIDTH, side), divide_up(HEIGHT, side), 1, FSY_U8);
        FOR_EACH_PIXEL (x, y, marks)
            put_sample(marks, x, y, 0, (x + 2 * y + i) % 3 == 0);
        gpu_texture *marked = gpu_upload(gpu, "marks", &marks, 0);
        gpu_pass pass = scaling(input, 1, upload_noise(gpu, 2));
        pass.accumulate = true;
        pass.fetches = fetches[i / 4];
        pass.idle = (gpu_tiles){marked, side};
        fsy_image expected = picture_of_texture(gpu, pass.target);
        FOR_EACH_PIXEL (x, y, expected)
            for (int c = 0; c < 4 && sample_at(marks, x / side, y / side, 0) == 0; c++)
                put_sample(expected, x, y, c,
                           sample_at(expected, x, y, c) + 2 * sample_at(added, x, y, c));
        gpu_run(gpu, &pass);
        assert_pictures_agree(picture_of_texture(gpu, pass.target), expected, 1e-6);
        gpu_release(gpu, &pass.target);
        gpu_release(gpu, &marked);
    }
    gpu_release(gpu, &input);
}

static void a_second_target_is_written_only_while_it_is_asked_for(void **state)
{
    gpu *gpu = test_gpu(state);
    fsy_image hole = picture_mask(WIDTH, HEIGHT, (rect){0, 0, WIDTH, 4});
    fsy_image rim = picture_mask(WIDTH, HEIGHT, (rect){0, 4, WIDTH, 1});
    gpu_texture *marked = gpu_upload(gpu, "hole", &hole, 0), *noise = upload_noise(gpu, 1);
    gpu_texture *first = gpu_acquire(gpu, "first", WIDTH, HEIGHT, GPU_RGBA32F);
    gpu_texture *second = gpu_acquire(gpu, "second", WIDTH, HEIGHT, GPU_R8);
    gpu_run(
        gpu,
        &(gpu_pass){
            .shader = "synth/seam_gap",
            .inputs = {{"marked", marked}, {"field", noise}, {"initial", noise}, {"style", noise}},
            .uniforms = {{"grid_size", {WIDTH, HEIGHT}}},
            .target = first,
            .second_target = second,
        });
    gpu_pass plain = scaling(noise, 0, first);
    gpu_run(gpu, &plain);
    assert_pictures_agree(picture_of_texture(gpu, first), picture_of_texture(gpu, noise), 0);
    gpu_clear(gpu, first);
    assert_pictures_agree(picture_of_texture(gpu, second), rim, 0);
    gpu_texture *used[] = {marked, noise, first, second};
    for (int i = 0; i < COUNT_OF(used); i++)
        gpu_release(gpu, &used[i]);
}

static void expect_refusal(gpu *gpu, gpu_pass pass, fsy_status status, const char *words)
{
    gpu_run(gpu, &pass);
    expect_gpu_failure(gpu, status, words);
}

static void a_pass_with_wrong_arguments_is_refused(void **state)
{
    gpu *gpu = test_gpu(state);
    gpu_texture *input = upload_noise(gpu, 1), *target = upload_noise(gpu, 2);
    gpu_texture *integers = gpu_acquire(gpu, "integers", WIDTH, HEIGHT, GPU_R32UI);
    expect_refusal(gpu, scaling(target, 1, target), FSY_GPU_ERROR, "is also the pass's target");
    expect_refusal(gpu, scaling(NULL, 1, target), FSY_GPU_ERROR, "is not set by the pass");
    expect_refusal(gpu, scaling(integers, 1, target), FSY_GPU_ERROR, "does not suit the format");
    gpu_pass pass = scaling(input, 1, target);
    pass.uniforms[0].name = "misspelt";
    expect_refusal(gpu, pass, FSY_GPU_ERROR, "recipe/combine, 'gain' is not set");
    pass.shader = "recipe/missing";
    expect_refusal(gpu, pass, FSY_BAD_ARGUMENT, "recipe/missing.glsl");
    fsy_image shallow = picture_blank(WIDTH, HEIGHT, 4, FSY_U8);
    gpu_read_image(gpu, target, &shallow, 0);
    expect_gpu_failure(gpu, FSY_GPU_ERROR, "does not fit");
    assert_true(pictures_equal(picture_of_texture(gpu, target),
                               picture_noise(WIDTH, HEIGHT, 4, FSY_F32, 2)));
    gpu_release(gpu, &input);
    gpu_release(gpu, &target);
    gpu_release(gpu, &integers);
}

static void after_a_failure_nothing_happens_and_the_first_cause_stands(void **state)
{
    gpu *gpu = test_gpu(state);
    gpu_texture *input = upload_noise(gpu, 1), *target = upload_noise(gpu, 2);
    fsy_image before = picture_of_texture(gpu, target);
    fsy_image untouched = picture_blank(WIDTH, HEIGHT, 4, FSY_F32);
    uint64_t allocations = gpu_resources(gpu)->allocations;
    gpu_fail(gpu, FSY_CANCELLED, "the first cause");
    assert_int_equal(gpu_fail(gpu, FSY_GPU_ERROR, "a later one"), FSY_CANCELLED);
    gpu_pass pass = scaling(input, 1, target);
    gpu_run(gpu, &pass);
    gpu_clear(gpu, target);
    gpu_write(gpu, target, untouched.pixels);
    gpu_read_image(gpu, target, &untouched, 0);
    gpu_texture *placeholder = gpu_acquire(gpu, "late", 123, 45, GPU_R8);
    assert_non_null(placeholder);
    gpu_release(gpu, &placeholder);
    expect_gpu_failure(gpu, FSY_CANCELLED, "the first cause");

    assert_int_equal(gpu_resources(gpu)->allocations, allocations);
    assert_true(pictures_equal(untouched, picture_blank(WIDTH, HEIGHT, 4, FSY_F32)));
    assert_true(pictures_equal(picture_of_texture(gpu, target), before));
    gpu_release(gpu, &input);
    gpu_release(gpu, &target);
}

static void a_texture_past_the_device_is_a_failure_that_names_it(void **state)
{
    gpu *gpu = test_gpu(state);
    int side = gpu_device(gpu)->max_side;
    gpu_acquire(gpu, "panorama", side + 1, 1, GPU_R8);
    expect_gpu_failure(gpu, FSY_BAD_ARGUMENT, "the panorama is");
    /* Other drivers may put off an allocation until its first use. */
    if (!gpu_device(gpu)->is_software)
        return;
    gpu_acquire_array(gpu, "terabyte", side, side, 256, GPU_RGBA32F);
    expect_gpu_failure(gpu, FSY_OUT_OF_MEMORY, "the terabyte");
}

static void poison_fills_a_texture_that_is_taken_from_the_pool(void **state)
{
    gpu *gpu = test_gpu(state);
    gpu_texture *texture = upload_noise(gpu, 1);
    gpu_release(gpu, &texture);
    gpu->poisons = true;
    texture = gpu_acquire(gpu, "poisoned", WIDTH, HEIGHT, GPU_RGBA32F);
    gpu->poisons = false;
    fsy_image held = picture_of_texture(gpu, texture);
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT * 4; i++)
        assert_true(isnan(fsy_image_get(&held, i)));
    gpu_release(gpu, &texture);
}

static void the_profile_counts_passes_and_their_pixels(void **state)
{
    enum { RUNS = 700 }; /* more than there are timer queries */
    fsy_options options = fsy_default_options();
    options.stage = fsy_device(*state)->stage;
    options.profile = true;
    fsy_session *session;
    assert_ok(fsy_open(&options, &session));
    gpu *gpu = session->gpu;
    gpu_enter(gpu);
    gpu_pass pass = scaling(upload_noise(gpu, 1), 1, upload_noise(gpu, 2));
    for (int i = 0; i <= RUNS; i++) {
        pass.label = i == RUNS ? "last" : NULL;
        gpu_run(gpu, &pass);
    }
    assert_ok(gpu_leave(gpu));
    fsy_timing timing = pass_timing(session, "combine");
    assert_int_equal(timing.count, RUNS);
    assert_near(timing.megapixels, RUNS * WIDTH * HEIGHT / 1e6, 1e-9);
    assert_int_equal(pass_timing(session, "last").count, 1);
    assert_null(fsy_profile(session, -1));
    fsy_close(session);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_fragment_stage(the_pool_hands_back_only_idle_textures_of_the_same_shape),
        in_fragment_stage(the_pool_does_not_grow_with_each_new_shape),
        in_fragment_stage(images_of_every_shape_make_the_round_trip),
        in_fragment_stage(a_large_image_makes_the_round_trip),
        in_both_stages(a_scatter_counts_its_items_or_keeps_the_last),
        cmocka_unit_test(a_warm_up_changes_no_texture_and_happens_once),
        in_both_stages(every_format_is_written_read_and_cleared),
        in_both_stages(reads_overlap_and_keep_what_was_there_at_their_start),
        in_both_stages(bands_cover_each_pixel_of_the_part_once),
        in_both_stages(only_idle_tiles_are_left_alone),
        in_both_stages(a_second_target_is_written_only_while_it_is_asked_for),
        in_both_stages(a_pass_with_wrong_arguments_is_refused),
        in_both_stages(after_a_failure_nothing_happens_and_the_first_cause_stands),
        in_fragment_stage(a_texture_past_the_device_is_a_failure_that_names_it),
        in_both_stages(poison_fills_a_texture_that_is_taken_from_the_pool),
        in_both_stages(the_profile_counts_passes_and_their_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, free_pictures);
}
