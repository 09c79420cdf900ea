#include "video/paint/signature.h"

#include "clip/cache.h"
#include "clip/settings.h"
#include "track/tracker.h"

#include <math.h>

#define FAINT_SCALE 0.25f /* of the user's guides, in the picture that the flow sees */
#define MOST_SIGNATURE_WEIGHT 16.0f

/* A new texture: `base` plus the user's guides, each times `scale` at the colour's
 * default weight. NULL if there are none. */
static gpu_texture *add_user_guides(const clip *clip, const gpu_texture *base,
                                    const clip_picture *extras, float scale)
{
    gpu_texture *sum = NULL;
    for (int i = 0, first = 0; i < FSY_MAX_EXTRA_GUIDES; i++) {
        const clip_picture *guide = &extras[i];
        if (!guide->texture)
            continue;
        float weight = clip->params.guide_weights[i] / CLIP_COLOUR_WEIGHT / (float)guide->channels;
        gpu_texture *next =
            gpu_acquire_like(clip->gpu, "guide signature", guide->texture, GPU_RGBA16F);
        gpu_run(clip->gpu,
                &(gpu_pass){
                    .shader = "paint/guide_signature",
                    .inputs = {{"guide", guide->texture}, {"sum", sum ? sum : base}},
                    .uniforms = {{"channels", {guide->channels}},
                                 {"first", {first}},
                                 {"scale", {scale * sqrtf(fminf(weight, MOST_SIGNATURE_WEIGHT))}}},
                    .target = next});
        gpu_release(clip->gpu, &sum);
        sum = next;
        first += guide->channels;
    }
    return sum;
}

clip_frame paint_read_frame(const clip *clip, int number, int step)
{
    int level = tracker_level(clip);
    clip_frame frame = clip_read_coarse_frame(clip, number, step, level);
    gpu_texture *with_guides = add_user_guides(clip, frame.colour, frame.extras, FAINT_SCALE);
    if (with_guides) {
        clip_build_pyramid(clip, with_guides, level, &frame);
        frame.hash = clip_cache_key(clip, "steered", clip_cache_hash(clip, frame.colour),
                                    clip_cache_hash(clip, with_guides));
        gpu_release(clip->gpu, &with_guides);
    }
    if (frame.colour)
        flow_pyramid_add_level(clip->gpu, &frame.pyramid, level);
    return frame;
}

gpu_texture *paint_guide_signature(const clip *clip, const clip_picture *extras)
{
    gpu_texture *zeros = gpu_acquire(clip->gpu, "no guides", 1, 1, GPU_RGBA16F);
    gpu_clear(clip->gpu, zeros);
    gpu_texture *sum = add_user_guides(clip, zeros, extras, UINT8_MAX);
    if (sum)
        gpu_release(clip->gpu, &zeros);
    return sum ? sum : zeros;
}
