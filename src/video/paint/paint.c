#include "video/paint/paint.h"

#include "base/maths.h"
#include "filter/filter.h"
#include "video/paint/guides.h"

#include <string.h>

enum { SETTLE_FETCHES = 20, RENDER_FETCHES = 60 };

/* What the last frame leads us to expect of this one. */
typedef struct prediction {
    gpu_texture *places, *positions, *image;
    gpu_texture *trust; /* 0 where the frame is occluded */
} prediction;

/* The position guide runs from 0 to 1 along the longer side, and as steeply along the other. */
static gpu_uniform position_scale(const video_clip *clip)
{
    return (gpu_uniform){"position_scale", {1.0 / max_int(clip->video.width, clip->video.height)}};
}

static gpu_uniform alpha_of(const video_key *key)
{
    return (gpu_uniform){"alpha", {video_alpha_of(key->channels)}};
}

static synth_plane painted_plane(const video_key *key, const gpu_texture *texture)
{
    return (synth_plane){texture, key->channels, key->depth};
}

static void create_source(const video_clip *clip, video_track *track, const video_frame *frame)
{
    synth_plane paint = painted_plane(track->key, track->paint);
    video_guides guides = video_list_guides(clip, frame, track->positions, paint);
    if (guides.channels > FSY_MAX_GUIDE_CHANNELS)
        gpu_fail(clip->gpu, FSY_BAD_ARGUMENT,
                 "the guides have %d channels in all, and the limit is %d; use fewer extra guides",
                 guides.channels, FSY_MAX_GUIDE_CHANNELS);
    if (gpu_status(clip->gpu) != FSY_OK)
        return;
    synth_example example = {.style = {paint}, .guide_count = guides.count};
    for (int i = 0; i < guides.count; i++)
        example.guides[i] = guides.list[i].plane;
    track->source = synth_source_create(clip->gpu, &example);
}

static gpu_texture *copy(const video_clip *clip, const char *label, const gpu_texture *texture)
{
    gpu_texture *copied = video_acquire(clip, label, texture->format);
    filter_copy(clip->gpu, texture, copied);
    return copied;
}

video_track video_track_start(const video_clip *clip, const video_key *key,
                              const video_frame *frame)
{
    if (gpu_status(clip->gpu) != FSY_OK)
        return (video_track){key};
    video_track track = {
        .key = key,
        .paint = video_acquire(clip, "paint", key->image->format),
        .colour = copy(clip, "key frame", frame->colour),
        .grey = copy(clip, "key frame grey", frame->pyramid.levels[0].grey),
        .places = video_acquire(clip, "places", GPU_RG32F),
        .positions = video_acquire(clip, "position guide", GPU_RG32F),
        .image = video_acquire(clip, "track result", key->image->format),
        .error = video_acquire(clip, "track error", GPU_R8),
    };
    memcpy(track.extra_channels, frame->extra_channels, sizeof track.extra_channels);
    gpu_begin_group(clip->gpu, "key");
    gpu_run(clip->gpu, &(gpu_pass){.shader = "track/ramp",
                                   .uniforms = {position_scale(clip)},
                                   .target = track.places,
                                   .second_target = track.positions});
    gpu_run(clip->gpu, &(gpu_pass){.shader = "paint/prime",
                                   .inputs = {{"key", key->image}},
                                   .uniforms = {alpha_of(key)},
                                   .target = track.paint,
                                   .second_target = track.image});
    create_source(clip, &track, frame);
    gpu_end_group(clip->gpu);
    return track;
}

void video_track_release(gpu *gpu, video_track *track)
{
    synth_source_destroy(gpu, track->source);
    track->source = NULL;
    gpu_release(gpu, &track->paint);
    gpu_release(gpu, &track->colour);
    gpu_release(gpu, &track->grey);
    gpu_release(gpu, &track->places);
    gpu_release(gpu, &track->positions);
    gpu_release(gpu, &track->image);
    gpu_release(gpu, &track->error);
}

static void check_extras(const video_clip *clip, const video_track *track, const video_frame *frame)
{
    for (int guide = 0; guide < clip->video.guide_count; guide++)
        if (frame->extra_channels[guide] != track->extra_channels[guide])
            gpu_fail(clip->gpu, FSY_BAD_ARGUMENT,
                     "guide %d has %d channels at frame %d, but %d at frame %d", guide,
                     frame->extra_channels[guide], frame->number, track->extra_channels[guide],
                     track->key->number);
}

