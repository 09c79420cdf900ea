/* Finds a clip's cuts and dissolves. Each step that measures high is listed at once, and taken off
 * the list again if the frames after it show it to be motion, a flash or part of a dissolve. */
#include "base/maths.h"
#include "base/status.h"
#include "flow/cut.h"
#include "flow/dissolve.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    HISTORY = FSY_CUT_HISTORY, /* a dissolve of two seconds, and its ends */
    LONGEST_FLASH = 4,
    FLASH_RISE = 12,  /* grey levels above the frames on both sides */
    FLASH_PEAK = 185, /* a frame dimmer than this shows enough to be measured like any other */
    WHITE = 230,
};

/* Calm footage measures up to the first, and fast motion about the second. Between them, the
 * threshold rises by this share of what the neighbouring steps measure. */
#define CALM_MEASURE 0.3f
#define BUSY_MEASURE 0.55f
#define BUSY_SHARE 0.6f

/* Near the blank end of a fade, each step changes the detail by more than this factor. */
#define FADING_DETAIL 1.4f

typedef struct finding {
    fsy_transition transition;
    float strength; /* a cut's measure, or a dissolve's score */
} finding;

struct fsy_cut_finder {
    float threshold;
    int first_frame, frame_count;
    float last_measure;
    int blank_first;                   /* of the latest run of blank frames */
    bool is_cut_put_off;               /* from a fade-out to the end of the blank frames after it */
    fsy_thumbnail thumbnails[HISTORY]; /* a ring */
    frame_summary summaries[HISTORY];  /* the newest last */
    finding *findings;
    int count, capacity;
};

fsy_status fsy_cut_finder_open(int first_frame, float threshold, fsy_cut_finder **finder)
{
    if (!finder)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_cut_finder_open needs a place for the finder");
    *finder = NULL;
    if (!(threshold >= 0))
        return status_fail(FSY_BAD_ARGUMENT, "the cut threshold is %g; use 0 to 1", threshold);
    *finder = calloc(1, sizeof **finder);
    if (!*finder)
        return status_fail(FSY_OUT_OF_MEMORY, "out of memory for finding cuts");
    (*finder)->first_frame = first_frame;
    (*finder)->threshold = threshold;
    return FSY_OK;
}

void fsy_cut_finder_close(fsy_cut_finder *finder)
{
    if (finder)
        free(finder->findings);
    free(finder);
}

const fsy_transition *fsy_cut_finder_result(const fsy_cut_finder *finder, int index)
{
    return finder && index >= 0 && index < finder->count ? &finder->findings[index].transition
                                                         : NULL;
}

/* Frames are named by their age: 0 is the newest. */
static int number_of(const fsy_cut_finder *finder, int age)
{
    return finder->first_frame + (finder->frame_count - 1 - age);
}

static const frame_summary *summary_of(const fsy_cut_finder *finder, int age)
{
    return &finder->summaries[HISTORY - 1 - age];
}

static float measure_since(const fsy_cut_finder *finder, int age)
{
    int newest = finder->frame_count - 1;
    return cut_measure_leniently(&finder->thumbnails[(newest - age) % HISTORY],
                                 &finder->thumbnails[newest % HISTORY], finder->threshold);
}

static float threshold_beside(const fsy_cut_finder *finder, float neighbour)
{
    return finder->threshold + BUSY_SHARE * fmaxf(fminf(neighbour, BUSY_MEASURE) - CALM_MEASURE, 0);
}

/* The strongest finding of a kind that ends after frame `after`, or 0. */
static float strongest(const fsy_cut_finder *finder, fsy_transition_kind kind, int after)
{
    float most = 0;
    for (int i = finder->count - 1; i >= 0 && finder->findings[i].transition.last > after; i--)
        if (finder->findings[i].transition.kind == kind)
            most = fmaxf(most, finder->findings[i].strength);
    return most;
}

