/* Which tiles the later rounds of a guided job visit. */
#include "support/grid_fixture.h"
#include "synth/focus.h"
#include "synth/vote.h"

#define FULL_GAIN 100.0
#define SEARCHES 100
#define TILES 3 /* a side */

static grid_fixture *open_tiles(void **state)
{
    fsy_image noise = picture_noise(TILES * SETTLE_TILE, TILES * SETTLE_TILE, 1, FSY_U8, 1);
    fsy_guide guide = {noise, noise, .weight = 1};
    return fixture_open(state, job_of(noise, &guide), (grid_spec){0, false, 3, 0, 1, 1});
}

/* In each column of tiles the error stands at one of these, after a fall by one of these. */
static void upload_errors(grid_fixture *grid_fixture, const double *errors, const double *falls)
{
    fsy_image field = grid_fixture->twin.field;
    for (int is_old = 1; is_old >= 0; is_old--) {
        FOR_EACH_PIXEL (x, y, field)
            put_sample(field, x, y, 2, errors[x / SETTLE_TILE] + is_old * falls[x / SETTLE_TILE]);
        gpu_swap(&grid_fixture->grid.field);
        fixture_upload(grid_fixture);
    }
}

static void a_tile_is_visited_as_often_as_it_promises(void **state)
{
    static const double errors[TILES] = {0, 2000, 0}, falls[TILES] = {FULL_GAIN, 20, 0};
    static const double shares[TILES] = {1, 0.2 + 0.3 + 0.03, 0.03};
    grid_fixture *grid_fixture = open_tiles(state);
    upload_errors(grid_fixture, errors, falls);
    focus focus = {0};
    int visits[TILES][TILES] = {{0}};
    fsy_image rested = picture_blank(TILES, TILES, 1, FSY_U8);
    for (int search = 0; search < SEARCHES; search++) {
        focus_narrow(&grid_fixture->grid, &focus, FULL_GAIN);
        fsy_image rests = picture_of_texture(grid_fixture->gpu, grid_fixture->grid.settled);
        fsy_image idle = picture_of_texture(grid_fixture->gpu, grid_fixture->grid.resting.marks);
        FOR_EACH_PIXEL (x, y, rests) {
            visits[y][x] += sample_at(rests, x, y, 0) == 0;
            assert_near(sample_at(idle, x, y, 0),
                        sample_at(rested, x, y, 0) * sample_at(rests, x, y, 0), 0);
        }
        rested = rests;
    }
    FOR_EACH_PIXEL (x, y, rested)
        assert_near(visits[y][x], shares[x] * SEARCHES, 2);
    focus_release(&grid_fixture->grid, &focus);
    fixture_close(grid_fixture);
}

static void the_last_vote_covers_the_tiles_that_rested(void **state)
{
    static const double zeros[TILES] = {0};
    grid_fixture *grid_fixture = open_tiles(state);
    upload_errors(grid_fixture, zeros, zeros);
    focus focus = {0};
    for (int search = 0; search < 2; search++)
        focus_narrow(&grid_fixture->grid, &focus, FULL_GAIN);
    focus_widen(&grid_fixture->grid, &focus);
    vote(&grid_fixture->grid, FSY_VOTE_PLAIN, false);
    fsy_image image = fixture_image(grid_fixture);
    FOR_EACH_PIXEL (x, y, image)
        assert_near(sample_at(image, x, y, 0),
                    twin_vote(&grid_fixture->twin, (spot){x, y}, 0, FSY_VOTE_PLAIN), 0.51 / 255);
    fixture_close(grid_fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(a_tile_is_visited_as_often_as_it_promises),
        in_both_stages(the_last_vote_covers_the_tiles_that_rested),
    };
    return cmocka_run_group_tests(tests, NULL, free_pictures);
}
