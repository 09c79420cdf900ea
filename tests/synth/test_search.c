/* The passes that work on a grid, against cases worked out by hand and against their twins. */
#include "support/grid_fixture.h"
#include "synth/start.h"
#include "synth/usage.h"
#include "synth/vote.h"

#include <math.h>

#define SEED 0x9badcafeu
#define FLOAT_SLACK 2e-5 /* of a sum of floats */
enum { TILE = 4 };

static void assert_spot(spot found, spot expected)
{
    assert_int_equal(found.x, expected.x);
    assert_int_equal(found.y, expected.y);
}

/* Style and source are 10 x grey levels; the target, 5 by 3, is 10 (x + 2). Every match is 3, 2. */
static grid_fixture *ramp_fixture(void **state)
{
    fsy_image ramp = picture_blank(9, 5, 1, FSY_U8);
    FOR_EACH_PIXEL (x, y, ramp)
        put_sample(ramp, x, y, 0, 10 * x / 255.0);
    fsy_guide guide = {ramp, picture_part(ramp, (rect){2, 0, 5, 3}), .weight = 2};
    grid_fixture *grid_fixture =
        fixture_open(state, job_of(ramp, &guide), (grid_spec){0, false, 3, 0, 1, 1});
    grid_fixture->twin.image = guide.target;
    FOR_EACH_PIXEL (x, y, grid_fixture->twin.field)
        put_match(grid_fixture->twin.field, (spot){x, y}, (spot){3, 2});
    fixture_upload(grid_fixture);
    return grid_fixture;
}

static void a_ramp_by_hand(void **state)
{
    grid_fixture *grid_fixture = ramp_fixture(state);
    search_measure(&grid_fixture->grid);
    assert_near(sample_at(fixture_field(grid_fixture), 1, 1, 2), 0, 0);
    assert_near(sample_at(fixture_field(grid_fixture), 2, 1, 2), 9 * (1 + 2) * 10 * 10, 0.01);

    /* Node 1 is right, and its left neighbour proposes 4, its right one 2. */
    search_propagate(&grid_fixture->grid, NULL, 1, SEED);
    assert_spot(twin_match(fixture_field(grid_fixture), (spot){1, 1}), (spot){3, 2});

    /* Each column of voters puts the node one pixel further along the ramp: 20, 30 and 40. At the
     * left border the missing column repeats the node's own vote: 20, 30 and 30. */
    fixture_upload(grid_fixture);
    vote(&grid_fixture->grid, FSY_VOTE_PLAIN, false);
    assert_near(255 * sample_at(fixture_image(grid_fixture), 2, 1, 0), 30, 0.01);
    assert_near(255 * sample_at(fixture_image(grid_fixture), 0, 1, 0), 27, 0.01);
    fixture_close(grid_fixture);
}

static void check_measure(grid_fixture *grid_fixture)
{
    search_measure(&grid_fixture->grid);
    fsy_image field = fixture_field(grid_fixture), old = grid_fixture->twin.field;
    FOR_EACH_PIXEL (x, y, field) {
        spot node = {x, y}, match = twin_match(old, node);
        double error = twin_is_needed(&grid_fixture->twin, node)
                           ? twin_patch_error(&grid_fixture->twin, node, match)
                           : sample_at(old, x, y, 2);
        assert_spot(twin_match(field, node), match);
        assert_near(sample_at(field, x, y, 2), error, FLOAT_SLACK * error);
        assert_near(sample_at(field, x, y, 3), sample_at(old, x, y, 3), 0);
    }
}

static void measure_gives_each_patch_error(void **state)
{
    on_every_fixture(state, check_measure);
}

