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
static rig *ramp_rig(void **state)
{
    fsy_image ramp = picture_blank(9, 5, 1, FSY_U8);
    FOR_EACH_PIXEL (x, y, ramp)
        put_sample(ramp, x, y, 0, 10 * x / 255.0);
    fsy_guide guide = {ramp, picture_part(ramp, (rect){2, 0, 5, 3}), .weight = 2};
    rig *rig = rig_open(state, job_of(ramp, &guide), (grid_spec){0, false, 3, 0, 1, 1});
    rig->twin.image = guide.target;
    FOR_EACH_PIXEL (x, y, rig->twin.field)
        put_match(rig->twin.field, (spot){x, y}, (spot){3, 2});
    rig_upload(rig);
    return rig;
}

static void a_ramp_by_hand(void **state)
{
    rig *rig = ramp_rig(state);
    search_measure(&rig->grid);
    assert_near(sample_at(rig_field(rig), 1, 1, 2), 0, 0);
    assert_near(sample_at(rig_field(rig), 2, 1, 2), 9 * (1 + 2) * 10 * 10, 0.01);

    /* Node 1 is right, and its left neighbour proposes 4, its right one 2. */
    search_propagate(&rig->grid, NULL, 1, SEED);
    assert_spot(twin_match(rig_field(rig), (spot){1, 1}), (spot){3, 2});

    /* Each column of voters puts the node one pixel further along the ramp: 20, 30 and 40. At the
     * left border the missing column repeats the node's own vote: 20, 30 and 30. */
    rig_upload(rig);
    vote(&rig->grid, FSY_VOTE_PLAIN);
    assert_near(255 * sample_at(rig_image(rig), 2, 1, 0), 30, 0.01);
    assert_near(255 * sample_at(rig_image(rig), 0, 1, 0), 27, 0.01);
    rig_close(rig);
}

static void check_measure(rig *rig)
{
    search_measure(&rig->grid);
    fsy_image field = rig_field(rig), old = rig->twin.field;
    FOR_EACH_PIXEL (x, y, field) {
        spot node = {x, y}, match = twin_match(old, node);
        double error = twin_is_needed(&rig->twin, node) ? twin_patch_error(&rig->twin, node, match)
                                                        : sample_at(old, x, y, 2);
        assert_spot(twin_match(field, node), match);
        assert_near(sample_at(field, x, y, 2), error, FLOAT_SLACK * error);
        assert_near(sample_at(field, x, y, 3), sample_at(old, x, y, 3), 0);
    }
}

static void measure_gives_each_patch_error(void **state)
{
    on_every_rig(state, check_measure);
}

static void check_votes(rig *rig)
{
    fsy_image style = rig->job.style;
    fsy_image expected = picture_blank(rig->grid.width, rig->grid.height, style.channels, FSY_F32);
    double rounding = style.depth == FSY_U8 ? 0.5 / 255 : style.depth == FSY_U16 ? 0.5 / 65535 : 0;
    for (fsy_vote mode = FSY_VOTE_PLAIN; mode <= FSY_VOTE_WEIGHTED; mode++) {
        vote(&rig->grid, mode);
        FOR_EACH_PIXEL (x, y, expected)
            for (int c = 0; c < style.channels; c++)
                put_sample(expected, x, y, c, twin_vote(&rig->twin, (spot){x, y}, c, mode));
        assert_pictures_agree(rig_image(rig), expected, rounding + FLOAT_SLACK);
    }
}

static void votes_average_what_the_patches_propose(void **state)
{
    on_every_rig(state, check_votes);
}

/* Returns the tiles, which are above 0 where they rest. */
static fsy_image rest_some_tiles(rig *rig)
{
    const gpu_texture *shape = rig->grid.settled;
    fsy_image tiles = picture_mask(shape->width, shape->height, (rect){1, 0, 1, 1});
    gpu_write(rig->gpu, rig->grid.settled, tiles.pixels);
    return tiles;
}

