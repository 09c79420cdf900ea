/* A convolution layer. Weights travel as uniforms, which a driver reads fastest but has little
 * room for, so each target texture is the sum of several passes that each take a share. */
#include "base/maths.h"
#include "filter/filter.h"

/* Four channels to four take one matrix. GL 3.3 promises room for 1024 uniform floats. */
#define MATRIX_SIZE 16
#define MOST_MATRICES 60
#define MOST_PLANES 4

/* Some source planes and kernel taps, for one target plane. */
typedef struct share {
    int target_plane;
    int first_plane, planes;
    int first_tap, taps;
} share;

typedef struct convolution {
    const filter_planes *source, *target;
    const filter_layer *layer;
} convolution;

/* Zero for the unused channels of a last plane. */
static float weight_at(const convolution *work, int out, int in, int tap)
{
    int size = work->layer->kernel_size;
    if (out >= work->target->channels || in >= work->source->channels)
        return 0;
    return work->layer->weights[(out * work->source->channels + in) * size * size + tap];
}

static void gather_weights(const convolution *work, share part, float *weights)
{
    for (int tap = part.first_tap; tap < part.first_tap + part.taps; tap++)
        for (int i = 0; i < part.planes * MATRIX_SIZE; i++)
            *weights++ =
                weight_at(work, 4 * part.target_plane + i % 4, 4 * part.first_plane + i / 4, tap);
}

static void add_share(gpu *gpu, const convolution *work, share part, gpu_texture *sum)
{
    static const char *const defines[MOST_PLANES] = {"#define PLANES 1\n", "#define PLANES 2\n",
                                                     "#define PLANES 3\n", "#define PLANES 4\n"};
    static const char *const samplers[MOST_PLANES] = {"plane0", "plane1", "plane2", "plane3"};
    float weights[MOST_MATRICES * MATRIX_SIZE] = {0};
    gather_weights(work, part, weights);
    int size = work->layer->kernel_size, radius = size / 2;
    int first_x = part.first_tap % size - radius, first_y = part.first_tap / size - radius;
    gpu_pass pass = {
        .shader = "filter/convolve",
        .defines = defines[part.planes - 1],
        .uniforms = {{"bias"},
                     {"weights", .array = weights},
                     {"radius", {radius}},
                     {"taps", {part.taps}},
                     {"first_offset", {first_x, first_y}}},
        .target = sum,
        .accumulate = part.first_plane > 0 || part.first_tap > 0,
        .fetches = 2 * part.planes * part.taps,
    };
    for (int i = 0; i < part.planes; i++)
        pass.inputs[i] = (gpu_input){samplers[i], work->source->textures[part.first_plane + i]};
    if (work->layer->bias && !pass.accumulate) {
        for (int i = 0; i < filter_plane_channels(work->target->channels, part.target_plane); i++)
            pass.uniforms[0].value[i] = work->layer->bias[4 * part.target_plane + i];
    }
    gpu_run(gpu, &pass);
}

static void sum_shares(gpu *gpu, const convolution *work, int target_plane, gpu_texture *sum)
{
    int all_planes = filter_plane_count(work->source->channels);
    int all_taps = work->layer->kernel_size * work->layer->kernel_size;
    for (int plane = 0; plane < all_planes; plane += MOST_PLANES) {
        int planes = min_int(all_planes - plane, MOST_PLANES), taps = MOST_MATRICES / planes;
        for (int tap = 0; tap < all_taps; tap += taps)
            add_share(gpu, work,
                      (share){target_plane, plane, planes, tap, min_int(all_taps - tap, taps)},
                      sum);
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
        gpu_texture *sum = gpu_acquire_like(gpu, "convolution sum", result, result->format);
        sum_shares(gpu, &work, plane, sum);
        gpu_run(gpu, &(gpu_pass){
                         .shader = "filter/relu", .inputs = {{"source", sum}}, .target = result});
        gpu_release(gpu, &sum);
    }
}
