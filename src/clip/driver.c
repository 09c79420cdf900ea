#include "clip/driver.h"

#include "base/hash.h"
#include "clip/cache.h"
#include "clip/composite.h"
#include "clip/curve.h"
#include "clip/readback.h"
#include "clip/schedule.h"
#include "clip/spool.h"
#include "clip/warm_up.h"

#include <stdlib.h>

/* Each phase makes at most one result ready, so that the caller can take it in between. */
typedef enum run_phase { OPENING, STEPPING, STEPPED, DRAINING, DONE } run_phase;

struct clip_run {
    const clip *clip;
    const clip_method *method;
    fsy_stretch stretch;
    clip_key key, end_key;
    uint64_t jobs[CLIP_MAX_REVISIONS];
    int job_count;
    clip_blob_facts resumed;
    run_phase phase;
    int steps_done, storing_steps, step_count; /* numbered through both walks */
    clip_spool spool;
    clip_readback readback;
    clip_walk walk; /* has no `method` between walks */
    clip_frame previous;
    gpu_pair spooled_motion; /* to the next frame of the way forward; `back` is as it arrives */
};

/* A hash of the settings and keys, which ties a checkpoint to its job. Stored checkpoints hold it,
 * so the order and types of what goes into it must never change. */
static uint64_t hash_job(const clip_run *run, const char *revision)
{
    const fsy_video *video = &run->clip->video;
    const fsy_video_params *params = &run->clip->params;
    const double facts[] = {video->width,     video->height,          video->has_masks,
                            video->has_flow,  video->guide_count,     run->stretch.key,
                            run->stretch.end, run->stretch.end_is_key};
    const fsy_digest settings = fsy_digest_params(params);
    const uint64_t keys[] = {run->key.hash, run->end_key.hash};
    uint64_t hash = hash_bytes(hash_string(HASH_START, revision), facts, sizeof facts);
    hash = hash_bytes(hash, settings.values, sizeof settings.values);
    hash = hash_bytes(hash, params->guide_weights, sizeof params->guide_weights);
    return clip_hash_lights(hash_bytes(hash, keys, sizeof keys), video) ^ settings.hash;
}

static void release_output(const clip_run *run, gpu_texture **texture)
{
    if (*texture != run->key.picture.texture && *texture != run->end_key.picture.texture &&
        !clip_state_holds(&run->walk.state, *texture))
        gpu_release(run->clip->gpu, texture);
}

static void replace_output(const clip_run *run, clip_picture *output, gpu_texture *texture)
{
    if (!texture)
        return;
    release_output(run, &output->texture);
    output->texture = texture;
}

static void begin_read(clip_run *run, int frame, clip_span span, clip_outputs *outputs)
{
    const fsy_stretch *stretch = &run->stretch;
    const clip *clip = run->clip;
    bool is_key = !stretch->is_keyless &&
                  (frame == stretch->key || (stretch->end_is_key && frame == stretch->end));
    int step = span.direction;
    clip_picture *result = &outputs->result, *layer = &outputs->passes[FSY_PASS_LAYER];
    clip_add_passes(clip, frame, step, outputs);
    clip_picture composite = clip_composite(clip, frame, step, stretch->is_blank, *result);
    replace_output(run, result, composite.texture);
    result->channels = composite.texture ? composite.channels : result->channels;
    if (!run->method->makes_data)
        replace_output(run, result, clip_decode_result(clip, frame, step, is_key, *result));
    replace_output(run, layer, clip_decode_layer(clip, *layer));
    clip_begin_read(clip->gpu, &run->readback, span, outputs, clip->params.passes);
}

/* Takes over the outputs' textures, unless a key or the state owns them. */
static void post(clip_run *run, int frame, clip_outputs *outputs)
{
    gpu *gpu = run->clip->gpu;
    gpu_show_final(gpu, (gpu_view){"result", outputs->result.texture, GPU_VIEW_COLOUR,
                                   outputs->result.channels});
    clip_span span = clip_frames_showing(&run->stretch, frame);
    if (span.count > 0)
        begin_read(run, frame, span, outputs);
    release_output(run, &outputs->result.texture);
    for (int pass = 0; pass < FSY_MAX_PASSES; pass++)
        release_output(run, &outputs->passes[pass].texture);
    gpu_release(gpu, &outputs->coverage);
}