static void check_votes(grid_fixture *grid_fixture)
{
    fsy_image style = grid_fixture->job.style;
    fsy_image expected =
        picture_blank(grid_fixture->grid.width, grid_fixture->grid.height, style.channels, FSY_F32);
    double rounding = style.depth == FSY_U8 ? 0.5 / 255 : style.depth == FSY_U16 ? 0.5 / 65535 : 0;
    for (int way = 0; way < 4; way++) {
        fsy_vote mode = way % 2 ? FSY_VOTE_WEIGHTED : FSY_VOTE_PLAIN;
        bool is_sparse = way >= 2;
        vote(&grid_fixture->grid, mode, is_sparse);
        FOR_EACH_PIXEL (x, y, expected)
            for (int c = 0; c < style.channels; c++)
                put_sample(expected, x, y, c,
                           (is_sparse ? twin_sparse_vote : twin_vote)(&grid_fixture->twin,
                                                                      (spot){x, y}, c, mode));
        assert_pictures_agree(fixture_image(grid_fixture), expected, rounding + FLOAT_SLACK);
    }
}

static void votes_average_what_the_patches_propose(void **state)
{
    on_every_fixture(state, check_votes);
}

/* Returns the tiles, which are above 0 where they rest. */
static fsy_image rest_some_tiles(grid_fixture *grid_fixture)
{
    const gpu_texture *shape = grid_fixture->grid.settled;
    fsy_image tiles = picture_mask(shape->width, shape->height, (rect){1, 0, 1, 1});
    gpu_write(grid_fixture->gpu, grid_fixture->grid.settled, tiles.pixels);
    return tiles;
}

static bool rests(const grid_fixture *grid_fixture, fsy_image tiles, spot node)
{
    return sample_at(tiles, node.x / TILE, node.y / TILE, 0) > 0 ||
           !twin_is_needed(&grid_fixture->twin, node);
}

/* The choice must be on offer, and cheapest but for the rounding of floats. */
static candidate assert_cheapest(const candidates *offered, spot choice)
{
    candidate chosen = {.cost = INFINITY};
    double least = INFINITY;
    for (int i = 0; i < offered->count; i++) {
        candidate each = offered->list[i];
        least = fmin(least, each.cost);
        if (each.match.x == choice.x && each.match.y == choice.y && each.cost < chosen.cost)
            chosen = each;
    }
    assert_near(chosen.cost, least, FLOAT_SLACK * fabs(least));
    return chosen;
}

static void check_one_random_search(grid_fixture *grid_fixture, const lookup *lookup, uint32_t seed)
{
    sample_rule rule = search_sample_rule(&grid_fixture->grid, lookup);
    fsy_image tiles = rest_some_tiles(grid_fixture);
    gpu_texture *texture = search_jumps(&grid_fixture->grid, lookup, seed);
    fsy_image jumps = read_jumps(grid_fixture->gpu, texture);
    gpu_release(grid_fixture->gpu, &texture);
    int unsure = 0;
    FOR_EACH_PIXEL (x, y, jumps) {
        spot node = {x, y}, jump = twin_match(jumps, node);
        spot own = twin_match(grid_fixture->twin.field, node);
        candidates offered = twin_random_search(&grid_fixture->twin, node, seed, rule, lookup);
        assert_true(twin_is_allowed(&grid_fixture->twin, jump));
        if (rests(grid_fixture, tiles, node))
            assert_spot(jump, own);
        else if (offered.is_unsure)
            unsure++;
        else
            assert_cheapest(&offered, jump);
    }
    assert_between(unsure, 0, 0.2 * jumps.width * jumps.height);
}

/* The fixture's errors are whole numbers up to 1000. A seed's top bits choose the two taps. */
static void check_random_search(grid_fixture *grid_fixture)
{
    check_one_random_search(grid_fixture, NULL, SEED);
    grid_fixture->grid.synthesis->mean_energy = 300.3;
    for (uint32_t probe = 1; probe < 4; probe++)
        check_one_random_search(grid_fixture, NULL, SEED + (probe << 30));
    if (grid_fixture->job.guide_count == 0)
        return;
    lookup empty = lookup_acquire(grid_fixture->gpu);
    /* At this uniformity, the nodes with a high error rank by four taps. */
    grid_fixture->grid.spec.uniformity = grid_fixture->twin.spec.uniformity = 55.5f;
    check_one_random_search(grid_fixture, &empty, SEED);
    gpu_release(grid_fixture->gpu, &empty.table);
}

