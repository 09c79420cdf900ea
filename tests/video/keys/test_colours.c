/* Evening out the colours of keys. */
#include "support/pass_fixture.h"
#include "support/picture.h"

#include <math.h>

enum { WIDTH = 64, HEIGHT = 48, KEYS = 3 };

typedef struct keyed_clip {
    fsy_image frames[KEYS], keys[KEYS];
    fsy_grade grades[KEYS];
    fsy_video video;
    fsy_clip plan;
} keyed_clip;

static const fsy_grade PAINT = {{{0, 0.6f, 0, 0.2f}, {0, 0, 0.6f, 0.2f}, {-0.6f, 0, 0, 0.8f}}};
static const fsy_grade WARM = {{{1.1f, 0, 0, 0.04f}, {0, 1, 0, 0}, {0, 0, 0.85f, 0}}};
static const fsy_grade PALE = {
    {{0.7f, 0.1f, 0.1f, 0.1f}, {0.1f, 0.7f, 0.1f, 0.1f}, {0.1f, 0.1f, 0.7f, 0.1f}}};
static const fsy_grade NEUTRAL = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

static fsy_image graded(fsy_image image, fsy_grade grade)
{
    fsy_image result = picture_blank(image.width, image.height, 3, FSY_U8);
    for (size_t i = 0; i < fsy_image_bytes(&result); i++) {
        const float *row = grade.rows[i % 3];
        float value = row[3];
        for (size_t c = 0; c < 3; c++)
            value += row[c] * fsy_image_get(&image, i - i % 3 + c);
        fsy_image_set(&result, i, value);
    }
    return result;
}

static void fill_colour(fsy_image image, rect part, const uint8_t colour[3])
{
    for (int i = 0; i < part.width * part.height * 3; i++)
        ((uint8_t *)image_pixel(&image, part.x + i / 3 % part.width,
                                part.y + i / 3 / part.width))[i % 3] = colour[i % 3];
}

static bool lend(void *user, const fsy_request *request, fsy_image *image)
{
    const keyed_clip *clip = user;
    *image = (request->input == FSY_INPUT_KEY ? clip->keys : clip->frames)[request->frame];
    return true;
}

/* Each frame shows another part of one kind of scenery, and each key has another cast. */
static void open_clip(keyed_clip *clip)
{
    static const int numbers[] = {0, 1, 2};
    const fsy_grade casts[] = {NEUTRAL, WARM, PALE};
    for (int i = 0; i < KEYS; i++) {
        clip->frames[i] = picture_clouds(WIDTH, HEIGHT, 1 + (uint32_t)i);
        clip->keys[i] = graded(graded(clip->frames[i], PAINT), casts[i]);
    }
    clip->video = fsy_default_video();
    clip->video.width = WIDTH;
    clip->video.height = HEIGHT;
    clip->video.user = clip;
    clip->video.read = lend;
    clip->plan = (fsy_clip){.last = 2, numbers, KEYS, .last_wanted = 2};
}

/* Between the ways that keys 1 and 2 would show frame 0, in grey levels. */
static double disagreement(const keyed_clip *clip, fsy_grade first, fsy_grade second)
{
    fsy_image painted = graded(clip->frames[0], PAINT);
    return picture_distance(graded(graded(painted, WARM), first),
                            graded(graded(painted, PALE), second));
}

static double change_of(const keyed_clip *clip, int key)
{
    return picture_distance(graded(clip->keys[key], clip->grades[key]), clip->keys[key]);
}

static void a_grade_mixes_the_channels_and_keeps_alpha(void **state)
{
    pass_fixture grade = {"clip/grade",
                          1,
                          1,
                          4,
                          0,
                          {{{"picture", flat_floats(1, 1, (vec4){0.5f, 0.25f, 1, 0.75f})}},
                           {{"channels", {4}},
                            {"red", {0, 2, 0, 0.1}},
                            {"green", {1, 0, -0.25, 0}},
                            {"blue", {0, 0, 0, 0.4}}}}};
    expect_pixel(state, grade, 0, 0, (twin_output){{0.6f, 0.25f, 0.4f, 0.75f}});
    grade.arguments.uniforms[0].value[0] = 2;
    grade.components = 2;
    expect_pixel(state, grade, 0, 0, (twin_output){{(1.1f + 0.375f + 0.4f) / 3, 0.25f}});
}

