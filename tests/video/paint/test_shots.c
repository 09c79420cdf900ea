/* Paint through what real shots do. As in test_paint.c, a pixel that is not tracked is about 25
 * grey levels off. */
#include "support/video_fixture.h"

#include <math.h>

enum { WIDTH = 96, HEIGHT = 72, LAST = 12, MARGIN = 26 };
#define HELD 2.0

static const scene WALL = {WIDTH, HEIGHT};

typedef struct take {
    float degrees, zoom, swing; /* a frame; `swing` pans out and back again */
    float fade, flash;          /* the share of light lost by the end, and gained at frame 5 */
    int passer;                 /* the width of a bar that crosses the frame */
    float contrast, grain;
} take;

static take shooting;

static float surface_at(const fsy_image *picture, float x, float y, int channel)
{
    int left = clamp_int((int)floorf(x), 0, WIDTH - 2),
        top = clamp_int((int)floorf(y), 0, HEIGHT - 2);
    float s = fminf(fmaxf(x - (float)left, 0), 1), t = fminf(fmaxf(y - (float)top, 0), 1);
    size_t at = 3 * (size_t)(top * WIDTH + left) + (size_t)channel, below = at + 3 * WIDTH;
    return (1 - t) * ((1 - s) * fsy_image_get(picture, at) + s * fsy_image_get(picture, at + 3)) +
           t * ((1 - s) * fsy_image_get(picture, below) + s * fsy_image_get(picture, below + 3));
}

static void place_of(int frame, int pixel, float *x, float *y)
{
    float time = (float)frame, angle = shooting.degrees * time * 0.0174533f,
          scale = expf(-shooting.zoom * time);
    int column = pixel % WIDTH - WIDTH / 2, row = pixel / WIDTH - HEIGHT / 2;
    *x = WIDTH / 2.0f + scale * (cosf(angle) * (float)column - sinf(angle) * (float)row) +
         shooting.swing * (float)min_int(frame, LAST - frame);
    *y = HEIGHT / 2.0f + scale * (sinf(angle) * (float)column + cosf(angle) * (float)row);
}

static float light_of(int frame)
{
    return 1 - shooting.fade * (float)frame / LAST + (frame == 5 ? shooting.flash : 0);
}

static void film(const video_fixture *set, const fsy_request *request, fsy_image *image)
{
    if (request->input != FSY_INPUT_FRAME)
        return;
    int frame = request->frame,
        bar = (frame - 1) * (WIDTH + shooting.passer) / (LAST - 2) - shooting.passer;
    fsy_image wall = scene_picture(&set->shot, SCENE_FILMED, 0, 3, FSY_F32);
    fsy_image other = scene_picture(&set->shot, SCENE_REPAINTED, 0, 3, FSY_F32);
    uint32_t seed = (uint32_t)frame;
    for (int i = 0; i < 3 * WIDTH * HEIGHT; i++) {
        float x, y;
        int column = i / 3 % WIDTH, row = i / 3 / WIDTH;
        place_of(frame, i / 3, &x, &y);
        float value = surface_at(&wall, x, y, i % 3);
        if (column >= bar && column < bar + shooting.passer)
            value = surface_at(&other, (float)(column - bar), (float)row, i % 3);
        if (x > WIDTH - 1)
            value = surface_at(&other, x - WIDTH, y, i % 3);
        seed = seed * 1664525u + 1013904223u;
        fsy_image_set(image, (size_t)i,
                      (0.5f + shooting.contrast * (value - 0.5f)) * light_of(frame) +
                          shooting.grain * ((float)(seed >> 16) / 32768 - 1) / 255);
    }
    fsy_image_free(&wall);
    fsy_image_free(&other);
}

/* In grey levels, between `first` and `last` of the columns, of a result whose light is `lit`. */
static double error_of(const video_fixture *set, int frame, int first, int last, float lit)
{
    fsy_image key = video_fixture_key(set, 0);
    double sum = 0, count = 0;
    for (int i = 3 * WIDTH * 16; i < 3 * WIDTH * (HEIGHT - 16); i++) {
        float x, y;
        place_of(frame, i / 3, &x, &y);
        if (i / 3 % WIDTH < first || i / 3 % WIDTH > last)
            continue;
        sum += fabsf(fsy_image_get(&set->results[frame], (size_t)i) -
                     lit * surface_at(&key, x, y, i % 3));
        count++;
    }
    fsy_image_free(&key);
    return 255 * sum / count;
}