static void the_random_search_proposes_its_cheapest_sample(void **state)
{
    on_every_fixture(state, check_random_search);
}

static void check_one_propagation(grid_fixture *grid_fixture, const gpu_texture *jumps, int stride)
{
    fixture_upload(grid_fixture);
    fsy_image tiles = rest_some_tiles(grid_fixture), old = grid_fixture->twin.field;
    fsy_image jumped = jumps ? read_jumps(grid_fixture->gpu, jumps) : old;
    search_propagate(&grid_fixture->grid, jumps, stride, SEED);
    fsy_image field = fixture_field(grid_fixture);
    int moves = 0;
    FOR_EACH_PIXEL (x, y, field) {
        spot node = {x, y}, jump = twin_match(jumped, node);
        candidates offered = twin_propagate(&grid_fixture->twin, node, jumps ? &jump : NULL, stride,
                                            SEED, usage_of_one_node(&grid_fixture->grid),
                                            search_move_rule(&grid_fixture->grid));
        if (rests(grid_fixture, tiles, node) || offered.count == 1) {
            assert_memory_equal(image_pixel(&field, x, y), image_pixel(&old, x, y), 16);
            continue;
        }
        candidate own = offered.list[0],
                  chosen = assert_cheapest(&offered, twin_match(field, node));
        double slack = FLOAT_SLACK * own.cost;
        assert_near(sample_at(field, x, y, 2), fmax(chosen.error, 0), slack);
        double sign = chosen.match.x == own.match.x && chosen.match.y == own.match.y ? 1 : -1;
        assert_near(sample_at(field, x, y, 3), sign * (own.error + own.cost) / 2, slack);
        moves += chosen.cost < own.cost;
    }
    assert_between(moves, 10, INFINITY);
}

static void check_propagation(grid_fixture *grid_fixture)
{
    gpu_texture *jumps = search_jumps(&grid_fixture->grid, NULL, SEED + 1);
    for (int stride = 1; stride <= 2; stride++) {
        check_one_propagation(grid_fixture, NULL, stride);
        check_one_propagation(grid_fixture, jumps, stride);
    }
    /* Half the nodes nudge, a third have just moved, and some of the source is crowded. */
    grid_fixture->grid.adapts = true;
    grid_fixture->grid.synthesis->mean_energy = 500.5;
    FOR_EACH_PIXEL (x, y, grid_fixture->twin.field)
        if ((x + 2 * y) % 3 == 0)
            put_sample(grid_fixture->twin.field, x, y, 3, -1);
    FOR_EACH_PIXEL (x, y, grid_fixture->twin.usage)
        put_sample(grid_fixture->twin.usage, x, y, 0, x + y);
    check_one_propagation(grid_fixture, NULL, 1);
    check_one_propagation(grid_fixture, jumps, 1);
    grid_fixture->twin.coherence = 2e5;
    grid_fixture->settings.levels[grid_fixture->grid.spec.level].coherence = 2e5f;
    check_one_propagation(grid_fixture, jumps, 1);
    gpu_release(grid_fixture->gpu, &jumps);
}

static void propagation_takes_the_cheapest_proposal(void **state)
{
    on_every_fixture(state, check_propagation);
}

static bool tile_reaches(const grid_fixture *grid_fixture, spot tile, spot changed)
{
    int radius = twin_radius(&grid_fixture->twin);
    for (int y = -radius; y < TILE + radius; y++) {
        for (int x = -radius; x < TILE + radius; x++) {
            spot node =
                twin_neighbour(&grid_fixture->twin, (spot){TILE * tile.x, TILE * tile.y}, x, y);
            if (node.x == changed.x && node.y == changed.y)
                return true;
        }
    }
    return false;
}

