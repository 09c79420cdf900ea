/* What the library says of its methods, held against what they do. */
#include "support/video_fixture.h"

#include "base/maths.h"

#include <string.h>

enum { WIDTH = 48, HEIGHT = 32, LAST = 2, METHOD_COUNT = FSY_METHOD_FIX + 1 };

static const scene SHOT = {WIDTH, HEIGHT, .pan = {0.7f, -0.3f}, .radius = 8};

typedef uint8_t picture[HEIGHT][WIDTH][3];

/* Black, with that colour in the columns from `first` to before `end`. */
static fsy_lit_image stripe(picture pixels, int first, int end, uint32_t colour)
{
    for (int i = 0; i < WIDTH * HEIGHT * 3; i++) {
        int x = i / 3 % WIDTH;
        pixels[i / 3 / WIDTH][x][i % 3] =
            x >= first && x < end ? colour >> (16 - i % 3 * 8) & 255 : 0;
    }
    return (fsy_lit_image){{WIDTH, HEIGHT, 3, FSY_U8, pixels}};
}

static uint32_t inputs_read;
static bool keys_are_mattes;

static bool lend(void *user, const fsy_request *request, fsy_image *image)
{
    video_fixture *set = user;
    static picture drawn;
    inputs_read |= FSY_INPUT_BIT(request->input);
    fsy_image_free(&set->lent);
    if (request->input == FSY_INPUT_MASK || (request->input == FSY_INPUT_KEY && keys_are_mattes))
        *image = stripe(drawn, 10, 20, 0xffffff).image;
    else if (request->input != FSY_INPUT_FLOW && request->input != FSY_INPUT_STROKES)
        *image = set->lent = request->input == FSY_INPUT_KEY
                                 ? video_fixture_key(set, request->frame)
                                 : scene_film(&SHOT, request->frame);
    return true;
}

static void render_as_described(void **state, fsy_method method)
{
    video_fixture *set = video_fixture_open(SHOT);
    set->params.passes = fsy_method_info(method, NULL).passes;
    fsy_method_facts facts = fsy_method_info(method, &set->params);
    set->video.read = lend;
    set->video.has_flow = set->video.has_strokes = true;
    set->video.has_masks = facts.inputs & FSY_INPUT_BIT(FSY_INPUT_MASK);
    set->video.guide_count = facts.inputs & FSY_INPUT_BIT(FSY_INPUT_GUIDE) ? 1 : 0;
    keys_are_mattes = facts.keys_are_mattes;
    inputs_read = 0;
    const fsy_clip clip = {method, 0, LAST, (int[]){0, LAST}, 2, .last_wanted = LAST};
    fsy_stretch stretch;
    assert_ok(fsy_plan_stretch(&clip, 1, &stretch));
    assert_int_equal(stretch.is_keyless, facts.needs_whole_shots);

    fsy_render *render;
    const fsy_frame *frame;
    assert_ok(fsy_render_open(*state, &set->video, &set->params, &clip, &render));
    for (int number = 0; number <= LAST; number++) {
        assert_ok(fsy_render_next(render, &frame));
        assert_int_equal(frame->image.channels, facts.result_channels ? facts.result_channels : 3);
    }
    fsy_render_close(render);
    assert_int_equal(inputs_read, facts.inputs);
    enum { PICTURE_BYTES = 4, HEADER_BYTES = 256 };
    size_t most = (size_t)WIDTH * HEIGHT * (size_t)(PICTURE_BYTES + facts.spooled_bytes);
    assert_in_range(set->spooled[1].size, most / 4, most + HEADER_BYTES);
    video_fixture_close(set);
}

static void each_method_reads_spools_and_makes_what_it_says(void **state)
{
    for (fsy_method method = 0; method < (fsy_method)METHOD_COUNT; method++)
        render_as_described(state, method);
    assert_int_equal(fsy_method_info((fsy_method)METHOD_COUNT, NULL).inputs, 0);
}

static void a_taken_picture_outlasts_its_render(void **state)
{
    video_fixture *set = video_fixture_open(SHOT);
    assert_ok(video_fixture_run(state, set, stretch_from(0, LAST)));
    const fsy_clip clip = {.last = LAST, (int[]){0}, 1, .last_wanted = LAST};
    fsy_image taken[LAST + 1];
    fsy_render *render;
    const fsy_frame *frame;
    assert_ok(fsy_render_open(*state, &set->video, NULL, &clip, &render));
    for (int number = 0; number <= LAST; number++) {
        assert_ok(fsy_render_next(render, &frame));
        assert_null(fsy_render_take(render, &set->results[0]).pixels);
        taken[number] = fsy_render_take(render, &frame->image);
        assert_null(frame->image.pixels);
    }
    fsy_render_close(render);
    for (int number = 0; number <= LAST; number++) {
        assert_memory_equal(taken[number].pixels, set->results[number].pixels, sizeof(picture));
        fsy_image_free(&taken[number]);
    }
    video_fixture_close(set);
}

static void only_a_search_needs_room_for_a_patch(void **state)
{
    (void)state;
    video_fixture *set = video_fixture_open(SHOT);
    set->params.patch_size = HEIGHT + 1;
    fsy_clip clip = {.keys = (int[]){0}, 1};
    assert_fails(fsy_check_clip(&set->video, &set->params, &clip), FSY_BAD_ARGUMENT,
                 "than a patch");
    clip.method = FSY_METHOD_DEFLICKER;
    assert_ok(fsy_check_clip(&set->video, &set->params, &clip));
    assert_int_equal(fsy_method_info(clip.method, &set->params).idle_setting,
                     offsetof(fsy_video_params, patch_size));
    video_fixture_close(set);
}

