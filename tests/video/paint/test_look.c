/* What makes a result look painted, on small scenes whose right painting is known. */
#include "support/picture.h"
#include "support/video_fixture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const scene CROSSING = {128, 96, .glide = {2.5f, 0.5f}, .radius = 18};
/* Tracked at half size by default, though its flow is found at full size. */
static const scene LARGE = {464, 352, .glide = {5, 1}, .radius = 60};

enum { RIM = 7 }; /* pixels: the band, and as far as a seam at its edge reaches */
enum { LAST = 8, INK_LEVELS = 60, GRAIN_LEVELS = 3 };

static const uint8_t INK[3] = {10, 10, 20}, FILL[3] = {230, 120, 90}, PAPER[3] = {150, 200, 240};

/* How the scene is filmed and painted. The fixture's callback has no room for it. */
static struct studio {
    float line_offset; /* of the middle of a line 2 pixels wide, outwards from the disc's rim */
    int stop;          /* the frame from which nothing moves */
} studio;

/* Declares x and y. */
#define FOR_EACH_SPOT(shot)                                                                        \
    for (int y = 0; y < (shot).height; y++)                                                        \
        for (int x = 0; x < (shot).width; x++)

static uint8_t *pixel_of(const fsy_image *image, int x, int y)
{
    return (uint8_t *)image->pixels + 3 * (y * image->width + x);
}

/* In the channel that differs most. */
static int levels_apart(const uint8_t *a, const uint8_t *b)
{
    return max_int(abs(a[0] - b[0]), max_int(abs(a[1] - b[1]), abs(a[2] - b[2])));
}

static const uint8_t *cel_colour(float distance)
{
    float from_line = distance - studio.line_offset;
    return fabsf(from_line) <= 1 ? INK : from_line < 0 ? FILL : PAPER;
}

static void paint_cel(const video_fixture *set, const fsy_request *request, fsy_image *image)
{
    if (request->input != FSY_INPUT_KEY)
        return;
    FOR_EACH_SPOT(set->shot)
    memcpy(pixel_of(image, x, y), cel_colour(scene_distance(&set->shot, request->frame, x, y)), 3);
}

static video_fixture *open_cel(scene shot, float line_offset)
{
    studio = (struct studio){line_offset};
    video_fixture *set = video_fixture_open(shot);
    set->tamper = paint_cel;
    return set;
}

/* Darker than half ink on either of the other colours. */
static bool is_inked(const uint8_t *pixel)
{
    return pixel[0] + pixel[1] + pixel[2] <
           (INK[0] + INK[1] + INK[2] + FILL[0] + FILL[1] + FILL[2]) / 2;
}

/* The line may be `slack` pixels from where it belongs. It must cross every ray from the centre. */
static void expect_outline(const video_fixture *set, int frame, float slack)
{
    enum { RAYS = 36 };
    const scene *shot = &set->shot;
    bool is_crossed[RAYS] = {0};
    int strays = 0, gaps = 0;
    FOR_EACH_SPOT(*shot)
    {
        float distance = scene_distance(shot, frame, x, y);
        const uint8_t *pixel = pixel_of(&set->results[frame], x, y);
        float turn = atan2f((float)y - (float)shot->height / 2 - shot->glide[1] * (float)frame,
                            (float)x - (float)shot->width / 2 - shot->glide[0] * (float)frame) /
                     6.2831853f;
        if (fabsf(distance - studio.line_offset) <= 1 + slack)
            is_crossed[(int)((turn + 1) * RAYS) % RAYS] |= is_inked(pixel);
        else
            strays +=
                levels_apart(pixel, FILL) > INK_LEVELS && levels_apart(pixel, PAPER) > INK_LEVELS;
    }
    for (int ray = 0; ray < RAYS; ray++)
        gaps += !is_crossed[ray];
    if (strays > 0 || gaps > 0)
        fail_msg("frame %d has %d stray pixels of ink, and %d of %d rays miss the line", frame,
                 strays, gaps, RAYS);
}

