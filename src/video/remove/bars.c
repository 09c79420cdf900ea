#include "video/remove/bars.h"

#include <stdlib.h>

/* Shares of a line that are black. A bar may have subtitles in it, but has a clean, sharp edge. */
#define MOSTLY_BLACK 0.5f
#define ALL_BLACK 0.97f

enum { SOFT_EDGE = 2 /* lines */ };

/* A texel of shaders/remove/measure_lines.glsl. */
typedef struct line {
    float black[3], share;
} line;

/* The lines of the bar that starts at `first`. */
static int measure_bar(const line *first, int step, int count)
{
    for (int depth = 0, clean = 0; depth < count / 2; depth++, first += step) {
        if (first->share >= 0 && first->share < MOSTLY_BLACK)
            return clean > 0 && depth - clean <= SOFT_EDGE ? depth : 0;
        clean = first->share >= ALL_BLACK ? depth + 1 : clean;
    }
    return 0;
}

/* Bars come in pairs, unlike a night sky. Returns the bars' colour, or NULL if there are none. */
static const float *find_picture(const line *lines, int count, double *first, double *last)
{
    int before = measure_bar(lines, 1, count), after = measure_bar(lines + count - 1, -1, count);
    bool has_bars = before > 0 && after > 0;
    *first = has_bars ? before : 0;
    *last = count - 1 - (has_bars ? after : 0);
    return has_bars ? lines[lines->share < 0 ? before / 2 : 0].black : NULL;
}

static void set_aside(const clip *clip, clip_frame *frame, gpu_texture **colour,
                      gpu_uniform picture, const float black[3])
{
    gpu *gpu = clip->gpu;
    gpu_texture *given[] = {frame->edited.texture, frame->mask, *colour};
    frame->edited.texture = clip_acquire(clip, "footage", given[0]->format);
    frame->mask = clip_acquire(clip, "hole", given[1]->format);
    *colour = clip_acquire(clip, "frame", given[2]->format);
    gpu_run(gpu, &(gpu_pass){.shader = "remove/fill_bars",
                             .inputs = {{"frame", given[0]}, {"mask", given[1]}},
                             .uniforms = {picture,
                                          {"channels", {frame->edited.channels}},
                                          {"black", {black[0], black[1], black[2]}}},
                             .target = frame->edited.texture});
    gpu_run(gpu, &(gpu_pass){.shader = "remove/reflect_bars",
                             .inputs = {{"frame", given[2]}, {"mask", given[1]}},
                             .uniforms = {picture},
                             .target = frame->mask,
                             .second_target = *colour});
    for (int i = 0; i < COUNT_OF(given); i++)
        gpu_release(gpu, &given[i]);
}

void remove_set_bars_aside(const clip *clip, clip_frame *frame, gpu_texture **colour)
{
    int width = clip->video.width, height = clip->video.height, longer = max_int(width, height);
    gpu_texture *measured = gpu_acquire(clip->gpu, "rows and columns", longer, 2, GPU_RGBA32F);
    gpu_run(clip->gpu, &(gpu_pass){.shader = "remove/measure_lines",
                                   .inputs = {{"frame", *colour}, {"mask", frame->mask}},
                                   .target = measured,
                                   .fetches = 256});
    line *lines = gpu_read_new(clip->gpu, measured);
    gpu_release(clip->gpu, &measured);
    if (!lines)
        return;
    gpu_uniform picture = {"picture"};
    const float *of_rows = find_picture(lines, height, &picture.value[1], &picture.value[3]);
    const float *of_columns =
        find_picture(lines + longer, width, &picture.value[0], &picture.value[2]);
    if (of_rows || of_columns)
        set_aside(clip, frame, colour, picture, of_rows ? of_rows : of_columns);
    free(lines);
}
