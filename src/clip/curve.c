#include "clip/curve.h"

#include "base/hash.h"
#include "filter/filter.h"

static transfer_curve frame_curve(const clip *clip)
{
    return clip_curve(clip, &(fsy_request){FSY_INPUT_FRAME});
}

static gpu_texture *change_curve(const clip *clip, const gpu_texture *frame, int channels,
                                 transfer_curve from, transfer_curve to)
{
    if (!from.is_linear || frame->format != gpu_format_for(FSY_F32, channels))
        return NULL;
    gpu_texture *linear = filter_decode(clip->gpu, frame, channels, curve_undivided(from), NULL);
    gpu_texture *changed = filter_encode(clip->gpu, linear, channels, curve_undivided(to));
    gpu_release(clip->gpu, &linear);
    return changed;
}

gpu_texture *clip_frame_for_matching(const clip *clip, const gpu_texture *frame, int channels)
{
    return change_curve(clip, frame, channels, frame_curve(clip),
                        curve_for_matching(clip->video.frame_light));
}

gpu_texture *clip_frame_for_relighting(const clip *clip, const gpu_texture *frame, int channels)
{
    return change_curve(clip, frame, channels, frame_curve(clip),
                        curve_for_relighting(clip->video.frame_light));
}

/* The input as it was lent, or NULL if it does not lie under the result pixel for pixel. */
static gpu_texture *upload_given(const clip *clip, fsy_request request, int *channels)
{
    fsy_image image;
    if (!clip_borrow(clip, request, &image) || image.depth != FSY_F32 ||
        image.width != clip->video.width || image.height != clip->video.height)
        return NULL;
    *channels = image.channels;
    return gpu_upload(clip->gpu, "given", &image, 0);
}

clip_picture clip_cut_out(const clip *clip, int frame, int step, const gpu_texture *matte)
{
    clip_picture given = clip_read_given_frame(clip, frame, step);
    gpu_texture *cut = clip_acquire(clip, "cut-out", gpu_format_for(given.depth, 4));
    bool is_premultiplied =
        given.depth == FSY_F32 && clip->video.frame_light & FSY_LIGHT_PREMULTIPLIED;
    gpu_run(clip->gpu, &(gpu_pass){.shader = "clip/cut_out",
                                   .inputs = {{"frame", given.texture}, {"matte", matte}},
                                   .uniforms = {{"channels", {given.channels}},
                                                {"is_premultiplied", {is_premultiplied}},
                                                {"least_cover", {FSY_LEAST_COVER}}},
                                   .target = cut});
    gpu_release(clip->gpu, &given.texture);
    return (clip_picture){cut, 4, given.depth};
}

gpu_texture *clip_decode_result(const clip *clip, int frame, int step, bool is_key,
                                clip_picture result)
{
    fsy_request request = {clip->facts.results_like, frame, .step = step};
    if (!result.texture || result.depth != FSY_F32 || clip->facts.keys_are_mattes)
        return NULL;
    int channels = 0;
    /* Footage that shows through paint is on the keys' curve, so it too can come back exactly. */
    bool shows_footage = clip->facts.composited_inputs & FSY_INPUT_BIT(FSY_INPUT_FRAME) &&
                         clip->video.frame_light == clip->video.key_light;
    gpu_texture *given = NULL;
    if (request.input != FSY_INPUT_KEY || is_key)
        given = upload_given(clip, request, &channels);
    else if (shows_footage)
        given = upload_given(clip, (fsy_request){FSY_INPUT_FRAME, frame, .step = step}, &channels);
    gpu_texture *decoded =
        filter_decode(clip->gpu, result.texture, result.channels, clip_curve(clip, &request),
                      channels == result.channels ? given : NULL);
    gpu_release(clip->gpu, &given);
    return decoded;
}

gpu_texture *clip_decode_layer(const clip *clip, clip_picture layer)
{
    if (!layer.texture || layer.depth != FSY_F32)
        return NULL;
    return filter_decode(clip->gpu, layer.texture, layer.channels,
                         clip_curve(clip, &(fsy_request){clip->facts.results_like}), NULL);
}

uint64_t clip_hash_lights(uint64_t hash, const fsy_video *video)
{
    fsy_light lights[] = {video->frame_light, video->key_light, video->styled_light,
                          [3 + FSY_MAX_EXTRA_GUIDES] = video->front_light, video->background_light};
    for (int i = 0; i < video->guide_count; i++)
        lights[3 + i] = video->guide_lights[i];
    for (int i = 0; i < COUNT_OF(lights); i++)
        if (lights[i])
            hash = hash_bytes(hash + (uint64_t)i, &lights[i], sizeof lights[i]);
    return hash;
}
