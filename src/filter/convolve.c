/* A convolution layer. Weights travel as uniforms, which a driver reads fastest but has little
 * room for, so each target texture is the sum of several passes that each take a share. */
#include "base/maths.h"
#include "base/text.h"
#include "filter/filter.h"

/* A tap has 4 by 4 weights, and GL 3.3 promises room for 1024 uniform floats. */
#define WEIGHTS_A_TAP 16
#define MOST_TAPS 60
#define MOST_PLANES 4

/* Some source planes and kernel rows, for one target plane. */
typedef struct share {
    int target_plane;
    int first_plane, planes;
    int first_row, rows;
} share;

typedef struct convolution {
    const filter_planes *source, *target;
    const filter_layer *layer;
} convolution;

/* Zero for the unused channels of a last plane. */
static float weight_at(const convolution *work, int out, int in, int row, int column)
{
    int size = work->layer->kernel_size;
    if (out >= work->target->channels || in >= work->source->channels)
        return 0;
    return work->layer->weights[((out * work->source->channels + in) * size + row) * size + column];
}

/* Lists the share's taps for convolve.glsl, and their weights in the same order. */
static void describe_share(const convolution *work, share share, text *defines, float *weights)
{
    int size = work->layer->kernel_size, taps = share.planes * share.rows * size;
    text_append(defines, "#define PLANES %d\n#define ROWS %d\n#define SIZE %d\n#define EACH_TAP",
                share.planes, share.rows, size);
    for (int tap = 0; tap < taps; tap++) {
        int plane = tap / size / share.rows, row = tap / size % share.rows, column = tap % size;
        text_append(defines, " TAP(%d, %d, %d)", plane, row, column);
        for (int i = 0; i < WEIGHTS_A_TAP; i++)
            *weights++ =
                weight_at(work, 4 * share.target_plane + i % 4,
                          4 * (share.first_plane + plane) + i / 4, share.first_row + row, column);
    }
    text_append(defines, "\n");
}

static void add_share(gpu *gpu, const convolution *work, share share, gpu_texture *sum)
{
    static const char *const samplers[MOST_PLANES] = {"plane0", "plane1", "plane2", "plane3"};
    float weights[MOST_TAPS * WEIGHTS_A_TAP];
    text defines = {0};
    describe_share(work, share, &defines, weights);
    if (defines.failed)
        gpu_fail(gpu, FSY_OUT_OF_MEMORY, "out of memory for a convolution");

    gpu_pass pass = {
        .shader = "filter/convolve",
        .defines = defines.chars,
        .uniforms = {{"bias"}, {"weights", .array = weights}, {"first_row", {share.first_row}}},
        .target = sum,
        .accumulate = share.first_plane > 0 || share.first_row > 0,
        .fetches = 2 * share.planes * share.rows * work->layer->kernel_size,
    };
    for (int i = 0; i < share.planes; i++)
        pass.inputs[i] = (gpu_input){samplers[i], work->source->textures[share.first_plane + i]};
    if (work->layer->bias && !pass.accumulate) {
        for (int i = 0; i < filter_plane_channels(work->target->channels, share.target_plane); i++)
            pass.uniforms[0].value[i] = work->layer->bias[4 * share.target_plane + i];
    }
    gpu_run(gpu, &pass);
    text_free(&defines);
}

static void sum_shares(gpu *gpu, const convolution *work, int target_plane, gpu_texture *sum)
{
    int size = work->layer->kernel_size, planes = filter_plane_count(work->source->channels);
    int most_rows = min_int(MOST_TAPS / size, size);
    int most_planes = min_int(MOST_TAPS / (most_rows * size), MOST_PLANES);
    for (int plane = 0; plane < planes; plane += most_planes) {
        for (int row = 0; row < size; row += most_rows) {
            share share = {target_plane, plane, min_int(most_planes, planes - plane), row,
                           min_int(most_rows, size - row)};
            add_share(gpu, work, share, sum);
        }
    }
}

void filter_convolve(gpu *gpu, const filter_planes *source, const filter_layer *layer,
                     const filter_planes *target)
{
    convolution work = {source, target, layer};
    for (int plane = 0; plane < filter_plane_count(target->channels); plane++) {
        gpu_texture *result = target->textures[plane];
        if (!layer->relu) {
            sum_shares(gpu, &work, plane, result);
            continue;
        }
        gpu_texture *sum =
            gpu_acquire(gpu, "convolution sum", result->width, result->height, GPU_RGBA32F);
        sum_shares(gpu, &work, plane, sum);
        gpu_run(gpu, &(gpu_pass){
                         .shader = "filter/relu", .inputs = {{"source", sum}}, .target = result});
        gpu_release(gpu, &sum);
    }
}
