#include "support/pass_fixture.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_SHEETS = 1024 };
#define HAND_TOLERANCE 2e-3f

static vec4 *kept[MAX_SHEETS];
static int kept_count;

float_image blank_floats(int width, int height)
{
    assert_true(kept_count < MAX_SHEETS);
    kept[kept_count] = calloc((size_t)width * (size_t)height, sizeof(vec4));
    return (float_image){width, height, kept[kept_count++]};
}

int free_floats(void **state)
{
    while (kept_count > 0)
        free(kept[--kept_count]);
    return close_sessions(state);
}

float_image sloped_floats(int width, int height, vec4 at_origin, vec4 across, vec4 down)
{
    float_image made = blank_floats(width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            made.texels[y * width + x] = at_origin + (float)x * across + (float)y * down;
    return made;
}

float_image flat_floats(int width, int height, vec4 value)
{
    return sloped_floats(width, height, value, (vec4){0}, (vec4){0});
}

float_image random_floats(int width, int height, float low, float high)
{
    static uint32_t state = 1;
    float_image made = blank_floats(width, height);
    for (int i = 0; i < 4 * width * height; i++) {
        state = state * 1664525u + 1013904223u;
        made.texels[i / 4][i % 4] = low + (high - low) * (float)(state >> 8) / (1 << 24);
    }
    return made;
}

float_image row_floats(const float *values, int count)
{
    float_image made = blank_floats(count, 1);
    for (int x = 0; x < count; x++)
        made.texels[x][0] = values[x];
    return made;
}

float_image twin_floats(pass_twin *twin, int width, int height, twin_arguments arguments)
{
    float_image made = blank_floats(width, height);
    for (int i = 0; i < width * height; i++)
        made.texels[i] = twin(&arguments, i % width, i / width).first;
    return made;
}

gpu_texture *upload_floats(gpu *gpu, float_image texels)
{
    return gpu_upload(gpu, "sheet",
                      &(fsy_image){texels.width, texels.height, 4, FSY_F32, texels.texels}, 0);
}

float_image read_floats(gpu *gpu, const gpu_texture *texture)
{
    float_image made = blank_floats(texture->width, texture->height);
    gpu_read(gpu, texture, made.texels);
    assert_ok(gpu_status(gpu));
    return made;
}

static void run_pass(gpu *gpu, const pass_fixture *given, float_image *first, float_image *second)
{
    gpu_pair targets = gpu_acquire_pair(gpu, "trial", given->width, given->height, GPU_RGBA32F);
    gpu_pass pass = {given->shader, given->defines, .target = targets.front,
                     .second_target = given->second_components ? targets.back : NULL};
    gpu_texture *inputs[TWIN_MAX_ARGUMENTS] = {0};
    for (int i = 0; i < TWIN_MAX_ARGUMENTS; i++) {
        pass.uniforms[i] = given->arguments.uniforms[i];
        if (given->arguments.inputs[i].name)
            inputs[i] = upload_floats(gpu, given->arguments.inputs[i].texels);
        gpu_sampling sampling = given->arguments.inputs[i].is_nearest ? GPU_NEAREST : GPU_LINEAR;
        pass.inputs[i] = (gpu_input){given->arguments.inputs[i].name, inputs[i], sampling};
    }
    gpu_run(gpu, &pass);
    *first = read_floats(gpu, targets.front);
    *second = read_floats(gpu, targets.back);
    for (int i = 0; i < TWIN_MAX_ARGUMENTS; i++)
        gpu_release(gpu, &inputs[i]);
    gpu_release_pair(gpu, &targets);
}

static bool agrees(vec4 found, vec4 expected, int components, float tolerance)
{
    for (int i = 0; i < components; i++)
        if (!(fabsf(found[i] - expected[i]) <= tolerance))
            return false;
    return true;
}

static bool both_agree(const pass_fixture *pass, twin_output found, twin_output expected,
                       float tolerance)
{
    return agrees(found.first, expected.first, pass->components, tolerance) &&
           agrees(found.second, expected.second, pass->second_components, tolerance);
}

static void fail_at(const pass_fixture *pass, int x, int y, twin_output found, twin_output expected)
{
    for (int i = 0; i < pass->components; i++)
        print_error("first[%d] is %g for %g\n", i, found.first[i], expected.first[i]);
    for (int i = 0; i < pass->second_components; i++)
        print_error("second[%d] is %g for %g\n", i, found.second[i], expected.second[i]);
    fail_msg("%s is wrong at %d, %d", pass->shader, x, y);
}

void expect_pixel(void **state, pass_fixture pass, int x, int y, twin_output expected)
{
    float_image first, second;
    run_pass(test_gpu(state), &pass, &first, &second);
    twin_output found = {floats_at(first, x, y), floats_at(second, x, y)};
    if (!both_agree(&pass, found, expected, HAND_TOLERANCE))
        fail_at(&pass, x, y, found, expected);
}

void expect_twin(void **state, pass_fixture pass, pass_twin *twin, float tolerance, int outliers)
{
    float_image first, second;
    run_pass(test_gpu(state), &pass, &first, &second);
    for (int i = 0; i < pass.width * pass.height; i++) {
        int x = i % pass.width, y = i / pass.width;
        twin_output found = {first.texels[i], second.texels[i]};
        twin_output expected = twin(&pass.arguments, x, y);
        if (!both_agree(&pass, found, expected, tolerance) && outliers-- == 0)
            fail_at(&pass, x, y, found, expected);
    }
}