static bool rests(const rig *rig, fsy_image tiles, spot node)
{
    return sample_at(tiles, node.x / TILE, node.y / TILE, 0) > 0 ||
           !twin_is_needed(&rig->twin, node);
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

static fsy_image read_jumps(gpu *gpu, const gpu_texture *texture)
{
    fsy_image jumps = picture_blank(texture->width, texture->height, 2, FSY_F32);
    uint32_t *words = picture_blank(texture->width, texture->height, 1, FSY_F32).pixels;
    gpu_read(gpu, texture, words);
    FOR_EACH_PIXEL (x, y, jumps) {
        int word = (int)words[y * jumps.width + x];
        put_match(jumps, (spot){x, y}, (spot){word & 0xffff, word >> 16});
    }
    return jumps;
}

static void check_one_random_search(rig *rig, uint32_t seed, double hard_error)
{
    fsy_image tiles = rest_some_tiles(rig);
    gpu_texture *texture = search_jumps(&rig->grid, seed);
    fsy_image jumps = read_jumps(rig->gpu, texture);
    gpu_release(rig->gpu, &texture);
    int unsure = 0;
    FOR_EACH_PIXEL (x, y, jumps) {
        spot node = {x, y}, jump = twin_match(jumps, node);
        candidates offered = twin_random_search(&rig->twin, node, seed, hard_error);
        assert_true(twin_is_allowed(&rig->twin, jump));
        if (rests(rig, tiles, node))
            assert_spot(jump, twin_match(rig->twin.field, node));
        else if (offered.is_unsure)
            unsure++;
        else
            assert_cheapest(&offered, jump);
    }
    assert_between(unsure, 0, 0.2 * jumps.width * jumps.height);
}

/* The rig's errors are whole numbers up to 1000. A seed's top bits choose the two taps. */
static void check_random_search(rig *rig)
{
    check_one_random_search(rig, SEED, INFINITY);
    rig->grid.synthesis->mean_energy = 600.5 / SEARCH_HARD_RATIO;
    for (uint32_t probe = 1; probe < 4; probe++)
        check_one_random_search(rig, SEED + (probe << 30), 600.5);
}

static void the_random_search_proposes_its_cheapest_sample(void **state)
{
    on_every_rig(state, check_random_search);
}

static void check_one_propagation(rig *rig, const gpu_texture *jumps, int stride)
{
    rig_upload(rig);
    fsy_image tiles = rest_some_tiles(rig), old = rig->twin.field;
    fsy_image jumped = jumps ? read_jumps(rig->gpu, jumps) : old;
    search_propagate(&rig->grid, jumps, stride, SEED);
    fsy_image field = rig_field(rig);
    int moves = 0;
    FOR_EACH_PIXEL (x, y, field) {
        spot node = {x, y}, jump = twin_match(jumped, node);
        candidates offered = twin_propagate(&rig->twin, node, jumps ? &jump : NULL, stride, SEED,
                                            usage_of_one_node(&rig->grid));
        if (rests(rig, tiles, node) || offered.count == 1) {
            assert_memory_equal(image_pixel(&field, x, y), image_pixel(&old, x, y), 16);
            continue;
        }
        candidate own = offered.list[0],
                  chosen = assert_cheapest(&offered, twin_match(field, node));
        double slack = FLOAT_SLACK * own.cost;
        assert_near(sample_at(field, x, y, 2), fmax(chosen.error, 0), slack);
        assert_near(sample_at(field, x, y, 3), (own.error + own.cost) / 2, slack);
        moves += chosen.cost < own.cost;
    }
    assert_between(moves, 10, INFINITY);
}

static void check_propagation(rig *rig)
{
    gpu_texture *jumps = search_jumps(&rig->grid, SEED + 1);
    for (int stride = 1; stride <= 2; stride++) {
        check_one_propagation(rig, NULL, stride);
        check_one_propagation(rig, jumps, stride);
    }
    gpu_release(rig->gpu, &jumps);
}

static void propagation_takes_the_cheapest_proposal(void **state)
{
    on_every_rig(state, check_propagation);
}

static bool tile_reaches(const rig *rig, spot tile, spot changed)
{
    int radius = twin_radius(&rig->twin);
    for (int y = -radius; y < TILE + radius; y++) {
        for (int x = -radius; x < TILE + radius; x++) {
            spot node = twin_neighbour(&rig->twin, (spot){TILE * tile.x, TILE * tile.y}, x, y);
            if (node.x == changed.x && node.y == changed.y)
                return true;
        }
    }
    return false;
}

static void check_settle(rig *rig)
{
    const spot enough = {0, 4}, too_little = {9, 8};
    fsy_image image = rig->twin.image;
    int last = image.channels - 1;
    put_sample(image, enough.x, enough.y, last, 100 / 255.0);
    put_sample(image, too_little.x, too_little.y, 0, 100 / 255.0);
    rig_upload(rig);
    snapshot before = {0};
    snapshot_take(&rig->grid, &before);
    put_sample(image, enough.x, enough.y, last, 95 / 255.0);
    put_sample(image, too_little.x, too_little.y, 0, 104 / 255.0);
    rig_upload(rig);
    settle(&rig->grid, &before, 5);
    snapshot_release(&rig->grid, &before);
    fsy_image tiles = picture_of_texture(rig->gpu, rig->grid.settled);
    FOR_EACH_PIXEL (x, y, tiles)
        assert_int_equal(sample_at(tiles, x, y, 0) == 0, tile_reaches(rig, (spot){x, y}, enough));
}

static void tiles_settle_unless_a_patch_of_theirs_changed(void **state)
{
    on_every_rig(state, check_settle);
}

static void check_upscale_from(rig *rig, int old_node_shift, int old_level)
{
    const twin_grid *twin = &rig->twin;
    int level = twin->spec.level, spacing = 1 << rig->grid.node_shift;
    int old_spacing = 1 << old_node_shift;
    fsy_image old = picture_blank(divide_up(rig->target.width, old_spacing),
                                  divide_up(rig->target.height, old_spacing), 4, FSY_F32);
    uint32_t luck = 3;
    FOR_EACH_PIXEL (x, y, old)
        for (int c = 0; c < 2; c++)
            put_sample(old, x, y, c, draw_between(&luck, 0, 64 >> old_level) + (c ? 0.3 : -0.3));
    gpu_texture *texture = gpu_upload(rig->gpu, "old field", &old, 0);
    grid_start_field(&rig->grid, texture, old_node_shift, old_level);
    gpu_release(rig->gpu, &texture);

    fsy_image field = rig_field(rig);
    spot safe = {rig->settings.safe_x >> level, rig->settings.safe_y >> level};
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

static void check_upscale(rig *rig)
{
    int level = rig->grid.spec.level;
    check_upscale_from(rig, level + 1, level + 1);
    check_upscale_from(rig, level + 2, level + 1);
    check_upscale_from(rig, 0, 0);
}

static void a_carried_field_continues_its_matches(void **state)
{
    on_every_rig(state, check_upscale);
}

/* How a start is drawn is free; it must be allowed, reach all over the source, and be new. */
static void check_start(rig *rig)
{
    grid_start_field(&rig->grid, NULL, 0, 0);
    fsy_image field = rig_field(rig);
    int quarters[4] = {0};
    FOR_EACH_PIXEL (x, y, field) {
        spot match = twin_match(field, (spot){x, y});
        assert_true(twin_is_allowed(&rig->twin, match));
        bool is_right = 2 * match.x >= rig->grid.source->width;
        bool is_low = 2 * match.y >= rig->grid.source->height;
        quarters[is_right + 2 * is_low]++;
    }
    for (int i = 0; i < 4; i++)
        assert_between(quarters[i] / (double)(field.width * field.height), 0.08, 0.45);
    grid_start_field(&rig->grid, NULL, 0, 0);
    assert_false(pictures_equal(rig_field(rig), field));
}

static void a_random_start_is_spread_over_the_allowed_matches(void **state)
{
    on_every_rig(state, check_start);
}

static void a_start_with_nothing_to_match_is_made_of_whole_pieces(void **state)
{
    fsy_job job = job_of(picture_noise(61, 53, 3, FSY_U8, 1), NULL);
    job.width = job.height = 47;
    rig *rig = rig_open(state, job, (grid_spec){0, false, 5, 0, 1, 1});
    grid_start_field(&rig->grid, NULL, 0, 0);
    fsy_image field = rig_field(rig);
    int continued = 0;
    FOR_EACH_PIXEL (x, y, field) {
        spot match = twin_match(field, (spot){x, y}),
             next = twin_match(field, (spot){x + 1, y + 1});
        assert_true(twin_is_allowed(&rig->twin, match));
        continued += next.x == match.x + 1 && next.y == match.y + 1;
    }
    assert_between(continued / (47.0 * 47.0), 0.5, 0.95);
    rig_close(rig);
}

static void each_block_of_a_quilt_is_the_best_of_its_tries(void **state)
{
    const int side = 8;
    fsy_job job = job_of(picture_noise(61, 53, 3, FSY_U8, 1), NULL);
    job.width = 45;
    job.height = 35;
    job.tile = true;
    job.source_mask = picture_mask(61, 53, (rect){20, 10, 15, 25});
    rig *rig = rig_open(state, job, (grid_spec){0, false, 5, 0, 1, 1});
    gpu_texture *texture = grid_quilt(&rig->grid, side, SEED);
    fsy_image blocks = picture_of_texture(rig->gpu, texture);
    gpu_release(rig->gpu, &texture);
    FOR_EACH_PIXEL (x, y, blocks) {
        candidates offered = twin_quilt(&rig->twin, blocks, (spot){x, y}, side, SEED);
        assert_cheapest(&offered, twin_match(blocks, (spot){x, y}));
    }
    rig_close(rig);
}

static void the_energy_sample_follows_the_mean(void **state)
{
    rig *rig = rig_of_kind(state, RIG_PLAIN);
    fsy_image field = rig->twin.field;
    double mean = 0;
    FOR_EACH_PIXEL (x, y, field) {
        put_sample(field, x, y, 3, x + 3 * y);
        mean += (x + 3.0 * y) / (field.width * field.height);
    }
    rig_upload(rig);
    assert_near(search_energy(&rig->grid), mean, 0.005 * mean);
    rig_close(rig);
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