static void follow_outline(void **state, scene shot, float line_offset, bool has_masks, int last)
{
    video_fixture *set = open_cel(shot, line_offset);
    set->video.has_masks = has_masks;
    assert_ok(video_fixture_run(state, set, stretch_from(0, last)));
    expect_outline(set, last, 2);
    video_fixture_close(set);
}

static void an_outline_goes_with_a_masked_subject(void **state)
{
    follow_outline(state, CROSSING, 0, true, LAST);
}

static void an_outline_goes_with_a_subject_that_we_find(void **state)
{
    follow_outline(state, CROSSING, 0, false, LAST);
}

/* The band is a share of the frame, so only a large one has room for a line that is off. */
static void a_loose_outline_goes_with_a_masked_subject(void **state)
{
    follow_outline(state, LARGE, 3, true, 4);
}

static void a_loose_outline_goes_with_a_subject_that_we_find(void **state)
{
    follow_outline(state, LARGE, 3, false, 4);
}

static void a_frame_with_nodes_of_two_pixels_works_in_every_preset(void **state)
{
    video_fixture *set = open_cel(LARGE, 0);
    for (fsy_preset preset = FSY_PRESET_DEFAULT; preset <= FSY_PRESET_BEST; preset++) {
        set->params.preset = preset;
        assert_ok(video_fixture_run(state, set, stretch_between(0, 2)));
        expect_outline(set, 1, 2);
    }
    video_fixture_close(set);
}

static void flat_colour_gains_no_other_colours(void **state)
{
    scene shot = CROSSING;
    shot.pan[0] = -1.3f;
    video_fixture *set = open_cel(shot, 0);
    assert_ok(video_fixture_run(state, set, stretch_from(0, LAST)));
    int stains = 0;
    for (int frame = 1; frame <= LAST; frame++) {
        FOR_EACH_SPOT(shot)
        {
            float distance = scene_distance(&shot, frame, x, y);
            stains += fabsf(distance) > 4 &&
                      levels_apart(pixel_of(&set->results[frame], x, y), cel_colour(distance)) > 0;
        }
    }
    video_fixture_close(set);
    if (stains > 0)
        fail_msg("%d pixels of flat colour are stained", stains);
}

static void film_a_plain_wall(const video_fixture *set, const fsy_request *request,
                              fsy_image *image)
{
    if (request->input != FSY_INPUT_FRAME)
        return;
    uint32_t seed = 7919u * (uint32_t)request->frame;
    FOR_EACH_SPOT(set->shot)
    {
        for (int c = 0; c < 3 && scene_distance(&set->shot, request->frame, x, y) >= 0; c++) {
            seed = seed * 1664525u + 1013904223u;
            pixel_of(image, x, y)[c] =
                (uint8_t)(200 - GRAIN_LEVELS + (seed >> 16) % (2 * GRAIN_LEVELS + 1));
        }
    }
}

/* The set is judged wherever the key shows it and the subject's paint is not over it. */
static void expect_still_set(void **state, fsy_camera camera)
{
    video_fixture *set = video_fixture_open(CROSSING);
    set->tamper = film_a_plain_wall;
    set->params.camera = camera;
    assert_ok(video_fixture_run(state, set, stretch_from(0, LAST)));
    int changed = 0, judged = 0;
    for (int frame = 1; frame <= LAST; frame++) {
        FOR_EACH_SPOT(CROSSING)
        {
            if (scene_distance(&CROSSING, 0, x, y) < RIM ||
                scene_distance(&CROSSING, frame, x, y) < RIM)
                continue;
            changed += levels_apart(pixel_of(&set->results[frame], x, y),
                                    pixel_of(&set->results[0], x, y)) > 0;
            judged++;
        }
    }
    video_fixture_close(set);
    if (changed > 0)
        fail_msg("%d of the set's %d pixels have changed", changed, judged);
}

