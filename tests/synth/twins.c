/* The twins of a grid, its error and its vote. */
#include "synth/twin_grid.h"

#include <math.h>

#define PULL 1.7 /* as in propagate.glsl */

bool twin_is_same(spot a, spot b)
{
    return a.x == b.x && a.y == b.y;
}

spot twin_match(fsy_image field, spot node)
{
    return (spot){(int)sample_at(field, node.x, node.y, 0),
                  (int)sample_at(field, node.x, node.y, 1)};
}

int twin_step_of(const twin_grid *grid)
{
    return grid->spec.in_blocks ? 2 : 1;
}

static int node_shift(const twin_grid *grid)
{
    return grid->spec.level + grid->spec.in_blocks;
}

int twin_radius(const twin_grid *grid)
{
    return max_int(grid->spec.patch_size / 2 / twin_step_of(grid), 1);
}

int twin_margin_of(const twin_grid *grid)
{
    return max_int(grid->spec.patch_size / 2, twin_step_of(grid) * twin_radius(grid));
}

spot twin_source_size(const twin_grid *grid)
{
    return (spot){divide_up(grid->job->style.width, 1 << grid->spec.level),
                  divide_up(grid->job->style.height, 1 << grid->spec.level)};
}

spot twin_moved_inside(const twin_grid *grid, spot match)
{
    int margin = twin_margin_of(grid);
    spot size = twin_source_size(grid);
    return (spot){clamp_int(match.x, margin, size.x - 1 - margin),
                  clamp_int(match.y, margin, size.y - 1 - margin)};
}

spot twin_neighbour(const twin_grid *grid, spot node, int across, int down)
{
    int width = grid->field.width, height = grid->field.height;
    if (grid->job->tile)
        return (spot){(node.x + across + width) % width, (node.y + down + height) % height};
    return (spot){clamp_int(node.x + across, 0, width - 1),
                  clamp_int(node.y + down, 0, height - 1)};
}

/* Where a neighbour's patch puts this node. */
spot twin_proposed_by(const twin_grid *grid, spot node, int across, int down)
{
    spot neighbour = twin_neighbour(grid, node, across, down);
    spot way =
        grid->job->tile ? (spot){across, down} : (spot){neighbour.x - node.x, neighbour.y - node.y};
    spot theirs = twin_match(grid->field, neighbour);
    return (spot){theirs.x - twin_step_of(grid) * way.x, theirs.y - twin_step_of(grid) * way.y};
}

/* In the full-size pixels under the square around `centre`, a pixel of level `shift`. */
static bool has_mark(fsy_image mask, spot centre, int reach, int shift)
{
    for (int y = (centre.y - reach) << shift; y < (centre.y + reach + 1) << shift; y++)
        for (int x = (centre.x - reach) << shift; x < (centre.x + reach + 1) << shift; x++)
            if (mask.pixels && sample_at(mask, x, y, 0) > 0)
                return true;
    return false;
}

bool twin_is_allowed(const twin_grid *grid, spot match)
{
    return twin_is_same(match, twin_moved_inside(grid, match)) &&
           !has_mark(grid->job->source_mask, match, twin_margin_of(grid), grid->spec.level);
}

spot twin_allowed_or(const twin_grid *grid, spot match, spot otherwise)
{
    match = twin_moved_inside(grid, match);
    return twin_is_allowed(grid, match) ? match : otherwise;
}

bool twin_is_marked(const twin_grid *grid, spot node)
{
    fsy_image mask = grid->job->target_mask;
    return !mask.pixels || has_mark(mask, node, 0, node_shift(grid));
}

bool twin_is_needed(const twin_grid *grid, spot node)
{
    int radius = twin_radius(grid);
    for (int y = -radius; y <= radius; y++)
        for (int x = -radius; x <= radius; x++)
            if (twin_is_marked(grid, twin_neighbour(grid, node, x, y)))
                return true;
    return false;
}

static double source_at(const twin_grid *grid, fsy_image image, spot at, int channel)
{
    return sample_at(image, at.x << grid->spec.level, at.y << grid->spec.level, channel);
}

static double target_at(const twin_grid *grid, fsy_image image, spot node, int channel)
{
    return sample_at(image, node.x << node_shift(grid), node.y << node_shift(grid), channel);
}

static double grey_levels_squared(double difference)
{
    return 255 * 255 * difference * difference;
}

