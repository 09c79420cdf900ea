#include "video/paint/tint.h"

#include "filter/filter.h"
#include "track/register.h"

enum {
    WIDE_REACH = 5, /* nodes */
    RESPONSE_FETCHES = 400,
    WASH_FETCHES = 48,
};

static void fit_response(const paint_search *search, const clip_frame *frame, int reach,
                         gpu_texture *to_luma, gpu_texture *to_chroma)
{
    const clip_picture *key = &search->source.key->picture;
    gpu_run(search->clip->gpu,
            &(gpu_pass){.shader = "paint/response",
                        .inputs = {{"key", key->texture}, {"key_frame", frame->colour}},
                        .uniforms = {{"alpha", {filter_alpha_of(key->channels)}},
                                     {"node_size", {1 << search->tracker->level}},
                                     {"reach", {reach}}},
                        .target = to_luma,
                        .second_target = to_chroma,
                        .fetches = RESPONSE_FETCHES});
}

void paint_tint_start(paint_tint *self, clip_walk *walk, const paint_search *search,
                      const clip_frame *frame)
{
    int width = search->tracker->width, height = search->tracker->height;
    int across = divide_up(width, TRACK_CELL), down = divide_up(height, TRACK_CELL);
    const clip_texture rows[] = {
        {&self->wide_luma, "response to luma", GPU_RGBA16F, .width = across, down},
        {&self->wide_chroma, "response to chroma", GPU_RGBA16F, .width = across, down},
        {&self->fine_luma, "response to detail", GPU_RGBA16F, .width = across, down},
        {&self->plain, "plain tiles", GPU_R8, .width = across, down},
        {&self->washed, "washed", GPU_RGBA16F, true, .width = width, height},
        {&self->tint, "tint", GPU_RGBA16F, .width = width, height},
        {&self->answer, "answer to detail", GPU_RGBA16F, .width = width, height},
    };
    for (int i = 0; i < COUNT_OF(rows); i++)
        clip_state_add(&walk->state, rows[i]);
    fit_response(search, frame, 1, self->fine_luma, self->wide_chroma);
    fit_response(search, frame, WIDE_REACH << search->tracker->level, self->wide_luma,
                 self->wide_chroma);
    filter_copy(walk->clip->gpu, search->wash, self->washed);
}

void paint_tint_step(paint_tint *self, const paint_search *search)
{
    const tracker *tracker = search->tracker;
    gpu *gpu = tracker->gpu;
    gpu_texture *washed = tracker_acquire(tracker, "washed", GPU_RGBA16F);
    gpu_run(gpu, &(gpu_pass){.shader = "paint/wash",
                             .inputs = {{"shown", search->shown},
                                        {"tracked", search->tracked},
                                        {"motion", tracker->motion},
                                        {"colour", tracker->colour},
                                        {"key_colour", tracker->key_colour},
                                        {"gain", tracker->gain, GPU_LINEAR},
                                        {"wash", search->wash},
                                        {"last", self->washed, GPU_LINEAR}},
                             .target = washed,
                             .plain = {search->tracked_tiles, PAINT_TILE},
                             .fetches = WASH_FETCHES});
    gpu_release(gpu, &self->washed);
    self->washed = washed;
    gpu_run(gpu, &(gpu_pass){.shader = "paint/all_plain",
                             .inputs = {{"shown", search->shown, GPU_LINEAR},
                                        {"wide_luma", self->wide_luma, GPU_LINEAR},
                                        {"fine_luma", self->fine_luma, GPU_LINEAR}},
                             .target = self->plain});
    gpu_run(gpu, &(gpu_pass){.shader = "paint/tint",
                             .inputs = {{"shown", search->shown},
                                        {"wash", search->wash},
                                        {"washed", washed},
                                        {"tracked", search->tracked},
                                        {"colour", tracker->colour, GPU_LINEAR},
                                        {"key_colour", tracker->key_colour, GPU_LINEAR},
                                        {"gain", tracker->gain, GPU_LINEAR},
                                        {"wide_luma", self->wide_luma},
                                        {"wide_chroma", self->wide_chroma},
                                        {"fine_luma", self->fine_luma}},
                             .uniforms = {{"blur", {tracker->level == 0 ? 0.5 : 0}}},
                             .target = self->tint,
                             .second_target = self->answer,
                             .plain = {self->plain, PAINT_TILE}});
}
