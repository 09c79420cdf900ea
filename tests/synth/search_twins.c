/* The twins of the passes that choose matches. */
#include "synth/twin_grid.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

/* As in propagate.glsl, random_search.glsl and quilt.glsl. */
#define JUMP_MARGIN 0.13
#define BORROWED_PER_THROW 0.4375
#define BORROW_OCTAVES 5
#define STRAY 3
#define QUILT_JITTER 2
#define QUILT_TAPS_ALONG 8
#define QUILT_TAPS_ACROSS 3

static uint32_t scramble(uint32_t bits)
{
    bits = (bits ^ bits >> 16) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return bits ^ bits >> 16;
}

static uint32_t random_start(uint32_t seed, int x, int y)
{
    return scramble(seed ^ ((uint32_t)x | (uint32_t)y << 16));
}

typedef struct luck {
    double x, y;
} luck;

static luck random_pair(uint32_t *state)
{
    *state = scramble(*state + 0x9e3779b9u);
    return (luck){(*state & 0xffff) / 65536.0, (*state >> 16) / 65536.0};
}

static double use_of_cell(const twin_grid *grid, spot match)
{
    return sample_at(grid->usage, match.x >> grid->usage_shift, match.y >> grid->usage_shift, 0);
}

/* Each cell counts by how near its centre is. */
static double use_between_cells(const twin_grid *grid, spot match)
{
    fsy_image usage = grid->usage;
    double x = fmin(fmax(ldexp(match.x + 0.5, -grid->usage_shift) - 0.5, 0), usage.width - 1);
    double y = fmin(fmax(ldexp(match.y + 0.5, -grid->usage_shift) - 0.5, 0), usage.height - 1);
    double use = 0;
    for (int row = (int)y; row <= ceil(y); row++)
        for (int column = (int)x; column <= ceil(x); column++)
            use += (1 - fabs(column - x)) * (1 - fabs(row - y)) * sample_at(usage, column, row, 0);
    return use;
}

static void offer(candidates *offered, const twin_grid *grid, spot match, double error,
                  double margin)
{
    double use = use_between_cells(grid, match);
    offered->list[offered->count++] =
        (candidate){match, error, error + grid->spec.uniformity * use + margin};
}

static double rim_error(const twin_grid *grid, spot node, spot match, spot probe)
{
    int radius = twin_radius(grid);
    double sum = 0;
    for (int reach = -radius; reach <= radius; reach += 2 * radius) {
        int x = reach * probe.x, y = reach * probe.y;
        spot at = {match.x + twin_step_of(grid) * x, match.y + twin_step_of(grid) * y};
        sum += twin_tap_error(grid, twin_neighbour(grid, node, x, y), at,
                              twin_has_style(grid, node, x, y));
    }
    return sum / 2 * pow(grid->spec.patch_size, 2);
}

static void offer_sample(candidates *offered, const twin_grid *grid, spot node, spot match,
                         uint32_t seed, bool by_four_taps)
{
    static const spot probes[] = {{1, -1}, {1, 0}, {1, 1}, {0, 1}};
    spot own = twin_match(grid->field, node), probe = probes[seed >> 30];
    match = twin_allowed_or(grid, match, own);
    double error = rim_error(grid, node, match, probe);
    if (by_four_taps)
        error = (error + rim_error(grid, node, match, (spot){-probe.y, probe.x})) / 2;
    if (!twin_is_same(match, own))
        offered->list[offered->count++] =
            (candidate){match, error, error + grid->spec.uniformity * use_of_cell(grid, match)};
}

static bool is_nearly_whole(double value)
{
    return fabs(value - round(value)) < 1e-4 * fabs(value);
}

static spot borrowed_match(const twin_grid *grid, spot node, uint32_t *state, bool *is_unsure)
{
    double reach = exp2(1 + BORROW_OCTAVES * random_pair(state).x);
    luck way = random_pair(state), strayed = random_pair(state);
    double across = reach * (2 * way.x - 1) + 0.5, down = reach * (2 * way.y - 1) + 0.5;
    *is_unsure |= is_nearly_whole(across) || is_nearly_whole(down);
    spot match =
        twin_match(grid->field, twin_neighbour(grid, node, (int)floor(across), (int)floor(down)));
    return (spot){match.x + (int)(3 * strayed.x) - 1, match.y + (int)(3 * strayed.y) - 1};
}