static void post_key(clip_run *run, const clip_key *key)
{
    gpu *gpu = run->clip->gpu;
    clip_outputs outputs = {key->picture};
    gpu_begin_scope(gpu, GPU_FRAME, key->number);
    if (run->method->emit_key)
        run->method->emit_key(run->clip, key, &outputs);
    post(run, key->number, &outputs);
    gpu_end_group(gpu);
}

static run_phase post_blank(clip_run *run)
{
    const fsy_stretch *stretch = &run->stretch;
    int frame = stretch->first_wanted + run->steps_done++;
    clip_outputs outputs = clip_blank_outputs(run->clip, frame);
    post(run, frame, &outputs);
    return frame < stretch->last_wanted ? OPENING : DRAINING;
}

static void end_walk(clip_run *run)
{
    if (run->walk.method && run->method->release)
        run->method->release(&run->walk);
    clip_state_release(&run->walk.state);
    clip_frame_release(run->clip->gpu, &run->previous);
    free(run->walk.method);
    run->walk.method = NULL;
}

static int steps_into_walk(const clip_run *run)
{
    return run->steps_done - (run->walk.kind == CLIP_STORING ? 0 : run->storing_steps);
}

static int frame_of_step(const clip_run *run, int step)
{
    return clip_frame_of_step(&run->stretch, run->walk.kind == CLIP_STORING, step);
}

static clip_frame read_for(const clip_method *method, const clip *clip, int number, int step)
{
    clip_frame frame = (method->read ? method->read : clip_read_frame)(clip, number, step);
    if (!frame.hash && !method->finds_own_motion)
        frame.hash = clip_cache_hash(clip, frame.colour);
    return frame;
}

static clip_frame read_frame(const clip_run *run, int number)
{
    return read_for(run->method, run->clip, number, run->walk.direction);
}

/* Whether the backward walk spools its flow for the forward one. A software renderer takes far
 * longer to find the flow again than to store it, and a GPU does not. */
static bool spools_motion(const clip_run *run)
{
    return run->stretch.is_keyless && !run->method->finds_own_motion &&
           gpu_device(run->clip->gpu)->is_software;
}

static void start_walk(clip_run *run)
{
    const clip *clip = run->clip;
    const fsy_stretch *stretch = &run->stretch;
    bool is_storing = run->steps_done < run->storing_steps;
    clip_walk *walk = &run->walk;
    end_walk(run);
    *walk = (clip_walk){
        clip,
        is_storing               ? CLIP_STORING
        : run->storing_steps > 0 ? CLIP_JOINING
                                 : CLIP_ALONE,
        stretch->is_keyless ? NULL
        : is_storing        ? &run->end_key
                            : &run->key,
        .first = is_storing ? stretch->end : stretch->key,
        .last = is_storing ? stretch->key : stretch->end,
        .direction = is_storing || stretch->end < stretch->key ? -1 : 1,
        .state = {clip->gpu, clip->video.width, clip->video.height},
        .method = calloc(1, run->method->size),
    };
    if (!walk->method)
        gpu_fail(clip->gpu, FSY_OUT_OF_MEMORY, "out of memory for a video");
    run->previous = read_frame(run, walk->first);
    clip_warm_up(run->method, walk, &run->previous);
    if (gpu_status(clip->gpu) == FSY_OK)
        run->method->start(walk, &run->previous);
    if (spools_motion(run))
        clip_state_add(&walk->state,
                       (clip_texture){&run->spooled_motion.front, "spooled motion", GPU_RGBA16F,
                                      .is_carried = !is_storing, &run->spooled_motion.back});
    if (steps_into_walk(run) > 0) {
        clip_frame_release(clip->gpu, &run->previous);
        run->previous = read_frame(run, frame_of_step(run, steps_into_walk(run) - 1));
        if (run->resumed.age > 0 && run->method->migrate && gpu_status(clip->gpu) == FSY_OK)
            run->method->migrate(walk, stretch->resume, run->resumed.age, &run->previous);
        else
            clip_restore(&walk->state, stretch->resume, CLIP_CHECKPOINT, run->resumed.age);
    }
}

static bool expects_later(const clip_state *state)
{
    for (int i = 0; i < state->count; i++)
        if (state->rows[i].later)
            return true;
    return false;
}

