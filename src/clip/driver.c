#include "clip/driver.h"

#include "base/maths.h"
#include "base/text.h"
#include "clip/readback.h"
#include "video/paint/blend.h"
#include "video/paint/paint.h"

#include <stdlib.h>

typedef enum leg_kind { LEG_PLAIN, LEG_SPOOL, LEG_BLEND } leg_kind;

/* A walk away from one key. Between two keys, a leg back from the later key spools its results,
 * and a leg from the earlier key then blends with them. */
typedef struct leg {
    leg_kind kind;
    const video_key *key;
    int direction;
    int first_step, step_count; /* steps are numbered through the whole stretch */
} leg;

typedef struct run {
    const video_clip *clip;
    const fsy_stretch *stretch;
    video_key key, end_key;
    uint64_t job;
    int steps_done, step_count;
    video_outbox outbox;

    /* Of the present leg. */
    video_track track;
    video_frame previous;
    gpu_texture *choice;
} run;

static bool is_wanted(const fsy_stretch *stretch, int frame)
{
    return frame >= stretch->first_wanted && frame <= stretch->last_wanted;
}

/* From the key to the farthest wanted frame that is no key. */
static int count_outward_steps(const fsy_stretch *stretch)
{
    bool is_backward = stretch->end < stretch->key;
    int low = is_backward ? stretch->end : stretch->key + 1;
    int high = is_backward ? stretch->key - 1 : stretch->end - stretch->end_is_key;
    low = max_int(low, stretch->first_wanted);
    high = min_int(high, stretch->last_wanted);
    if (low > high)
        return 0;
    return is_backward ? stretch->key - low : high - stretch->key;
}

/* Every frame's choice depends on those before it, so the way back cannot stop early. */
static int count_spooled_steps(const fsy_stretch *stretch)
{
    return stretch->end_is_key && count_outward_steps(stretch) ? stretch->end - stretch->key - 1
                                                               : 0;
}

int video_count_steps(const fsy_stretch *stretch)
{
    return count_spooled_steps(stretch) + count_outward_steps(stretch);
}

/* Of what we can know without reading the whole clip. */
static uint64_t hash_job(const run *run)
{
    const fsy_video *video = &run->clip->video;
    const fsy_video_params *params = &run->clip->params;
    const double facts[] = {
        video->width,          video->height,
        video->has_masks,      video->has_flow,
        video->guide_count,    run->stretch->key,
        run->stretch->end,     run->stretch->end_is_key,
        params->preset,        params->style_weight,
        params->colour_weight, params->position_weight,
        params->edge_weight,   params->temporal_weight,
        params->mask_weight,   params->uniformity,
        params->patch_size,    params->seed,
    };
    const uint64_t keys[] = {run->key.hash, run->end_key.hash};
    uint64_t hash = hash_bytes(hash_string(HASH_START, FSY_VERSION), facts, sizeof facts);
    hash = hash_bytes(hash, params->guide_weights, sizeof params->guide_weights);
    return hash_bytes(hash, keys, sizeof keys);
}

/* So that a spooled frame is not taken for a checkpoint. */
static uint64_t spool_job(const run *run)
{
    return hash_string(run->job, "spool");
}

static void show(gpu *gpu, gpu_view view)
{
    view.is_final = true;
    if (gpu_is_observed(gpu) && gpu_status(gpu) == FSY_OK)
        gpu_show(gpu, &view);
}

static void post_result(run *run, int frame, const gpu_texture *image)
{
    show(run->clip->gpu, (gpu_view){"result", image, GPU_VIEW_COLOUR, run->key.channels});
    if (is_wanted(run->stretch, frame))
        video_post_result(run->clip, &run->outbox, frame, image, &run->key);
}

static void post_key(run *run, const video_key *key)
{
    gpu_begin_scope(run->clip->gpu, GPU_FRAME, key->number);
    post_result(run, key->number, key->image);
    gpu_end_group(run->clip->gpu);
}

static void spool(run *run, int frame)
{
    parcel_contents contents = {{run->track.image, run->track.error}};
    video_post_spooled(run->clip, &run->outbox, frame,
                       parcel_begin(run->clip->gpu, spool_job(run), frame, contents));
}

static void fetch(run *run, int frame, parcel_contents contents)
{
    const video_clip *clip = run->clip;
    fsy_blob blob = {0};
    if (gpu_status(clip->gpu) != FSY_OK ||
        !video_obey(clip, clip->video.fetch(clip->video.user, frame, &blob)))
        return;
    if (parcel_check(clip->gpu, blob, spool_job(run), "a spooled frame") != frame)
        gpu_fail(clip->gpu, FSY_BAD_ARGUMENT, "the blob for frame %d is another frame's", frame);
    parcel_unpack(clip->gpu, blob, contents);
}

static void blend(run *run, int frame, const video_motion *motion)
{
    gpu *gpu = run->clip->gpu;
    gpu_begin_group(gpu, "blend");
    gpu_texture *image = video_acquire(run->clip, "later result", run->track.image->format);
    gpu_texture *error = video_acquire(run->clip, "later error", GPU_R8);
    fetch(run, frame, (parcel_contents){{image, error}});
    video_blend sides = {
        .earlier = {run->track.image, run->track.error},
        .later = {image, error},
        .channels = run->key.channels,
        .index = frame - run->key.number,
        .length = run->end_key.number - run->key.number,
    };
    video_choose(gpu, &sides, motion, &run->choice);
    gpu_texture *joined = video_join(gpu, &sides, run->choice);
    gpu_end_group(gpu);

    show(gpu, (gpu_view){"from earlier key", run->track.image, GPU_VIEW_COLOUR, sides.channels});
    show(gpu, (gpu_view){"from later key", image, GPU_VIEW_COLOUR, sides.channels});
    show(gpu, (gpu_view){"blend choice", run->choice, GPU_VIEW_COLOUR, 1});
    post_result(run, frame, joined);
    gpu_release(gpu, &image);
    gpu_release(gpu, &error);
    gpu_release(gpu, &joined);
}