static void check_settle(grid_fixture *grid_fixture)
{
    const spot enough = {0, 4}, too_little = {9, 8};
    fsy_image image = grid_fixture->twin.image;
    int last = image.channels - 1;
    put_sample(image, enough.x, enough.y, last, 100 / 255.0);
    put_sample(image, too_little.x, too_little.y, 0, 100 / 255.0);
    fixture_upload(grid_fixture);
    snapshot before = {0};
    snapshot_take(&grid_fixture->grid, &before);
    put_sample(image, enough.x, enough.y, last, 95 / 255.0);
    put_sample(image, too_little.x, too_little.y, 0, 104 / 255.0);
    fixture_upload(grid_fixture);
    settle(&grid_fixture->grid, &before, 5);
    snapshot_release(&grid_fixture->grid, &before);
    fsy_image tiles = picture_of_texture(grid_fixture->gpu, grid_fixture->grid.settled);
    FOR_EACH_PIXEL (x, y, image)
        assert_int_equal(sample_at(tiles, x / TILE, y / TILE, 0) == 0,
                         tile_reaches(grid_fixture, (spot){x / TILE, y / TILE}, enough));
}

static void tiles_settle_unless_a_patch_of_theirs_changed(void **state)
{
    on_every_fixture(state, check_settle);
}

static void check_upscale_from(grid_fixture *grid_fixture, int old_node_shift, int old_level)
{
    const twin_grid *twin = &grid_fixture->twin;
    int level = twin->spec.level, spacing = 1 << grid_fixture->grid.node_shift;
    int old_spacing = 1 << old_node_shift;
    fsy_image old = picture_blank(divide_up(grid_fixture->target.width, old_spacing),
                                  divide_up(grid_fixture->target.height, old_spacing), 4, FSY_F32);
    uint32_t luck = 3;
    FOR_EACH_PIXEL (x, y, old)
        for (int c = 0; c < 2; c++)
            put_sample(old, x, y, c, draw_between(&luck, 0, 64 >> old_level) + (c ? 0.3 : -0.3));
    gpu_texture *texture = gpu_upload(grid_fixture->gpu, "old field", &old, 0);
    grid_start_field(&grid_fixture->grid, texture, old_node_shift, old_level);
    gpu_release(grid_fixture->gpu, &texture);

    fsy_image field = fixture_field(grid_fixture);
    spot safe = {grid_fixture->settings.safe_x >> level, grid_fixture->settings.safe_y >> level};
    FOR_EACH_PIXEL (x, y, field) {
        spot pixel = {x * spacing, y * spacing},
             from = {pixel.x / old_spacing, pixel.y / old_spacing};
        spot match = {(int)lround(sample_at(old, from.x, from.y, 0)) << old_level,
                      (int)lround(sample_at(old, from.x, from.y, 1)) << old_level};
        spot continued = {(match.x + pixel.x % old_spacing) >> level,
                          (match.y + pixel.y % old_spacing) >> level};
        spot unmoved = twin_allowed_or(twin, (spot){match.x >> level, match.y >> level}, safe);
        spot found = twin_match(field, (spot){x, y});
        assert_spot(found, twin_allowed_or(twin, continued, unmoved));
        assert_true(twin_is_allowed(twin, found));
    }
}

static void check_upscale(grid_fixture *grid_fixture)
{
    int level = grid_fixture->grid.spec.level;
    check_upscale_from(grid_fixture, level + 1, level + 1);
    check_upscale_from(grid_fixture, level + 2, level + 1);
    check_upscale_from(grid_fixture, 0, 0);
}

static void a_carried_field_continues_its_matches(void **state)
{
    on_every_fixture(state, check_upscale);
}

/* How a start is drawn is free; it must be allowed, reach all over the source, and be new. */
static void check_start(grid_fixture *grid_fixture)
{
    grid_start_field(&grid_fixture->grid, NULL, 0, 0);
    fsy_image field = fixture_field(grid_fixture);
    int quarters[4] = {0};
    FOR_EACH_PIXEL (x, y, field) {
        spot match = twin_match(field, (spot){x, y});
        assert_true(twin_is_allowed(&grid_fixture->twin, match));
        bool is_right = 2 * match.x >= grid_fixture->grid.source->width;
        bool is_low = 2 * match.y >= grid_fixture->grid.source->height;
        quarters[is_right + 2 * is_low]++;
    }
    for (int i = 0; i < 4; i++)
        assert_between(quarters[i] / (double)(field.width * field.height), 0.08, 0.45);
    grid_start_field(&grid_fixture->grid, NULL, 0, 0);
    assert_false(pictures_equal(fixture_field(grid_fixture), field));
}