static void fetch_later(clip_run *run, int frame)
{
    gpu *gpu = run->clip->gpu;
    fsy_blob blob = clip_spool_fetch(run->clip, &run->spool, frame);
    if (clip_check_blob(gpu, blob, CLIP_SPOOLED, run->jobs, run->job_count).step != frame)
        gpu_fail(gpu, FSY_BAD_ARGUMENT, "the blob for frame %d is another frame's", frame);
    clip_restore(&run->walk.state, blob, CLIP_SPOOLED, 0);
    if (run->spooled_motion.back)
        gpu_swap(&run->spooled_motion);
}

static void run_method(clip_run *run, const clip_frame *frame, const clip_motion *motion)
{
    gpu *gpu = run->clip->gpu;
    clip_walk *walk = &run->walk;
    if (gpu_status(gpu) == FSY_OK)
        run->method->step(walk, frame, motion ? &run->previous : NULL, motion);
    if (walk->kind == CLIP_STORING && spools_motion(run))
        clip_pack_motion(gpu, motion, run->spooled_motion.front);
    if (walk->kind == CLIP_STORING)
        clip_spool_put(run->clip, &run->spool,
                       clip_begin_saving(&walk->state, CLIP_SPOOLED, run->jobs[0], frame->number));
    if (walk->kind == CLIP_JOINING && expects_later(&walk->state))
        fetch_later(run, frame->number);
    if (walk->kind == CLIP_STORING || gpu_status(gpu) != FSY_OK)
        return;
    clip_outputs outputs = {0};
    run->method->emit(walk, frame, motion, &outputs);
    post(run, frame->number, &outputs);
}

static clip_motion find_motion(clip_run *run, clip_frame *frame)
{
    const clip *clip = run->clip;
    if (run->method->finds_own_motion || gpu_status(clip->gpu) != FSY_OK ||
        (run->method->recall && run->method->recall(&run->walk, frame, &run->previous)))
        return (clip_motion){0};
    bool only_flow = run->method->needs_only_flow;
    clip_motion motion =
        run->walk.kind == CLIP_JOINING && spools_motion(run)
            ? clip_unpack_motion(clip, run->spooled_motion.front, only_flow)
            : clip_find_motion(clip, frame, &run->previous, only_flow && !spools_motion(run));
    gpu_show_final(clip->gpu, (gpu_view){"flow", motion.flow, GPU_VIEW_FLOW});
    if (motion.occlusion)
        gpu_show_final(clip->gpu, (gpu_view){"occlusion", motion.occlusion, GPU_VIEW_COLOUR, 1});
    return motion;
}

static void take_step(clip_run *run)
{
    const clip *clip = run->clip;
    if (!run->walk.method || run->steps_done == run->storing_steps)
        start_walk(run);
    int number = frame_of_step(run, steps_into_walk(run));
    gpu_begin_scope(clip->gpu, GPU_FRAME, number);
    if (number == run->walk.first) {
        run_method(run, &run->previous, NULL);
    } else {
        clip_frame frame = read_frame(run, number);
        clip_motion motion = find_motion(run, &frame);
        run_method(run, &frame, &motion);
        clip_motion_release(clip->gpu, &motion);
        clip_frame_release(clip->gpu, &run->previous);
        run->previous = frame;
    }
    gpu_end_group(clip->gpu);
    run->steps_done++;
}

static bool is_checkpoint_due(const clip_run *run)
{
    const fsy_video *video = &run->clip->video;
    return video->checkpoint && run->steps_done % video->checkpoint_interval == 0 &&
           run->steps_done < run->step_count &&
           (run->storing_steps == 0 || clip_spools_outside(run->clip));
}

static void save_checkpoint(clip_run *run)
{
    const clip *clip = run->clip;
    clip_saving saving =
        clip_begin_saving(&run->walk.state, CLIP_CHECKPOINT, run->jobs[0], run->steps_done);
    clip_spool_flush(clip, &run->spool);
    fsy_blob blob = clip_end_saving(clip->gpu, &saving);
    if (blob.bytes)
        clip_after_callback(clip, clip->video.checkpoint(clip->video.user, blob));
    free((void *)blob.bytes);
}

static run_phase finish_step(clip_run *run)
{
    const fsy_video *video = &run->clip->video;
    /* A result that is still on the device is handed over before a checkpoint, and before a
     * backward walk, which makes none for a long time. */
    if ((is_checkpoint_due(run) || run->walk.kind == CLIP_STORING) &&
        clip_end_read(run->clip->gpu, &run->readback))
        return STEPPED;
    if (is_checkpoint_due(run))
        save_checkpoint(run);
    if (video->progress && gpu_status(run->clip->gpu) == FSY_OK)
        clip_after_callback(run->clip,
                            video->progress(video->user, run->steps_done, run->step_count));
    return STEPPING;
}

