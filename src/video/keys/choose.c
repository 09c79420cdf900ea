/* A point is in view over one span of frames, so what a set of keys misses is a sum over the gaps
 * between neighbouring keys, and dynamic programming finds the best set. */
#include "video/keys/choose.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A longer shot has runs of frames for candidates. They count from 1: 0 and count + 1 stand for
 * the ends of the shot, beyond which there is no key. */
enum { MOST_CANDIDATES = 2 * FSY_MAX_PICKED, SIDE = MOST_CANDIDATES + 2 };

/* Each is the cost to a frame, in which 1 means that no key shows any of it. */
#define TRAVEL_COST 0.25 /* of being a whole length of the frame from its key, as paint drifts */
#define TIME_COST 0.0002 /* of each frame from its key, which evens out keys in a still shot */
#define BLUR_COST 0.5    /* of a key that has lost all its detail */

#define SHARPNESS_SLACK 0.05 /* a smaller loss comes from grain and framing */
#define SHARPNESS_REACH 12   /* frames on each side; farther ones may just show other things */

typedef struct candidate {
    int frame; /* the sharpest of its run */
    int length;
    double sharpness, blur;
    double drift; /* the cost of travel and time from the shot's start */
} candidate;

struct key_tally {
    int first, length, count;
    double drift, never_covered;
    candidate candidates[SIDE];
    double uncovered[SIDE][SIDE], cost[SIDE][SIDE]; /* of the frames between two keys */
    double best[SIDE]; /* of the frames up to a key, for the last count */
    short key_before[FSY_MAX_PICKED + 1][SIDE];
};

key_tally *key_tally_new(void)
{
    return malloc(sizeof(key_tally));
}

void key_tally_free(key_tally *tally)
{
    free(tally);
}

void key_tally_start(key_tally *tally, int first, int last)
{
    tally->first = first;
    tally->length = last - first + 1;
    tally->count = min_int(tally->length, MOST_CANDIDATES);
    tally->drift = tally->never_covered = 0;
    memset(tally->candidates, 0, sizeof tally->candidates);
    memset(tally->uncovered, 0, (size_t)(tally->count + 2) * sizeof tally->uncovered[0]);
}

/* How many candidates have their middles before the start of a frame. */
static int candidates_before(const key_tally *tally, double frame)
{
    double runs = (frame - tally->first) * tally->count / tally->length;
    return clamp_int((int)floor(runs + 0.5), 0, tally->count);
}

void key_tally_add(key_tally *tally, int frame, const survey_cell *cells, int count)
{
    double speed = 0, energy = 0;
    for (const survey_cell *cell = cells; cell < cells + count; cell++) {
        int before = candidates_before(tally, (double)frame - cell->before);
        int after = candidates_before(tally, (double)frame + cell->after + 1) + 1;
        *(after - before > 1 ? &tally->uncovered[before][after] : &tally->never_covered) +=
            1.0 / count;
        speed += isfinite(cell->speed) ? cell->speed : 0;
        energy += isfinite(cell->energy) ? cell->energy : 0;
    }
    tally->drift += TRAVEL_COST * speed / count + TIME_COST;
    candidate *run =
        &tally->candidates[1 + (int64_t)(frame - tally->first) * tally->count / tally->length];
    double sharpness = sqrt(energy / count);
    if (run->length++ == 0 || sharpness > run->sharpness)
        *run = (candidate){frame, run->length, sharpness, .drift = tally->drift};
}

static void find_blur(key_tally *tally)
{
    int reach = (int)ceil((double)SHARPNESS_REACH * tally->count / tally->length);
    for (int i = 1; i <= tally->count; i++) {
        double sharpest = 0;
        for (int near = max_int(i - reach, 1); near <= min_int(i + reach, tally->count); near++)
            sharpest = fmax(sharpest, tally->candidates[near].sharpness);
        double loss = sharpest > 0 ? 1 - tally->candidates[i].sharpness / sharpest : 0;
        tally->candidates[i].blur = fmax(loss - SHARPNESS_SLACK, 0);
    }
}

/* The cost to the frames after key `a` and up to key `b`, each of which takes the nearer key. */
static double cost_of_distance(const key_tally *tally, int a, int b)
{
    const candidate *earlier = &tally->candidates[a], *later = &tally->candidates[b];
    double cost = 0;
    for (const candidate *at = earlier + 1; at <= later; at++) {
        double back = a > 0 ? at->drift - earlier->drift : INFINITY;
        double on = b <= tally->count ? later->drift - at->drift : INFINITY;
        if (at->length > 0)
            cost += at->length *
                    (back < on ? back + BLUR_COST * earlier->blur : on + BLUR_COST * later->blur);
    }
    return cost;
}

/* So far `uncovered` has each point at the narrowest gap that misses it. Wider ones miss it too. */
static void find_gap_costs(key_tally *tally)
{
    find_blur(tally);
    for (int width = 1; width <= tally->count + 1; width++) {
        for (int a = 0, b = width; b <= tally->count + 1; a++, b++) {
            if (width > 2)
                tally->uncovered[a][b] += tally->uncovered[a + 1][b] + tally->uncovered[a][b - 1] -
                                          tally->uncovered[a + 1][b - 1];
            tally->cost[a][b] = tally->uncovered[a][b] + cost_of_distance(tally, a, b);
        }
    }
    for (int b = 1; b <= tally->count; b++) {
        tally->best[b] = tally->cost[0][b];
        tally->key_before[1][b] = 0;
    }
}

/* The best key to come before `b`, if it is key number `count`. */
static int best_before(const key_tally *tally, int count, int b)
{
    int best = count;
    for (int a = count + 1; a < b; a++)
        if (tally->best[a] + tally->cost[a][b] < tally->best[best] + tally->cost[best][b])
            best = a;
    return best;
}

key_choice *key_tally_choose(key_tally *tally, int count)
{
    if (count == 1)
        find_gap_costs(tally);
    for (int b = tally->count; count > 1 && b >= count; b--) {
        int a = tally->key_before[count][b] = (short)best_before(tally, count - 1, b);
        tally->best[b] = tally->best[a] + tally->cost[a][b];
    }
    key_choice *choice = malloc(sizeof *choice + (size_t)count * sizeof(int));
    if (!choice)
        return NULL;
    int end = tally->count + 1, key = best_before(tally, count, end);
    *choice = (key_choice){tally->best[key] + tally->cost[key][end],
                           tally->never_covered + tally->uncovered[key][end]};
    for (int i = count; i > 0; key = tally->key_before[i--][key]) {
        choice->frames[i - 1] = tally->candidates[key].frame;
        choice->uncovered += tally->uncovered[tally->key_before[i][key]][key];
    }
    return choice;
}