static prediction predict(const video_clip *clip, const video_track *track,
                          const video_motion *motion)
{
    prediction expected = {
        .places = video_acquire(clip, "carried places", GPU_RGBA32F),
        .positions = video_acquire(clip, "position guide", GPU_RG32F),
        .image = video_acquire(clip, "temporal guide", track->image->format),
        .trust = video_acquire(clip, "trust", GPU_R8),
    };
    gpu_run(clip->gpu, &(gpu_pass){.shader = "track/carry",
                                   .inputs = {{"flow", motion->flow},
                                              {"places", track->places},
                                              {"positions", track->positions}},
                                   .uniforms = {position_scale(clip)},
                                   .target = expected.places,
                                   .second_target = expected.positions});
    gpu_run(clip->gpu, &(gpu_pass){.shader = "paint/warp",
                                   .inputs = {{"flow", motion->flow},
                                              {"occlusion", motion->occlusion},
                                              {"previous", track->image}},
                                   .uniforms = {alpha_of(track->key)},
                                   .target = expected.image,
                                   .second_target = expected.trust});
    return expected;
}

static void prediction_release(gpu *gpu, prediction *expected)
{
    gpu_release(gpu, &expected->places);
    gpu_release(gpu, &expected->positions);
    gpu_release(gpu, &expected->image);
    gpu_release(gpu, &expected->trust);
}

static synth_result synthesise(const video_clip *clip, const video_track *track,
                               const video_frame *frame, const prediction *expected)
{
    video_guides guides = video_list_guides(clip, frame, expected->positions,
                                            painted_plane(track->key, expected->image));
    synth_target target = {clip->video.width, clip->video.height, .start_field = expected->places};
    for (int i = 0; i < guides.count; i++) {
        const video_guide *guide = &guides.list[i];
        target.guides[i] = guide->plane.texture;
        if (guide->follows_motion)
            target.modulation[i] = (synth_plane){expected->trust, 1, FSY_U8};
        if (gpu_is_observed(clip->gpu))
            gpu_show(clip->gpu, &(gpu_view){guide->name, guide->plane.texture, GPU_VIEW_COLOUR,
                                            guide->plane.channels, .is_final = true});
    }
    synth_settings settings = video_plan_synthesis(clip, &guides, track->key, frame->number);
    synth_result result = {0};
    synth_run(clip->gpu, track->source, &target, &settings, &result);
    return result;
}

static gpu_uniform colour_share(const fsy_video_params *params)
{
    double others = params->style_weight + params->position_weight + params->edge_weight +
                    params->temporal_weight;
    double colour = params->colour_weight;
    return (gpu_uniform){"colour_share", {colour > 0 ? colour / (colour + others) : 0}};
}

/* Turns the field's whole pixels into places that glide with the motion, and paints from those. */
static void render(const video_clip *clip, video_track *track, const prediction *expected,
                   const video_frame *frame, const gpu_texture *field)
{
    gpu *gpu = clip->gpu;
    gpu_texture *settled = video_acquire(clip, "settled places", GPU_RG32F);
    gpu_run(gpu, &(gpu_pass){.shader = "track/settle",
                             .inputs = {{"field", field},
                                        {"carried", expected->places},
                                        {"slopes", frame->pyramid.levels[0].slopes},
                                        {"key_grey", track->grey, GPU_LINEAR}},
                             .uniforms = {{"patch_size", {clip->params.patch_size}},
                                          colour_share(&clip->params)},
                             .target = settled,
                             .second_target = track->error,
                             .fetches = SETTLE_FETCHES});
    gpu_run(gpu, &(gpu_pass){.shader = "paint/render",
                             .inputs = {{"places", settled},
                                        {"key", track->key->image},
                                        {"frame", frame->colour},
                                        {"key_frame", track->colour, GPU_LINEAR}},
                             .uniforms = {alpha_of(track->key), colour_share(&clip->params)},
                             .target = track->image,
                             .second_target = track->places,
                             .fetches = RENDER_FETCHES});
    gpu_run(gpu, &(gpu_pass){.shader = "track/anchor",
                             .inputs = {{"carried", expected->positions},
                                        {"places", track->places},
                                        {"trust", expected->trust}},
                             .uniforms = {position_scale(clip)},
                             .target = track->positions});
    gpu_release(gpu, &settled);
}

void video_track_step(const video_clip *clip, video_track *track, const video_frame *frame,
                      const video_motion *motion)
{
    gpu *gpu = clip->gpu;
    check_extras(clip, track, frame);
    if (gpu_status(gpu) != FSY_OK)
        return;
    gpu_begin_group(gpu, "guides");
    prediction expected = predict(clip, track, motion);
    gpu_end_group(gpu);

    synth_result matched = synthesise(clip, track, frame, &expected);

    gpu_begin_group(gpu, "render");
    if (gpu_status(gpu) == FSY_OK)
        render(clip, track, &expected, frame, matched.field);
    gpu_end_group(gpu);
    synth_result_release(gpu, &matched);
    prediction_release(gpu, &expected);
}