static void keys_come_to_agree_and_keep_their_contrast(void **state)
{
    (void)state;
    keyed_clip clip;
    open_clip(&clip);
    assert_ok(fsy_match_colours(&clip.video, &clip.plan, clip.grades));
    assert_true(disagreement(&clip, NEUTRAL, NEUTRAL) > 12);
    assert_between(disagreement(&clip, clip.grades[1], clip.grades[2]), 0, 1.5);
    assert_between(picture_detail(graded(clip.keys[0], clip.grades[0])) /
                       picture_detail(clip.keys[0]),
                   0.85, 1.05);
}

static void what_one_key_alone_shows_has_no_say(void **state)
{
    (void)state;
    keyed_clip clip;
    open_clip(&clip);
    const rect half = {0, 0, WIDTH / 2, HEIGHT}, invented = {0, 0, WIDTH, HEIGHT / 16};
    fill_colour(clip.frames[1], half, (uint8_t[]){255, 0, 0});
    fill_colour(clip.keys[1], half, (uint8_t[]){10, 240, 30});
    fill_colour(clip.frames[1], invented, (uint8_t[]){0, 0, 255});
    fill_colour(clip.frames[2], invented, (uint8_t[]){0, 0, 255});
    fill_colour(clip.keys[1], invented, (uint8_t[]){255, 255, 255});
    fill_colour(clip.keys[2], invented, (uint8_t[]){0, 0, 0});
    assert_ok(fsy_match_colours(&clip.video, &clip.plan, clip.grades));
    assert_between(disagreement(&clip, clip.grades[1], clip.grades[2]), 0, 2.5);

    fill_colour(clip.frames[1], (rect){0, 0, WIDTH, HEIGHT}, (uint8_t[]){255, 0, 0});
    assert_ok(fsy_match_colours(&clip.video, &clip.plan, clip.grades));
    assert_near(change_of(&clip, 1), 0, 0);
}

static void a_real_change_of_light_stays(void **state)
{
    (void)state;
    keyed_clip clip;
    open_clip(&clip);
    clip.frames[1] = graded(clip.frames[1], (fsy_grade){{{0.7f}, {0, 0.7f}, {0, 0, 0.7f}}});
    for (int i = 0; i < KEYS; i++)
        clip.keys[i] = graded(clip.frames[i], PAINT);
    assert_ok(fsy_match_colours(&clip.video, &clip.plan, clip.grades));
    assert_between(change_of(&clip, 1), 0, 2);
}

static void a_render_applies_the_grades_of_each_shot(void **state)
{
    keyed_clip clip;
    open_clip(&clip);
    clip.plan.cuts = (int[]){1};
    clip.plan.cut_count = 1;
    assert_ok(fsy_match_colours(&clip.video, &clip.plan, clip.grades));
    assert_memory_equal(&clip.grades[0], &NEUTRAL, sizeof NEUTRAL);
    assert_true(change_of(&clip, 1) > 4);
    clip.plan.grades = clip.grades;
    fsy_render *render;
    const fsy_frame *frame;
    assert_ok(fsy_render_open(*state, &clip.video, NULL, &clip.plan, &render));
    for (int i = 0; i < KEYS; i++) {
        assert_ok(fsy_render_next(render, &frame));
        assert_between(picture_distance(frame->image, graded(clip.keys[i], clip.grades[i])), 0,
                       0.1);
    }
    fsy_render_close(render);
    clip.grades[2].rows[1][3] = NAN;
    assert_fails(fsy_check_clip(&clip.video, NULL, &clip.plan), FSY_BAD_ARGUMENT, "of key 2");
}

static int tear_down(void **state)
{
    free_pictures(state);
    return free_floats(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(a_grade_mixes_the_channels_and_keeps_alpha),
        cmocka_unit_test(keys_come_to_agree_and_keep_their_contrast),
        cmocka_unit_test(what_one_key_alone_shows_has_no_say),
        cmocka_unit_test(a_real_change_of_light_stays),
        in_fragment_stage(a_render_applies_the_grades_of_each_shot),
    };
    return cmocka_run_group_tests(tests, NULL, tear_down);
}