static void take_step(run *run, const leg *leg)
{
    const video_clip *clip = run->clip;
    int number = run->previous.number + leg->direction;
    gpu_begin_scope(clip->gpu, GPU_FRAME, number);
    video_frame frame = video_read_frame(clip, number, leg->direction);
    video_motion motion = video_find_motion(clip, &frame, &run->previous);
    show(clip->gpu, (gpu_view){"flow", motion.flow, GPU_VIEW_FLOW});
    show(clip->gpu, (gpu_view){"occlusion", motion.occlusion, GPU_VIEW_COLOUR, 1});
    video_frame_release(clip->gpu, &run->previous);
    run->previous = frame;

    video_track_step(clip, &run->track, &frame, &motion);
    if (leg->kind == LEG_SPOOL)
        spool(run, number);
    else if (leg->kind == LEG_BLEND)
        blend(run, number, &motion);
    else
        post_result(run, number, run->track.image);
    video_motion_release(clip->gpu, &motion);
    gpu_end_group(clip->gpu);
}

static parcel_contents carried_state(const run *run)
{
    return (parcel_contents){
        {run->track.places, run->track.positions, run->track.image, run->choice}};
}

static void save_checkpoint(run *run)
{
    const video_clip *clip = run->clip;
    parcel pending = parcel_begin(clip->gpu, run->job, run->steps_done, carried_state(run));
    video_flush(clip, &run->outbox);
    size_t size;
    void *bytes = parcel_end(clip->gpu, &pending, &size);
    if (bytes)
        video_obey(clip, clip->video.checkpoint(clip->video.user, (fsy_blob){bytes, size}));
    free(bytes);
}

static void finish_step(run *run)
{
    const fsy_video *video = &run->clip->video;
    run->steps_done++;
    if (video->checkpoint && run->steps_done % video->checkpoint_interval == 0 &&
        run->steps_done < run->step_count)
        save_checkpoint(run);
    if (video->progress && gpu_status(run->clip->gpu) == FSY_OK)
        video_obey(run->clip, video->progress(video->user, run->steps_done, run->step_count));
}

static void start_leg(run *run, const leg *leg)
{
    const video_clip *clip = run->clip;
    run->previous = video_read_frame(clip, leg->key->number, leg->direction);
    run->track = video_track_start(clip, leg->key, &run->previous);
    if (leg->kind == LEG_BLEND) {
        run->choice = video_acquire(clip, "blend choice", GPU_R8);
        gpu_clear(clip->gpu, run->choice);
    }
    int skipped = run->steps_done - leg->first_step;
    if (skipped > 0) {
        parcel_unpack(clip->gpu, run->stretch->resume, carried_state(run));
        video_frame_release(clip->gpu, &run->previous);
        run->previous =
            video_read_frame(clip, leg->key->number + skipped * leg->direction, leg->direction);
    }
}

static void walk(run *run, leg leg)
{
    gpu *gpu = run->clip->gpu;
    int end_step = leg.first_step + leg.step_count;
    if (run->steps_done >= end_step || gpu_status(gpu) != FSY_OK)
        return;
    start_leg(run, &leg);
    while (run->steps_done < end_step && gpu_status(gpu) == FSY_OK) {
        take_step(run, &leg);
        finish_step(run);
    }
    video_flush(run->clip, &run->outbox);
    video_track_release(gpu, &run->track);
    video_frame_release(gpu, &run->previous);
    gpu_release(gpu, &run->choice);
}

static void read_end_key(run *run)
{
    run->end_key = video_read_key(run->clip, run->stretch->end, -1);
    const video_key *key = &run->key, *end = &run->end_key;
    if (key->channels != end->channels || key->depth != end->depth)
        gpu_fail(run->clip->gpu, FSY_BAD_ARGUMENT,
                 "keys %d and %d differ in channels or depth, so they cannot be blended",
                 key->number, end->number);
}

void video_run_stretch(const video_clip *clip, const fsy_stretch *stretch)
{
    int direction = stretch->end < stretch->key ? -1 : 1;
    run run = {clip, stretch, video_read_key(clip, stretch->key, direction),
               .step_count = video_count_steps(stretch)};
    if (stretch->end_is_key)
        read_end_key(&run);
    run.job = hash_job(&run);
    if (stretch->resume.bytes)
        run.steps_done = parcel_check(clip->gpu, stretch->resume, run.job, "the checkpoint");
    else
        post_key(&run, &run.key);

    int spooled = count_spooled_steps(stretch), outward = count_outward_steps(stretch);
    if (stretch->end_is_key) {
        walk(&run, (leg){LEG_SPOOL, &run.end_key, -1, 0, spooled});
        walk(&run, (leg){LEG_BLEND, &run.key, 1, spooled, outward});
        post_key(&run, &run.end_key);
    } else {
        walk(&run, (leg){LEG_PLAIN, &run.key, direction, 0, outward});
    }
    video_close_outbox(clip, &run.outbox);
    gpu_release(clip->gpu, &run.key.image);
    gpu_release(clip->gpu, &run.end_key.image);
}