static void a_random_start_is_spread_over_the_allowed_matches(void **state)
{
    on_every_fixture(state, check_start);
}

static void a_start_with_nothing_to_match_is_made_of_whole_pieces(void **state)
{
    fsy_job job = job_of(picture_noise(61, 53, 3, FSY_U8, 1), NULL);
    job.width = job.height = 47;
    grid_fixture *grid_fixture = fixture_open(state, job, (grid_spec){0, false, 5, 0, 1, 1});
    grid_start_field(&grid_fixture->grid, NULL, 0, 0);
    fsy_image field = fixture_field(grid_fixture);
    int continued = 0;
    FOR_EACH_PIXEL (x, y, field) {
        spot match = twin_match(field, (spot){x, y}),
             next = twin_match(field, (spot){x + 1, y + 1});
        assert_true(twin_is_allowed(&grid_fixture->twin, match));
        continued += next.x == match.x + 1 && next.y == match.y + 1;
    }
    assert_between(continued / (47.0 * 47.0), 0.5, 0.95);
    fixture_close(grid_fixture);
}

static void each_block_of_a_quilt_is_the_best_of_its_tries(void **state)
{
    const int side = 8;
    fsy_job job = job_of(picture_noise(61, 53, 3, FSY_U8, 1), NULL);
    job.width = 45;
    job.height = 35;
    job.tile = true;
    job.source_mask = picture_mask(61, 53, (rect){20, 10, 15, 25});
    grid_fixture *grid_fixture = fixture_open(state, job, (grid_spec){0, false, 5, 0, 1, 1});
    gpu_texture *texture = grid_quilt(&grid_fixture->grid, side, SEED);
    fsy_image blocks = picture_of_texture(grid_fixture->gpu, texture);
    gpu_release(grid_fixture->gpu, &texture);
    FOR_EACH_PIXEL (x, y, blocks) {
        candidates offered = twin_quilt(&grid_fixture->twin, blocks, (spot){x, y}, side, SEED);
        assert_cheapest(&offered, twin_match(blocks, (spot){x, y}));
    }
    fixture_close(grid_fixture);
}

static void the_energy_sample_follows_the_mean(void **state)
{
    grid_fixture *grid_fixture = fixture_of_kind(state, FIXTURE_PLAIN);
    fsy_image field = grid_fixture->twin.field;
    double mean = 0;
    FOR_EACH_PIXEL (x, y, field) {
        put_sample(field, x, y, 3, x + 3 * y);
        mean += (x + 3.0 * y) / (field.width * field.height);
    }
    fixture_upload(grid_fixture);
    assert_near(search_energy(&grid_fixture->grid), mean, 0.005 * mean);
    fixture_close(grid_fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(a_ramp_by_hand),
        in_both_stages(measure_gives_each_patch_error),
        in_both_stages(votes_average_what_the_patches_propose),
        in_both_stages(the_random_search_proposes_its_cheapest_sample),
        in_both_stages(propagation_takes_the_cheapest_proposal),
        in_both_stages(tiles_settle_unless_a_patch_of_theirs_changed),
        in_both_stages(a_carried_field_continues_its_matches),
        in_both_stages(a_random_start_is_spread_over_the_allowed_matches),
        in_both_stages(a_start_with_nothing_to_match_is_made_of_whole_pieces),
        in_both_stages(each_block_of_a_quilt_is_the_best_of_its_tries),
        in_both_stages(the_energy_sample_follows_the_mean),
    };
    return cmocka_run_group_tests(tests, NULL, free_pictures);
}
