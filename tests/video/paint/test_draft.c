/* Drafts take their NNFs from the motion cache, and nothing else may depend on that. */
#include "support/motion_table.h"
#include "support/picture.h"
#include "support/video_fixture.h"

#include <math.h>

static const scene SHOT = {96, 72, .pan = {1.4f, -0.3f}, .glide = {-2.3f, 0.6f}, .radius = 16};
enum { LAST = 4 };

/* Drafts are not feathered, so only hard paint shows their NNFs alone. */
static void harden_the_key(const video_fixture *set, const fsy_request *request, fsy_image *image)
{
    (void)set;
    for (size_t i = 0; request->input == FSY_INPUT_KEY && i < fsy_image_bytes(image); i++)
        fsy_image_set(image, i, roundf(3 * fsy_image_get(image, i)) / 3);
}

/* A repaint whose result, from the same NNFs, is the negative of the first. */
static void invert_the_key(const video_fixture *set, const fsy_request *request, fsy_image *image)
{
    harden_the_key(set, request, image);
    if (request->input == FSY_INPUT_KEY)
        scene_expose(*image, -1, 1);
}

typedef struct run {
    bool is_cached, is_draft, is_repainted;
} run;

static video_fixture *render(void **state, fsy_stretch stretch, run how)
{
    video_fixture *set = video_fixture_open(SHOT);
    set->video.find_motion = how.is_cached ? motion_table_find : NULL;
    set->video.keep_motion = how.is_cached ? motion_table_keep : NULL;
    set->params.is_draft = how.is_draft;
    set->tamper = how.is_repainted ? invert_the_key : harden_the_key;
    assert_ok(video_fixture_run(state, set, stretch));
    return set;
}

/* The share of the samples of a draft that are not the negative of those of `painted`. */
static double share_moved(void **state, const video_fixture *painted, bool is_cached)
{
    video_fixture *draft = render(state, stretch_from(0, LAST), (run){is_cached, true, true});
    size_t count = fsy_image_bytes(&draft->results[LAST]), moved = 0;
    for (size_t i = 0; i < count; i++)
        moved += fabsf(fsy_image_get(&draft->results[LAST], i) +
                       fsy_image_get(&painted->results[LAST], i) - 1) > 4.5f / 255;
    video_fixture_close(draft);
    return (double)moved / (double)count;
}

static void a_draft_lays_new_paint_where_the_last_painting_went(void **state)
{
    motion_table_empty();
    video_fixture *painted = render(state, stretch_from(0, LAST), (run){.is_cached = true});
    assert_between(share_moved(state, painted, true), -1, 0.005);
    assert_between(share_moved(state, painted, false), 0.02, 0.3);
    video_fixture_close(painted);
    motion_table_empty();
}

static void a_draft_goes_on_from_where_the_cache_ends(void **state)
{
    video_fixture *painted = render(state, stretch_from(0, LAST), (run){0});
    double from_nothing = share_moved(state, painted, false);
    motion_table_empty();
    video_fixture_close(render(state, stretch_from(0, LAST - 1), (run){.is_cached = true}));
    assert_between(share_moved(state, painted, true), 0.005, 1.5 * from_nothing);
    video_fixture_close(painted);
    motion_table_empty();
}

static void expect_same_final(void **state, fsy_stretch stretch, bool is_repainted)
{
    video_fixture *cached = render(state, stretch, (run){true, .is_repainted = is_repainted});
    video_fixture *plain = render(state, stretch, (run){false, .is_repainted = is_repainted});
    for (int frame = 0; frame <= LAST; frame++)
        assert_same_image(&cached->results[frame], &plain->results[frame]);
    video_fixture_close(cached);
    video_fixture_close(plain);
}

static void finals_are_the_same_whatever_the_cache_holds(void **state)
{
    const fsy_stretch stretches[] = {stretch_from(0, LAST), stretch_between(0, LAST)};
    for (int i = 0; i < COUNT_OF(stretches); i++) {
        motion_table_empty();
        expect_same_final(state, stretches[i], false);
        assert_true(motion_table.count >= LAST);
        expect_same_final(state, stretches[i], true);
        motion_table_empty();
        video_fixture_close(render(state, stretches[i], (run){true, .is_draft = true}));
        expect_same_final(state, stretches[i], false);
    }
    motion_table_empty();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(a_draft_lays_new_paint_where_the_last_painting_went),
        in_fragment_stage(a_draft_goes_on_from_where_the_cache_ends),
        in_fragment_stage(finals_are_the_same_whatever_the_cache_holds),
    };
    return cmocka_run_group_tests(tests, NULL, close_sessions);
}