static double style_weight(const twin_grid *grid, spot node, int channel)
{
    const fsy_job *job = grid->job;
    double weight = job->style_channel_weights ? job->style_channel_weights[channel]
                                               : (double)job->style_weight / job->style.channels;
    bool is_guess = job->target_mask.pixels && twin_is_marked(grid, node);
    return weight * grid->spec.style_share * (is_guess ? grid->spec.trust : 1);
}

static double guide_error(const twin_grid *grid, const fsy_guide *guide, spot node, spot at)
{
    double sum = 0;
    for (int c = 0; c < guide->source.channels; c++) {
        double weight = guide->channel_weights ? guide->channel_weights[c]
                                               : (double)guide->weight / guide->source.channels;
        if (guide->modulation.pixels)
            weight *= target_at(grid, guide->modulation, node, c % guide->modulation.channels);
        sum += weight * grey_levels_squared(target_at(grid, guide->target, node, c) -
                                            source_at(grid, guide->source, at, c));
    }
    return sum;
}

double twin_tap_error(const twin_grid *grid, spot node, spot at, bool with_style)
{
    const fsy_job *job = grid->job;
    double sum = 0;
    for (int c = 0; c < job->style.channels && with_style; c++)
        sum += style_weight(grid, node, c) *
               grey_levels_squared(sample_at(grid->image, node.x, node.y, c) -
                                   source_at(grid, job->style, at, c));
    for (int i = 0; i < job->guide_count; i++)
        sum += guide_error(grid, &job->guides[i], node, at);
    return sum;
}

/* How far the output at a node could follow a move from one source pixel to another. */
double twin_tap_credit(const twin_grid *grid, spot node, spot from, spot to)
{
    fsy_image style = grid->job->style;
    double sum = 0;
    for (int c = 0; c < style.channels && twin_is_marked(grid, node); c++)
        sum += style_weight(grid, node, c) *
               grey_levels_squared(source_at(grid, style, from, c) - source_at(grid, style, to, c));
    return sum;
}

/* Around a target mask, the style does not count past the picture's border. */
bool twin_has_style(const twin_grid *grid, spot node, int across, int down)
{
    spot tap = twin_neighbour(grid, node, across, down);
    return twin_is_same(tap, (spot){node.x + across, node.y + down}) || grid->job->tile ||
           !grid->job->target_mask.pixels;
}

double twin_credited_error(const twin_grid *grid, spot node, spot own, spot match)
{
    int radius = twin_radius(grid), step = twin_step_of(grid);
    double taps = pow(2 * radius + 1, 2), sum = 0;
    for (int y = -radius; y <= radius; y++) {
        for (int x = -radius; x <= radius; x++) {
            spot tap = twin_neighbour(grid, node, x, y);
            spot from = {own.x + step * x, own.y + step * y};
            spot to = {match.x + step * x, match.y + step * y};
            bool with_style = twin_has_style(grid, node, x, y);
            sum += twin_tap_error(grid, tap, to, with_style);
            if (with_style && !twin_is_same(own, match))
                sum -= PULL / taps * twin_tap_credit(grid, tap, from, to);
        }
    }
    return sum / taps * pow(grid->spec.patch_size, 2);
}

double twin_patch_error(const twin_grid *grid, spot node, spot match)
{
    return twin_credited_error(grid, node, match, match);
}

static double vote_of(const twin_grid *grid, spot node, int channel, fsy_vote mode, int stride)
{
    const fsy_job *job = grid->job;
    if (!twin_is_marked(grid, node))
        return target_at(grid, job->initial, node, channel);
    int radius = twin_radius(grid);
    double values = pow(grid->spec.patch_size, 2) * job->style.channels, sum = 0, total = 0;
    for (int y = -radius; y <= radius; y++) {
        for (int x = -radius; x <= radius; x++) {
            if ((x + y) % stride != 0)
                continue;
            spot voter = twin_neighbour(grid, node, x, y);
            double error = mode == FSY_VOTE_PLAIN ? 0 : sample_at(grid->field, voter.x, voter.y, 2);
            double weight = 1 / (1 + error / values);
            sum +=
                weight * source_at(grid, job->style, twin_proposed_by(grid, node, x, y), channel);
            total += weight;
        }
    }
    return sum / total;
}

double twin_vote(const twin_grid *grid, spot node, int channel, fsy_vote mode)
{
    return vote_of(grid, node, channel, mode, 1);
}

double twin_sparse_vote(const twin_grid *grid, spot node, int channel, fsy_vote mode)
{
    return vote_of(grid, node, channel, mode, 2);
}