/* Drops the findings of a kind that end after frame `after` and are no stronger than `limit`. */
static void drop(fsy_cut_finder *finder, fsy_transition_kind kind, int after, float limit)
{
    for (int i = finder->count - 1; i >= 0 && finder->findings[i].transition.last > after; i--) {
        finding *found = &finder->findings[i];
        if (found->transition.kind == kind && found->strength <= limit)
            memmove(found, found + 1, (size_t)(--finder->count - i) * sizeof *found);
    }
}

static void list(fsy_cut_finder *finder, fsy_transition transition, float strength)
{
    int at = finder->count++;
    for (; at > 0 && finder->findings[at - 1].transition.last > transition.last; at--)
        finder->findings[at] = finder->findings[at - 1];
    finder->findings[at] = (finding){transition, strength};
}

static void list_cut(fsy_cut_finder *finder, float measure)
{
    int frame = number_of(finder, 0);
    list(finder, (fsy_transition){FSY_TRANSITION_CUT, frame, frame}, measure);
}

/* A cut must stand out from the steps before and after it. */
static void look_for_cut(fsy_cut_finder *finder)
{
    float measure = measure_since(finder, 1);
    if (finder->frame_count > 2)
        drop(finder, FSY_TRANSITION_CUT, number_of(finder, 2), threshold_beside(finder, measure));
    if (finder->is_cut_put_off && !is_blank(summary_of(finder, 0))) {
        list_cut(finder, INFINITY);
        finder->is_cut_put_off = false;
    } else if (measure > threshold_beside(finder, finder->last_measure)) {
        list_cut(finder, measure);
    }
    finder->last_measure = measure;
}

/* A flash is a few bright frames between two that belong together. White frames between two that
 * do not are no shot of their own: they stay with the one before. */
static void look_for_flash(fsy_cut_finder *finder)
{
    float dimmest = INFINITY, brightest = 0;
    for (int age = 2; age <= LONGEST_FLASH + 1 && age < finder->frame_count; age++) {
        dimmest = fminf(dimmest, summary_of(finder, age - 1)->brightness);
        brightest = fmaxf(brightest, summary_of(finder, age - 1)->brightness);
        float ends = fmaxf(summary_of(finder, age)->brightness, summary_of(finder, 0)->brightness);
        int before = number_of(finder, age);
        if (dimmest < ends + FLASH_RISE || brightest < FLASH_PEAK ||
            strongest(finder, FSY_TRANSITION_CUT, before) == 0)
            continue;
        float measure = measure_since(finder, age);
        bool is_cut = measure > threshold_beside(finder, BUSY_MEASURE);
        if (!is_cut || dimmest > WHITE)
            drop(finder, FSY_TRANSITION_CUT, before, INFINITY);
        if (is_cut && dimmest > WHITE)
            list_cut(finder, measure);
    }
}

static void note_blank_frames(fsy_cut_finder *finder)
{
    if (is_blank(summary_of(finder, 0)) &&
        (finder->frame_count == 1 || !is_blank(summary_of(finder, 1))))
        finder->blank_first = number_of(finder, 0);
}

static bool blank_frames_start_a_shot(const fsy_cut_finder *finder)
{
    for (int i = finder->count - 1;
         i >= 0 && finder->findings[i].transition.last >= finder->blank_first; i--)
        if (finder->findings[i].transition.kind == FSY_TRANSITION_CUT &&
            finder->findings[i].transition.first == finder->blank_first)
            return true;
    return finder->blank_first == finder->first_frame;
}

static bool has_more_detail(const fsy_cut_finder *finder, int age, int other_age)
{
    return summary_of(finder, age)->detail > FADING_DETAIL * summary_of(finder, other_age)->detail;
}

/* The steps up to the newest frame in which a picture has come out of a blank frame, or 0. */
static int steps_of_fade_in(const fsy_cut_finder *finder)
{
    for (int age = 1; age < min_int(HISTORY, finder->frame_count); age++) {
        if (is_blank(summary_of(finder, age)))
            return age;
        if (!has_more_detail(finder, age - 1, age))
            break;
    }
    return 0;
}