static void a_set_on_a_plain_wall_stays_exact(void **state)
{
    expect_still_set(state, FSY_CAMERA_AUTO);
}

static void a_set_stays_exact_with_a_locked_camera(void **state)
{
    expect_still_set(state, FSY_CAMERA_LOCKED);
}

static const uint8_t FLOOR[3] = {90, 170, 110};

/* A line on the wall runs behind the middle of the disc. */
static const uint8_t *set_colour(int y)
{
    int below = y - CROSSING.height / 2;
    return below < 0 ? PAPER : below < 2 ? INK : FLOOR;
}

static void paint_a_set(const video_fixture *set, const fsy_request *request, fsy_image *image)
{
    film_a_plain_wall(set, request, image);
    if (request->input != FSY_INPUT_KEY)
        return;
    FOR_EACH_SPOT(set->shot)
    {
        const uint8_t *cel = cel_colour(scene_distance(&set->shot, request->frame, x, y));
        memcpy(pixel_of(image, x, y), cel == PAPER ? set_colour(y) : cel, 3);
    }
}

static void a_set_is_continued_where_the_subject_hid_it(void **state)
{
    scene shot = CROSSING;
    shot.glide[1] = 1.5f;
    video_fixture *set = open_cel(shot, 0);
    set->tamper = paint_a_set;
    assert_ok(video_fixture_run(state, set, stretch_from(0, LAST)));
    int wrong = 0, judged = 0;
    FOR_EACH_SPOT(shot)
    {
        /* The weld moves the line's edge for one pixel past the rim's seam. */
        if (scene_distance(&shot, 0, x, y) > RIM || scene_distance(&shot, LAST, x, y) < RIM + 1)
            continue;
        wrong += levels_apart(pixel_of(&set->results[LAST], x, y), set_colour(y)) > 0;
        judged++;
    }
    video_fixture_close(set);
    if (wrong > 0 || judged == 0)
        fail_msg("%d of the %d uncovered pixels are not the set's", wrong, judged);
}

static void stop_the_action(const video_fixture *set, const fsy_request *request, fsy_image *image)
{
    if (request->input != FSY_INPUT_FRAME || request->frame <= studio.stop)
        return;
    fsy_image_free(image);
    *image = scene_film(&set->shot, studio.stop);
}

/* The rim is not judged: it is tracked, and follows a silhouette that is still settling. */
static void new_paint_stays_put_once_the_motion_stops(void **state)
{
    /* Tracked paint creeps by hundredths of a pixel, whereas another match is some 25 levels off.
     */
    enum { CREEP_LEVELS = 4, STOP = 6, SETTLED = STOP + 2, END = SETTLED + 4 };
    scene shot = CROSSING;
    shot.pan[0] = -2;
    studio = (struct studio){.stop = STOP};
    video_fixture *set = video_fixture_open(shot);
    set->tamper = stop_the_action;
    assert_ok(video_fixture_run(state, set, stretch_from(0, END)));
    int changed = 0;
    FOR_EACH_SPOT(shot)
    changed += fabsf(scene_distance(&shot, STOP, x, y)) > RIM &&
               levels_apart(pixel_of(&set->results[END], x, y),
                            pixel_of(&set->results[SETTLED], x, y)) > CREEP_LEVELS;
    video_fixture_close(set);
    if (changed > 0)
        fail_msg("%d pixels have changed in a still picture", changed);
}

enum { LINE_COLUMN = 60, LINE_SHIFT = 4 };

/* A line 2 pixels wide between two flat colours, which the later key draws further right. */
static void draw_a_line(const video_fixture *set, const fsy_request *request, fsy_image *image)
{
    if (request->input != FSY_INPUT_KEY)
        return;
    int left = LINE_COLUMN + (request->frame > 0 ? LINE_SHIFT : 0);
    FOR_EACH_SPOT(set->shot)
    memcpy(pixel_of(image, x, y), x < left ? FILL : x < left + 2 ? INK : PAPER, 3);
}