candidates twin_random_search(const twin_grid *grid, spot node, uint32_t seed, sample_rule rule,
                              bool borrows)
{
    double wanted = rule.at_no_error + rule.per_error * sample_at(grid->field, node.x, node.y, 2);
    int samples = (int)fmin(fmax(wanted, rule.least), rule.most);
    candidates offered = {.is_unsure = wanted > rule.least && is_nearly_whole(wanted)};
    spot own = twin_match(grid->field, node), size = twin_source_size(grid);
    uint32_t shared = random_start(seed, node.x / 4, node.y / 4);
    uint32_t private = random_start(~seed, node.x, node.y);
    double phase = random_pair(&shared).x;
    bool by_four_taps = borrows && sample_at(grid->field, node.x, node.y, 2) > rule.four_tap_error;
    for (int i = 0; borrows && i < (int)(samples * BORROWED_PER_THROW); i++)
        offer_sample(&offered, grid, node, borrowed_match(grid, node, &private, &offered.is_unsure),
                     seed, by_four_taps);
    for (int i = 0; i < samples; i++) {
        double reach = pow(max_int(size.x, size.y), (i + phase) / samples);
        offered.is_unsure |= is_nearly_whole(reach);
        int radius = (int)reach;
        spot low = twin_moved_inside(grid, (spot){own.x - radius, own.y - radius});
        spot high = twin_moved_inside(grid, (spot){own.x + radius, own.y + radius});
        luck thrown = random_pair(&shared), strayed = random_pair(&private);
        spot match = {low.x + (int)(thrown.x * (high.x - low.x + 1)),
                      low.y + (int)(thrown.y * (high.y - low.y + 1))};
        if (radius > STRAY) {
            match.x += (int)(strayed.x * (2 * STRAY + 1)) - STRAY;
            match.y += (int)(strayed.y * (2 * STRAY + 1)) - STRAY;
        }
        offer_sample(&offered, grid, node, match, seed, by_four_taps);
    }
    if (offered.count == 0)
        offer(&offered, grid, own, 0, 0);
    return offered;
}

static spot moved(spot from, int across, int down)
{
    return (spot){from.x + across, from.y + down};
}

static double shared_area(spot a, spot b, double side)
{
    return fmax(side - abs(a.x - b.x), 0) * fmax(side - abs(a.y - b.y), 0) / pow(side, 2);
}

/* Counts the four nearest nodes, and the four that lie two steps away on the diagonals. */
static double incoherence_price(const twin_grid *grid, spot node, spot match)
{
    static const spot ways[] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                {2, 2}, {-2, 2}, {-2, -2}, {2, -2}};
    int broken = 0;
    for (int i = 0; i < COUNT_OF(ways); i++)
        broken += !twin_is_same(match, twin_proposed_by(grid, node, ways[i].x, ways[i].y));
    return grid->coherence * broken / COUNT_OF(ways);
}

static void offer_rival(candidates *offered, const twin_grid *grid, spot node, spot match,
                        own_use brought, double margin)
{
    spot own = twin_match(grid->field, node);
    double moved = 1 - shared_area(own, match, brought.reach);
    if (!twin_is_same(match, own))
        offer(offered, grid, match,
              twin_credited_error(grid, node, own, match) + incoherence_price(grid, node, match),
              grid->spec.uniformity * (margin + brought.amount * moved));
}

candidates twin_propagate(const twin_grid *grid, spot node, const spot *jump, int stride,
                          uint32_t seed, own_use brought, move_rule rule)
{
    static const spot ways[] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0},
                                {1, 0},   {-1, 1}, {0, 1},  {1, 1}};
    static const spot first_sides[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    uint32_t state = random_start(seed, node.x, node.y);
    luck drawn = random_pair(&state), redrawn = random_pair(&state);
    bool nudges = sample_at(grid->field, node.x, node.y, 2) > rule.nudge_error;
    spot own = twin_match(grid->field, node), kept[2] = {own, own};
    spot side = first_sides[(int)(4 * drawn.y)];
    for (int i = 0; i < 4; i++, side = (spot){-side.y, side.x}) {
        spot other = twin_neighbour(grid, node, stride * side.x, stride * side.y);
        if (nudges && redrawn.y >= rule.retry_share &&
            sample_at(grid->field, other.x, other.y, 3) > 0)
            continue;
        spot match = twin_allowed_or(
            grid, twin_proposed_by(grid, node, stride * side.x, stride * side.y), own);
        if (!twin_is_same(match, own) && !twin_is_same(match, kept[0]) &&
            !twin_is_same(match, kept[1])) {
            kept[1] = kept[0];
            kept[0] = match;
        }
    }
    spot last = jump ? *jump : own, way = ways[(int)(8 * redrawn.x)];
    if (nudges && !jump)
        last = twin_allowed_or(grid, moved(own, -way.y, way.x), own);
    for (int i = 0; nudges && i < 2; i++)
        if (twin_is_same(kept[i], own))
            kept[i] =
                twin_allowed_or(grid, moved(own, (2 * i - 1) * way.x, (2 * i - 1) * way.y), own);
    double margin = rule.crowd_margin * fmax(use_between_cells(grid, own) - rule.crowded_use, 0);
    candidates offered = {0};
    offer(&offered, grid, own,
          twin_patch_error(grid, node, own) + incoherence_price(grid, node, own), 0);
    for (int i = 0; i < 2; i++)
        offer_rival(&offered, grid, node, kept[i], brought, margin * drawn.x);
    offer_rival(&offered, grid, node, last, brought, (margin + JUMP_MARGIN) * drawn.x);
    return offered;
}

