/* The lookup table, and the difficulty that decides how much a job searches. */
#include "support/grid_fixture.h"
#include "synth/difficulty.h"

#define SEED 0x51ed270bu

static fsy_image filled_table(grid_fixture *grid_fixture, bool on_host)
{
    lookup lookup = lookup_acquire(grid_fixture->gpu);
    lookup_fill(&grid_fixture->grid, &lookup, 1e4, SEED, on_host);
    fsy_image table = picture_of_texture(grid_fixture->gpu, lookup.table);
    gpu_release(grid_fixture->gpu, &lookup.table);
    return table;
}

static void the_device_and_the_host_fill_the_same_table(void **state)
{
    for (fixture_kind kind = 0; kind < FIXTURE_KINDS; kind++) {
        grid_fixture *grid_fixture = fixture_of_kind(state, kind);
        if (grid_fixture->job.guide_count > 0) {
            fsy_image table = filled_table(grid_fixture, false);
            assert_pictures_agree(filled_table(grid_fixture, true), table, 0);
            int taken = 0;
            FOR_EACH_PIXEL (x, y, table)
                taken += sample_at(table, x, y, 0) > 0;
            assert_between(taken, 100,
                           grid_fixture->grid.source->width * grid_fixture->grid.source->height);
        }
        fixture_close(grid_fixture);
    }
}

/* The target is a window on a source of noise, so one match in 3,000 is right and no other is near.
 * Returns the share of the nodes whose jump is that one. */
static double share_found(void **state, fsy_depth depth, bool in_blocks, double node_error)
{
    const rect window = {9, 7, 43, 37};
    fsy_image source = picture_noise(61, 53, 3, depth, 2);
    fsy_guide guide = {source, picture_part(source, window), .weight = 1};
    grid_fixture *grid_fixture =
        fixture_open(state, job_of(picture_noise(61, 53, 3, FSY_U8, 1), &guide),
                     (grid_spec){0, in_blocks, 5, 0, 0, 1});
    FOR_EACH_PIXEL (x, y, grid_fixture->twin.field)
        put_sample(grid_fixture->twin.field, x, y, 2, node_error);
    fixture_upload(grid_fixture);
    grid_fixture->grid.difficulty = 256;
    lookup lookup = lookup_acquire(grid_fixture->gpu);
    lookup_fill(&grid_fixture->grid, &lookup, 1000, SEED, false);
    gpu_texture *texture = search_jumps(&grid_fixture->grid, &lookup, SEED);
    fsy_image jumps = read_jumps(grid_fixture->gpu, texture);
    int found = 0;
    FOR_EACH_PIXEL (x, y, jumps) {
        spot jump = twin_match(jumps, (spot){x, y});
        found += jump.x == window.x + (x << in_blocks) && jump.y == window.y + (y << in_blocks);
    }
    gpu_release(grid_fixture->gpu, &texture);
    gpu_release(grid_fixture->gpu, &lookup.table);
    fixture_close(grid_fixture);
    return (double)found / (jumps.width * jumps.height);
}

/* Samples miss some pixels of the source, and the patches on the target's border are not its own.
 */
static void nodes_with_a_high_error_find_a_lone_match_at_once(void **state)
{
    assert_between(share_found(state, FSY_U8, false, 1001), 0.5, 1);
    assert_between(share_found(state, FSY_U16, true, 1001), 0.5, 1);
    assert_between(share_found(state, FSY_F32, false, 1001), 0.5, 1);
    assert_between(share_found(state, FSY_U8, false, 499), 0, 0.02);
}

static void difficulty_is_1_for_an_easy_job_and_finite_for_any(void **state)
{
    (void)state;
    assert_near(difficulty_of_fit(5000, 3500, 5) * difficulty_of_size(0.5) *
                    difficulty_of_detail(0) * difficulty_of_detail(1.05) *
                    difficulty_of_fit(0, 0, 5),
                1, 0);
    assert_near(difficulty_of_fit(8e4, 3500, 5), 8 * difficulty_of_fit(2e4, 3500, 5), 1e-9);
    assert_between(difficulty_of_fit(8e4, 3500, 9), 1, 0.9 * difficulty_of_fit(8e4, 3500, 5));
    assert_between(difficulty_winnable_energy(1e4, 0), 1, 1e4);
    assert_near(difficulty_of_fit(1, 0, 5), 512, 1e-9);
    assert_near(difficulty_of_size(16), 16, 0);
    assert_between(difficulty_of_detail(1.5), 2, 10);
}

static void count_round(void *rounds, float fraction)
{
    (void)fraction;
    ++*(int *)rounds;
}

static int rounds_of(void **state, const fsy_job *job)
{
    int rounds = 0;
    fsy_params params = fsy_default_params();
    params.callbacks = (fsy_callbacks){.progress = count_round, .user = &rounds};
    paint(*state, job, &params);
    return rounds;
}

static void a_job_whose_guides_fit_badly_gets_more_rounds(void **state)
{
    fsy_image clouds = picture_clouds(48, 48, 1);
    fsy_guide guide = {picture_blank(48, 48, 1, FSY_U8), picture_blank(48, 48, 1, FSY_U8),
                       .weight = 1};
    fsy_job job = job_of(clouds, &guide);
    job.style_weight = 0.01f;
    int easy = rounds_of(state, &job);
    assert_between(easy, 10, 40);
    picture_fill(guide.target, image_rect(&guide.target), 0.5);
    assert_between(rounds_of(state, &job), 2 * easy, 20 * easy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(the_device_and_the_host_fill_the_same_table),
        in_both_stages(nodes_with_a_high_error_find_a_lone_match_at_once),
        cmocka_unit_test(difficulty_is_1_for_an_easy_job_and_finite_for_any),
        in_fragment_stage(a_job_whose_guides_fit_badly_gets_more_rounds),
    };
    return cmocka_run_group_tests(tests, NULL, free_pictures);
}