static run_phase advance(clip_run *run)
{
    switch (run->phase) {
    case OPENING:
        if (run->stretch.is_blank)
            return post_blank(run);
        if (!run->stretch.resume.bytes && !run->stretch.is_keyless)
            post_key(run, &run->key);
        return STEPPING;
    case STEPPING:
        if (run->steps_done < run->step_count) {
            take_step(run);
            return STEPPED;
        }
        end_walk(run);
        if (run->stretch.end_is_key)
            post_key(run, &run->end_key);
        return DRAINING;
    case STEPPED:
        return finish_step(run);
    default:
        clip_end_read(run->clip->gpu, &run->readback);
        return DONE;
    }
}

const fsy_frame *clip_run_next(clip_run *run)
{
    gpu *gpu = run->clip->gpu;
    if (clip_repeat_read(&run->readback))
        return &run->readback.frame;
    run->readback.is_ready = false;
    while (run->phase != DONE && !run->readback.is_ready && gpu_status(gpu) == FSY_OK)
        run->phase = advance(run);
    return run->readback.is_ready && gpu_status(gpu) == FSY_OK ? &run->readback.frame : NULL;
}

fsy_image clip_run_take(clip_run *run, const fsy_image *picture)
{
    return clip_readback_take(&run->readback, picture);
}

static void read_keys(clip_run *run)
{
    const fsy_stretch *stretch = &run->stretch;
    run->key = clip_read_key(run->clip, stretch->key, stretch->end < stretch->key ? -1 : 1);
    if (!stretch->end_is_key)
        return;
    run->end_key = clip_read_key(run->clip, stretch->end, -1);
    const clip_picture *key = &run->key.picture, *end = &run->end_key.picture;
    if (key->channels != end->channels || key->depth != end->depth)
        gpu_fail(run->clip->gpu, FSY_BAD_ARGUMENT,
                 "keys %d and %d differ in channels or depth, so they cannot be blended",
                 stretch->key, stretch->end);
}

clip_run *clip_run_open(const clip *clip, const clip_method *method, const fsy_stretch *stretch)
{
    clip_run *run = malloc(sizeof *run);
    if (!run) {
        gpu_fail(clip->gpu, FSY_OUT_OF_MEMORY, "out of memory for a video");
        return NULL;
    }
    *run = (clip_run){clip, method, *stretch, .storing_steps = clip_storing_steps(stretch)};
    run->step_count = run->storing_steps + clip_outward_steps(stretch);
    if (!stretch->is_keyless)
        read_keys(run);
    for (; run->job_count < CLIP_MAX_REVISIONS && method->revisions[run->job_count];
         run->job_count++)
        run->jobs[run->job_count] = hash_job(run, method->revisions[run->job_count]);
    if (stretch->resume.bytes && !stretch->is_blank)
        run->resumed =
            clip_check_blob(clip->gpu, stretch->resume, CLIP_CHECKPOINT, run->jobs, run->job_count);
    run->steps_done = run->resumed.step;
    return run;
}

void clip_run_close(clip_run *run)
{
    if (!run)
        return;
    gpu *gpu = run->clip->gpu;
    end_walk(run);
    clip_spool_release(gpu, &run->spool);
    clip_readback_release(gpu, &run->readback);
    gpu_release(gpu, &run->key.picture.texture);
    gpu_release(gpu, &run->end_key.picture.texture);
    free(run);
}

void clip_fill_motion(const clip *clip, const clip_method *method)
{
    gpu *gpu = clip->gpu;
    int first = clip->plan.first_wanted, last = clip->plan.last_wanted;
    clip_frame previous = {0};
    for (int number = first; number <= last && gpu_status(gpu) == FSY_OK; number++) {
        clip_frame frame = read_for(method, clip, number, 1);
        clip_motion motion = {0};
        if (number > first && !method->finds_own_motion)
            motion = clip_find_motion(clip, &frame, &previous, false);
        clip_motion_release(gpu, &motion);
        clip_frame_release(gpu, &previous);
        previous = frame;
        if (number > first && clip->video.progress && gpu_status(gpu) == FSY_OK)
            clip_after_callback(
                clip, clip->video.progress(clip->video.user, number - first, last - first));
    }
    clip_frame_release(gpu, &previous);
}