/* Likewise, in which one has gone into the newest frame. */
static int steps_of_fade_out(const fsy_cut_finder *finder)
{
    if (!is_blank(summary_of(finder, 0)) || is_blank(summary_of(finder, 1)))
        return 0;
    int age = 1;
    while (age + 1 < min_int(HISTORY, finder->frame_count) && has_more_detail(finder, age + 1, age))
        age++;
    return age;
}

/* The faintest steps of a quick fade measure as cuts, which would make a shot of the blank frames.
 * Those stay with the picture that fades, and any cut comes where the next picture starts. */
static void look_for_fade(fsy_cut_finder *finder)
{
    bool fades_out = is_blank(summary_of(finder, 0));
    int steps = fades_out ? steps_of_fade_out(finder) : steps_of_fade_in(finder);
    if (steps < 2)
        return;
    int before = number_of(finder, steps);
    float most = strongest(finder, FSY_TRANSITION_CUT, before);
    bool keeps_one = !fades_out && !blank_frames_start_a_shot(finder);
    drop(finder, FSY_TRANSITION_CUT, before, keeps_one ? nextafterf(most, 0) : INFINITY);
    finder->is_cut_put_off |= fades_out && most > 0;
}

/* Tries every dissolve that ends at the newest frame. Of those that overlap, the best stands. */
static void look_for_dissolve(fsy_cut_finder *finder)
{
    int age = 0;
    float best = 0;
    for (int steps = 2; steps < min_int(HISTORY, finder->frame_count); steps++) {
        float score = dissolve_score(summary_of(finder, steps), steps);
        if (score > best) {
            best = score;
            age = steps;
        }
    }
    int before = number_of(finder, age);
    if (age == 0 || best <= strongest(finder, FSY_TRANSITION_DISSOLVE, before + age / 4) ||
        measure_since(finder, age) <= threshold_beside(finder, BUSY_MEASURE))
        return;
    drop(finder, FSY_TRANSITION_DISSOLVE, before + age / 4, INFINITY);
    list(finder, (fsy_transition){FSY_TRANSITION_DISSOLVE, before + 1, number_of(finder, 1)}, best);
    /* Several steps of a short one can measure as cuts, but it parts only two shots. */
    drop(finder, FSY_TRANSITION_CUT, before,
         nextafterf(strongest(finder, FSY_TRANSITION_CUT, before), 0));
}

/* For a cut and a dissolve, the most that a frame adds. */
static bool make_room(fsy_cut_finder *finder)
{
    if (finder->count + 2 <= finder->capacity)
        return true;
    int capacity = 2 * finder->capacity + 2;
    finding *findings = realloc(finder->findings, (size_t)capacity * sizeof *findings);
    if (!findings)
        return false;
    finder->findings = findings;
    finder->capacity = capacity;
    return true;
}

fsy_status fsy_cut_finder_add(fsy_cut_finder *finder, const fsy_thumbnail *thumbnail)
{
    if (!finder || !thumbnail)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_cut_finder_add needs a finder and a thumbnail");
    if ((int64_t)finder->first_frame + finder->frame_count > INT_MAX)
        return status_fail(FSY_BAD_ARGUMENT, "frame numbers end at %d", INT_MAX);
    if (!make_room(finder))
        return status_fail(FSY_OUT_OF_MEMORY, "out of memory for finding cuts");
    finder->thumbnails[finder->frame_count++ % HISTORY] = *thumbnail;
    memmove(finder->summaries, finder->summaries + 1, (HISTORY - 1) * sizeof *finder->summaries);
    finder->summaries[HISTORY - 1] = summarise_frame(thumbnail);
    note_blank_frames(finder);
    if (finder->frame_count > 1) {
        look_for_cut(finder);
        look_for_flash(finder);
        look_for_fade(finder);
        look_for_dissolve(finder);
    }
    return FSY_OK;
}
