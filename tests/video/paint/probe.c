#include "video/paint/probe.h"

#include "gpu/program/source.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HAND_TOLERANCE 2e-3

probe_result probe_pass(void **state, pass_fixture given, probe_variant variant)
{
    gpu *gpu = test_gpu(state);
    gpu_pair targets = gpu_acquire_pair(gpu, "probe", given.width, given.height, GPU_RGBA32F);
    gpu_pass pass = {given.shader, variant.defines, .target = targets.front,
                     .second_target = given.second_components ? targets.back : NULL};
    memcpy(pass.uniforms, given.arguments.uniforms, sizeof given.arguments.uniforms);
    gpu_texture *textures[GPU_MAX_INPUTS];
    int count = 0;
    for (int i = 0; i < 2 * TWIN_MAX_ARGUMENTS; i++) {
        const twin_arguments *from = i < TWIN_MAX_ARGUMENTS ? &given.arguments : &variant.more;
        int at = i % TWIN_MAX_ARGUMENTS;
        if (!from->inputs[at].name)
            continue;
        assert_true(count < GPU_MAX_INPUTS);
        textures[count] = upload_floats(gpu, from->inputs[at].texels);
        pass.inputs[count] = (gpu_input){from->inputs[at].name, textures[count],
                                         from->inputs[at].is_nearest ? GPU_NEAREST : GPU_LINEAR};
        count++;
    }
    gpu_run(gpu, &pass);
    probe_result result = {read_floats(gpu, targets.front)};
    result.second = given.second_components ? read_floats(gpu, targets.back) : result.first;
    while (count > 0)
        gpu_release(gpu, &textures[--count]);
    gpu_release_pair(gpu, &targets);
    return result;
}

twin_output probe_pixel(void **state, pass_fixture pass, int x, int y)
{
    probe_result result = probe_pass(state, pass, (probe_variant){0});
    return (twin_output){floats_at(result.first, x, y), floats_at(result.second, x, y)};
}

pass_fixture with_input(pass_fixture pass, const char *name, float_image texels)
{
    for (int i = 0; i < TWIN_MAX_ARGUMENTS && pass.arguments.inputs[i].name; i++) {
        if (strcmp(pass.arguments.inputs[i].name, name) == 0) {
            pass.arguments.inputs[i].texels = texels;
            return pass;
        }
    }
    fail_msg("%s is given no input %s", pass.shader, name);
    return pass;
}

pass_fixture with_uniform(pass_fixture pass, const char *name, double value)
{
    for (int i = 0; i < TWIN_MAX_ARGUMENTS && pass.arguments.uniforms[i].name; i++) {
        if (strcmp(pass.arguments.uniforms[i].name, name) == 0) {
            pass.arguments.uniforms[i].value[0] = value;
            return pass;
        }
    }
    fail_msg("%s is given no uniform %s", pass.shader, name);
    return pass;
}

float tuned_constant(const char *path, const char *name)
{
    const char *text = NULL;
    for (const embedded_shader *file = embedded_shaders; file->name; file++)
        text = strcmp(file->name, path) == 0 ? (const char *)file->chars : text;
    char word[64];
    snprintf(word, sizeof word, " %s ", name);
    for (text = text ? strstr(text, word) : NULL; text; text = strstr(text + 1, word)) {
        const char *number = text + strlen(word);
        char *end;
        number += *number == '=';
        float value = strtof(number, &end);
        if (end != number)
            return strncmp(end, " / ", 3) == 0 ? value / strtof(end + 3, NULL) : value;
    }
    fail_msg("%s has no constant %s", path, name);
    return 0;
}

void assert_texel_at(vec4 found, vec4 expected, const char *file, int line)
{
    for (int i = 0; i < 4; i++)
        assert_between_at(found[i], expected[i] - HAND_TOLERANCE, expected[i] + HAND_TOLERANCE,
                          file, line);
}