/* Asserts that the row has one line, about as wide as it was drawn, and returns its left edge. */
static double find_line(const fsy_image *image, int y)
{
    int first = -1, count = 0;
    for (int x = 0; x < image->width; x++) {
        if (!is_inked(pixel_of(image, x, y)))
            continue;
        first = first < 0 ? x : first;
        assert_int_equal(x, first + count++);
    }
    assert_in_range(count, 1, 3);
    return first + (count - 2) / 2.0;
}

static void between_keys_a_line_glides_and_a_shared_colour_is_exact(void **state)
{
    const scene shot = {128, 96};
    video_fixture *set = video_fixture_open(shot);
    set->tamper = draw_a_line;
    assert_ok(video_fixture_run(state, set, stretch_between(0, LAST)));
    for (int frame = 1; frame < LAST; frame++) {
        const fsy_image *result = &set->results[frame];
        double expected = LINE_COLUMN + (double)LINE_SHIFT * frame / LAST;
        for (int y = 0; y < shot.height; y++)
            assert_between(find_line(result, y), expected - 1.01, expected + 1.01);
        FOR_EACH_SPOT(shot)
        if (fabs(x - 0.5 - expected) > 3.6)
            assert_memory_equal(pixel_of(result, x, y), x < expected ? FILL : PAPER, 3);
    }
    video_fixture_close(set);
}

/* Another balance and less contrast. */
static fsy_image graded(fsy_image frame)
{
    for (size_t i = 0; i < fsy_image_bytes(&frame); i++)
        fsy_image_set(&frame, i, 0.8f * fsy_image_get(&frame, i) + 0.08f * (float)(i % 3));
    return frame;
}

static void paint_a_grade(const video_fixture *set, const fsy_request *request, fsy_image *image)
{
    if (request->input != FSY_INPUT_KEY)
        return;
    fsy_image_free(image);
    *image = graded(scene_film(&set->shot, request->frame));
}

/* Judged on what has come into view, where copied paint would be several times further off. */
static void a_key_that_is_a_grade_follows_the_footage(void **state)
{
    enum { PAN = 2 };
    scene shot = CROSSING;
    shot.pan[0] = PAN;
    video_fixture *set = video_fixture_open(shot);
    set->tamper = paint_a_grade;
    assert_ok(video_fixture_run(state, set, stretch_from(0, LAST)));
    fsy_image truth = graded(scene_film(&shot, LAST));
    double error = 0;
    for (int y = 0; y < shot.height; y++)
        for (int x = 0; x < PAN * LAST; x++)
            error += levels_apart(pixel_of(&set->results[LAST], x, y), pixel_of(&truth, x, y));
    fsy_image_free(&truth);
    video_fixture_close(set);
    assert_between(error / (PAN * LAST * shot.height), -1, 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(an_outline_goes_with_a_masked_subject),
        in_both_stages(an_outline_goes_with_a_subject_that_we_find),
        in_fragment_stage(a_loose_outline_goes_with_a_masked_subject),
        in_fragment_stage(a_loose_outline_goes_with_a_subject_that_we_find),
        in_fragment_stage(a_frame_with_nodes_of_two_pixels_works_in_every_preset),
        in_fragment_stage(flat_colour_gains_no_other_colours),
        in_fragment_stage(a_set_on_a_plain_wall_stays_exact),
        in_fragment_stage(a_set_stays_exact_with_a_locked_camera),
        in_both_stages(a_set_is_continued_where_the_subject_hid_it),
        in_fragment_stage(new_paint_stays_put_once_the_motion_stops),
        in_fragment_stage(between_keys_a_line_glides_and_a_shared_colour_is_exact),
        in_fragment_stage(a_key_that_is_a_grade_follows_the_footage),
    };
    return cmocka_run_group_tests(tests, NULL, close_sessions);
}