static void an_aspect_may_differ_by_rounding(void **state)
{
    (void)state;
    double stretch;
    assert_ok(fsy_check_aspect(&(fsy_image){960, 512}, 960, 540, &stretch));
    assert_float_equal(stretch, 540.0 / 512 - 1, 1e-6);
    assert_ok(fsy_check_aspect(&(fsy_image){9, 5}, 16, 10, NULL));
    assert_fails(fsy_check_aspect(&(fsy_image){960, 500}, 960, 540, NULL), FSY_BAD_ARGUMENT,
                 "the aspect differs");
    assert_fails(fsy_check_aspect(&(fsy_image){0, 5}, 16, 10, NULL), FSY_BAD_ARGUMENT, "two sizes");
}

static fsy_status check_stripe(fsy_input_check *check, int end, uint32_t colour)
{
    static picture pixels;
    fsy_lit_image key = stripe(pixels, 0, end, colour);
    return fsy_check_key(check, "it", 7, &key, NULL);
}

static void mattes_that_mark_different_objects_change_the_method(void **state)
{
    (void)state;
    fsy_input_check check = {FSY_METHOD_ROTO, .key_count = 4};
    assert_ok(check_stripe(&check, 0, 0));
    assert_ok(check_stripe(&check, 9, 0xff0000));
    assert_ok(check_stripe(&check, WIDTH, 0xff0000));
    assert_non_null(strstr(check.note, "it covers the whole frame"));
    assert_int_equal(check.method, FSY_METHOD_ROTO);
    assert_ok(check_stripe(&check, 9, 0x00ff00));
    assert_string_equal(check.note, "");
    assert_int_equal(check.method, FSY_METHOD_ROTO_ACROSS_KEYS);
    assert_memory_equal(check.params.objects, ((uint32_t[]){0xff0000, 0x00ff00, 0}), 12);
    assert_int_equal(fsy_method_info(check.method, &check.params).result_channels, 3);
}

static void keys_are_refused_only_when_none_is_of_use(void **state)
{
    (void)state;
    fsy_input_check mattes = {FSY_METHOD_ROTO, .key_count = 2};
    assert_ok(check_stripe(&mattes, WIDTH, 0xffffff));
    assert_fails(check_stripe(&mattes, 0, 0), FSY_BAD_ARGUMENT, "it is empty, and no other");
    fsy_input_check plates = {FSY_METHOD_REMOVE, .key_count = 1}, holes = plates;
    holes.is_traced = true;
    assert_ok(check_stripe(&plates, WIDTH, 0xffffff));
    assert_fails(check_stripe(&holes, WIDTH, 0xffffff), FSY_BAD_ARGUMENT, "or is no mask");
    assert_fails(check_stripe(&holes, 0, 0), FSY_BAD_ARGUMENT, "it is empty");

    picture pixels;
    fsy_lit_image frame = stripe(pixels, 5, 30, 0x808080);
    fsy_input_check edits = {FSY_METHOD_RETOUCH, .key_count = 2};
    assert_ok(fsy_check_key(&edits, "it", 3, &frame, &frame));
    assert_non_null(strstr(edits.note, "fade out"));
    assert_fails(fsy_check_key(&edits, "it", 4, &frame, &frame), FSY_BAD_ARGUMENT,
                 "same as frame 4");
    fsy_input_check paintings = {FSY_METHOD_PAINT, .key_count = 1, .frame_count = 2};
    assert_ok(fsy_check_key(&paintings, "it", 3, &frame, &frame));
    assert_non_null(strstr(paintings.note, "looks just like frame 3"));
}

static void masks_must_leave_a_background_and_be_no_labels(void **state)
{
    (void)state;
    picture pixels;
    fsy_image mask = stripe(pixels, 0, WIDTH, 0xffffff).image;
    assert_ok(fsy_check_mask(&(fsy_input_check){FSY_METHOD_PAINT}, "it", &mask));
    assert_fails(fsy_check_mask(&(fsy_input_check){FSY_METHOD_REMOVE}, "it", &mask),
                 FSY_BAD_ARGUMENT, "it covers the whole frame");
    fsy_input_check check = {FSY_METHOD_REMOVE};
    memset(pixels, 1, WIDTH);
    mask = (fsy_image){WIDTH, 1, 1, FSY_U8, pixels};
    assert_ok(fsy_check_mask(&check, "it", &mask));
    assert_fails(fsy_check_all_masks(&check, "all", true, false), FSY_BAD_ARGUMENT, "nearly black");
    assert_fails(fsy_check_all_masks(&check, "all", false, true), FSY_BAD_ARGUMENT, "is empty");
    assert_ok(fsy_check_all_masks(&check, "all", false, false));
    assert_non_null(strstr(check.note, "no mask has any white"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_fragment_stage(each_method_reads_spools_and_makes_what_it_says),
        in_fragment_stage(a_taken_picture_outlasts_its_render),
        cmocka_unit_test(only_a_search_needs_room_for_a_patch),
        cmocka_unit_test(an_aspect_may_differ_by_rounding),
        cmocka_unit_test(mattes_that_mark_different_objects_change_the_method),
        cmocka_unit_test(keys_are_refused_only_when_none_is_of_use),
        cmocka_unit_test(masks_must_leave_a_background_and_be_no_labels),
    };
    return cmocka_run_group_tests(tests, NULL, close_sessions);
}