/* Between two pieces of the source, over a strip along their left or top edge. */
static double mismatch(const twin_grid *grid, spot piece, spot other, int side, bool at_top)
{
    double sum = 0;
    for (int i = 0; i < QUILT_TAPS_ALONG; i++) {
        for (int j = 0; j < QUILT_TAPS_ACROSS; j++) {
            int along = side * i / QUILT_TAPS_ALONG;
            int across = -(j * twin_radius(grid) / (QUILT_TAPS_ACROSS - 1));
            int x = at_top ? along : across, y = at_top ? across : along;
            sum += twin_tap_credit(grid, (spot){0}, moved(piece, x, y), moved(other, x, y));
        }
    }
    return sum;
}

static spot continued_into(fsy_image blocks, spot block, int side, bool from_above)
{
    spot before = twin_match(blocks, moved(block, -!from_above, -from_above));
    return moved(before, side * !from_above, side * from_above);
}

static double seam_error(const twin_grid *grid, fsy_image blocks, spot block, int side, spot match)
{
    spot to_end = {grid->field.width - side * block.x, grid->field.height - side * block.y};
    double error = 0;
    if (block.x > 0)
        error += mismatch(grid, match, continued_into(blocks, block, side, false), side, false);
    if (block.y > 0)
        error += mismatch(grid, match, continued_into(blocks, block, side, true), side, true);
    if (grid->job->tile && block.x > 0 && to_end.x <= side)
        error += mismatch(grid, moved(match, to_end.x, 0), twin_match(blocks, (spot){0, block.y}),
                          side, false);
    if (grid->job->tile && block.y > 0 && to_end.y <= side)
        error += mismatch(grid, moved(match, 0, to_end.y), twin_match(blocks, (spot){block.x, 0}),
                          side, true);
    return error;
}

static bool is_near(spot a, spot b)
{
    return abs(a.x - b.x) <= 1 && abs(a.y - b.y) <= 1;
}

static int barred_nodes(const twin_grid *grid, spot match, int side)
{
    int count = 0;
    for (int i = 0; i < 16; i++)
        count += !twin_is_allowed(
            grid, twin_moved_inside(grid, moved(match, i % 4 * side / 3, i / 4 * side / 3)));
    return count;
}

candidates twin_quilt(const twin_grid *grid, fsy_image blocks, spot block, int side, uint32_t seed)
{
    candidates offered = {0};
    uint32_t state = random_start(seed, block.x, block.y);
    int margin = twin_margin_of(grid), least_barred = INT_MAX;
    spot span = moved(twin_source_size(grid), -2 * margin - side, -2 * margin - side);
    for (int i = 0; i < QUILT_TRIES; i++) {
        luck drawn = random_pair(&state);
        spot match = {margin + (int)(drawn.x * span.x), margin + (int)(drawn.y * span.y)};
        /* On the first row or column, a block stands in for its missing neighbour, still unset. */
        spot left = block.x > 0 ? continued_into(blocks, block, side, false) : (spot){side, 0};
        spot above = block.y > 0 ? continued_into(blocks, block, side, true) : (spot){0, side};
        if (is_near(match, left) || is_near(match, above))
            continue;
        double error = seam_error(grid, blocks, block, side, match);
        double cost = error * (1 + QUILT_JITTER * random_pair(&state).x);
        int barred = barred_nodes(grid, match, side);
        if (barred < least_barred) {
            least_barred = barred;
            offered.count = 0;
        }
        if (barred == least_barred)
            offered.list[offered.count++] = (candidate){match, error, cost};
    }
    return offered;
}
