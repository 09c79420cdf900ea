#include "video/roto/key.h"

#include "clip/objects.h"

#include <string.h>

#define WHITE 0xffffffu

roto_palette roto_palette_of(const fsy_video_params *params)
{
    roto_palette palette = {max_int(matte_count_objects(params->objects), 1), .is_grey = true};
    for (int i = 0; i < palette.count; i++) {
        float *colour = palette.colours[1 + i];
        matte_unpack_colour(params->objects[i] ? params->objects[i] : WHITE, colour);
        palette.is_grey &= colour[0] == colour[1] && colour[1] == colour[2];
        colour[3] = 1;
    }
    /* Among colours a grey is a label, and alone it is a degree of cover. */
    if (palette.is_grey)
        palette.colours[1][3] = palette.colours[1][0];
    return palette;
}

roto_key roto_study_key(const clip *clip, const clip_key *key)
{
    roto_key studied = {key->picture};
    fsy_image image;
    if (!clip_borrow(clip, (fsy_request){FSY_INPUT_KEY, key->number, .step = 1}, &image))
        return studied;
    matte_drawing drawing = matte_study(&image);
    studied.is_cutout = drawing.is_cutout;
    const float *first = drawing.colours[0];
    studied.is_merged = !clip->params.objects[0] &&
                        (drawing.count > 1 || first[0] != first[1] || first[1] != first[2]);
    for (int i = 0; i < min_int(drawing.count, FSY_MAX_OBJECTS); i++) {
        int object = matte_nearest_object(clip->params.objects, drawing.colours[i]);
        float *drawn = studied.drawn[studied.is_merged ? i : object];
        memcpy(drawn, drawing.colours[i], sizeof studied.drawn[0]);
        studied.marked |= 1u << object;
    }
    return studied;
}

void roto_seed(const roto_key *key, int object, const subject_scene *scene,
               subject_segmenter *segmenter)
{
    gpu_run(scene->gpu, &(gpu_pass){
                            .shader = "roto/seed",
                            .inputs = {{"key", key->picture.texture}},
                            .uniforms = {{"channels", {key->picture.channels}},
                                         {"is_cutout", {key->is_cutout}},
                                         {"drawn", .array = key->drawn[0]},
                                         {"is_merged", {key->is_merged}},
                                         {"object", {object}},
                                         {"scale", {scene->scale}}},
                            .target = segmenter->probability,
                            .second_target = segmenter->matches,
                            .fetches = 8 * scene->scale * scene->scale,
                        });
}

void roto_overlay(const clip *clip, const roto_key *key, const gpu_texture *matte,
                  gpu_texture *target)
{
    gpu_texture *clear = gpu_acquire(clip->gpu, "no matte", 1, 1, GPU_RGBA8);
    gpu_clear(clip->gpu, clear);
    float opacity = roto_palette_of(&clip->params).is_grey ? matte_brightness(key->drawn[0]) : 1;
    gpu_run(clip->gpu,
            &(gpu_pass){
                .shader = "roto/overlay",
                .inputs = {{"key", key->picture.texture}, {"matte", matte ? matte : clear}},
                .uniforms = {{"channels", {key->picture.channels}},
                             {"is_cutout", {key->is_cutout}},
                             {"drawn", .array = key->drawn[0]},
                             {"is_merged", {key->is_merged}},
                             {"opacity", {opacity}}},
                .target = target,
            });
    gpu_release(clip->gpu, &clear);
}
