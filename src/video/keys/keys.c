#include "video/keys/keys.h"

#include "clip/driver.h"
#include "clip/plan.h"
#include "video/keys/choose.h"

#include <stdlib.h>
#include <string.h>

/* A shot's best choice of 1 key, of 2, and so on. */
typedef struct shot_choices {
    key_choice **choices;
    int count, taken;
} shot_choices;

static bool have_memory(gpu *gpu, const void *memory)
{
    if (!memory)
        gpu_fail(gpu, FSY_OUT_OF_MEMORY, "out of memory for picking keys");
    return gpu_status(gpu) == FSY_OK;
}

static void survey_shot(const survey_clip *survey, const fsy_stretch *shot, key_tally *tally)
{
    key_tally_start(tally, shot->key, shot->end);
    clip_run *run = clip_run_open(&survey->small, &survey_method, shot);
    for (const fsy_frame *frame; run && (frame = clip_run_next(run));)
        key_tally_add(tally, frame->number, frame->image.pixels,
                      frame->image.width * frame->image.height);
    clip_run_close(run);
}

static shot_choices list_choices(gpu *gpu, key_tally *tally, int most)
{
    shot_choices shot = {calloc((size_t)most, sizeof(key_choice *)), .taken = 1};
    for (bool fine = have_memory(gpu, shot.choices); fine && shot.count < most; shot.count++) {
        shot.choices[shot.count] = key_tally_choose(tally, shot.count + 1);
        fine = have_memory(gpu, shot.choices[shot.count]);
    }
    return shot;
}

static double benefit_of_another(const shot_choices *shot)
{
    return shot->choices[shot->taken - 1]->cost - shot->choices[shot->taken]->cost;
}

/* Greedy: each spare key goes to the shot whose cost it lowers most. */
static void allot_keys(shot_choices *shots, int shot_count, int spare)
{
    for (; spare > 0; spare--) {
        shot_choices *neediest = NULL;
        for (shot_choices *shot = shots; shot < shots + shot_count; shot++)
            if (shot->taken < shot->count &&
                (!neediest || benefit_of_another(shot) > benefit_of_another(neediest)))
                neediest = shot;
        if (neediest)
            neediest->taken++;
    }
}

static int gather(const shot_choices *shots, int shot_count, int *keys, double *uncovered)
{
    int count = 0;
    for (const shot_choices *shot = shots; shot < shots + shot_count; shot++) {
        const key_choice *choice = shot->count > 0 ? shot->choices[shot->taken - 1] : NULL;
        if (!choice)
            break;
        memcpy(keys + count, choice->frames, (size_t)shot->taken * sizeof *keys);
        count += shot->taken;
        *uncovered += choice->uncovered;
    }
    return count;
}

static fsy_stretch shot_at(const fsy_clip *plan, int frame)
{
    fsy_stretch shot = {0};
    clip_plan_stretch(plan, false, frame, &shot);
    return shot;
}

int keys_pick(const clip *clip, int count, int *keys, float *coverage)
{
    gpu *gpu = clip->gpu;
    const survey_clip survey = survey_clip_of(clip);
    fsy_clip plan = clip->plan;
    plan.first = plan.first_wanted;
    plan.last = plan.last_wanted;
    int shot_count = 1;
    for (int i = 0; i < plan.cut_count; i++)
        shot_count += plan.cuts[i] > plan.first && plan.cuts[i] <= plan.last;
    int spare = max_int(count - shot_count, 0), picked = 0;

    shot_choices *shots = calloc((size_t)shot_count, sizeof *shots);
    key_tally *tally = key_tally_new();
    bool has_room = have_memory(gpu, shots) && have_memory(gpu, tally);
    for (int i = 0, frame = plan.first; has_room && i < shot_count && gpu_status(gpu) == FSY_OK;
         i++) {
        fsy_stretch shot = shot_at(&plan, frame);
        survey_shot(&survey, &shot, tally);
        shots[i] = list_choices(gpu, tally, min_int(1 + spare, shot.end - shot.key + 1));
        frame = shot.end + 1;
    }
    if (has_room && gpu_status(gpu) == FSY_OK) {
        double uncovered = 0;
        allot_keys(shots, shot_count, spare);
        picked = gather(shots, shot_count, keys, &uncovered);
        *coverage = (float)(1 - uncovered / (plan.last - plan.first + 1));
    }
    for (int i = 0; shots && i < shot_count; i++) {
        for (int choice = 0; choice < shots[i].count; choice++)
            free(shots[i].choices[choice]);
        free(shots[i].choices);
    }
    free(shots);
    key_tally_free(tally);
    return picked;
}