static video_fixture *shoot(void **state, take chosen, float relight)
{
    shooting = chosen;
    video_fixture *set = video_fixture_open(WALL);
    set->tamper = film;
    set->params.relight = relight;
    assert_ok(video_fixture_run(state, set, stretch_from(0, LAST)));
    return set;
}

static void expect_held(void **state, take chosen, int first, int last, double tolerance)
{
    video_fixture *set = shoot(state, chosen, 0);
    double error = error_of(set, LAST, first, last, 1);
    video_fixture_close(set);
    if (!(error < tolerance))
        fail_msg("the paint is %.2f grey levels off", error);
}

static void paint_turns_and_zooms_with_the_camera(void **state)
{
    expect_held(state, (take){.degrees = 4, .contrast = 1, .grain = 3}, MARGIN, WIDTH - MARGIN,
                HELD);
    expect_held(state, (take){.zoom = 0.05f, .contrast = 1, .grain = 3}, 0, WIDTH, HELD);
}

static void what_was_hidden_or_out_of_frame_gets_its_paint_back(void **state)
{
    expect_held(state, (take){.passer = 24, .contrast = 1, .grain = 3}, 0, WIDTH, HELD);
    expect_held(state, (take){.swing = 4, .contrast = 1, .grain = 3}, 0, 20, HELD);
}

static void a_flat_wall_does_not_boil(void **state)
{
    expect_held(state, (take){.grain = 4}, 0, WIDTH, 1);
}

static void light_moves_no_paint_and_relight_follows_it(void **state)
{
    expect_held(state, (take){.fade = 0.6f, .flash = 0.6f, .contrast = 1}, 0, WIDTH, HELD);
    for (int halves = 1; halves <= 2; halves++) {
        video_fixture *set =
            shoot(state, (take){.fade = 0.6f, .contrast = 1}, 0.5f * (float)halves);
        assert_true(error_of(set, LAST, 0, WIDTH, 1 - 0.3f * (float)halves) < HELD);
        video_fixture_close(set);
    }
}

static double luma_of(const fsy_image *image, size_t pixel)
{
    return 0.299 * fsy_image_get(image, 3 * pixel) + 0.587 * fsy_image_get(image, 3 * pixel + 1) +
           0.114 * fsy_image_get(image, 3 * pixel + 2);
}

static void colourising_keeps_the_brightness_of_the_footage(void **state)
{
    const scene shot = {45, 33, .pan = {0.7f, 0}};
    video_fixture *set = video_fixture_open(shot);
    set->params.keeps_luma = true;
    assert_ok(video_fixture_run(state, set, stretch_between(0, 3)));
    for (int frame = 0; frame <= 3; frame++) {
        fsy_image filmed = scene_picture(&shot, SCENE_FILMED, frame, 3, FSY_U8);
        for (size_t i = 0; i < (size_t)shot.width * (size_t)shot.height; i++)
            assert_true(fabs(luma_of(&set->results[frame], i) - luma_of(&filmed, i)) < 1.01 / 255);
        assert_memory_not_equal(set->results[frame].pixels, filmed.pixels,
                                fsy_image_bytes(&filmed));
        fsy_image_free(&filmed);
    }
    video_fixture_close(set);
}

/* Large enough to be tracked at half size. */
static void a_large_frame_is_as_exact_as_a_small_one(void **state)
{
    video_fixture *set = video_fixture_open((scene){481, 335, .pan = {1.3f, -0.6f}});
    assert_ok(video_fixture_run(state, set, stretch_from(0, 2)));
    assert_true(video_fixture_error(set, 2) < 1);
    video_fixture_close(set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(paint_turns_and_zooms_with_the_camera),
        in_fragment_stage(what_was_hidden_or_out_of_frame_gets_its_paint_back),
        in_fragment_stage(a_flat_wall_does_not_boil),
        in_fragment_stage(light_moves_no_paint_and_relight_follows_it),
        in_fragment_stage(colourising_keeps_the_brightness_of_the_footage),
        in_fragment_stage(a_large_frame_is_as_exact_as_a_small_one),
    };
    return cmocka_run_group_tests(tests, NULL, close_sessions);
}
