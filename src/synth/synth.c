#include "base/maths.h"
#include "synth/features.h"
#include "synth/knob.h"
#include <math.h>

struct synth_source {
    synth_example example;
    feature_layout layout;
    feature_pyramid pyramid;
    int width, height;
};

synth_source *synth_source_create(gpu *gpu, const synth_example *example)
{
    synth_source *source = calloc(1, sizeof *source);
    source->example = *example;
    source->layout = layout_of_source(example);
    source->width = example->style[0].texture->width;
    source->height = example->style[0].texture->height;
    source->pyramid =
        pyramid_create(gpu, "source features", &source->layout, source->width, source->height);
    return source;
}

void synth_source_destroy(gpu *gpu, synth_source *source)
{
    if (!source)
        return;
    pyramid_release(gpu, &source->pyramid);
    free(source);
}

synth_level_plan synth_plan_level(fsy_preset preset, fsy_effort effort, int level, int width,
                                  int height)
{
    (void)preset;
    (void)width;
    (void)height;
    return (synth_level_plan){(int)knob("SR", level, 8) * effort.rounds / 6,
                              (int)knob("DR", level,
                                        level == 0   ? 3
                                        : level == 1 ? 6
                                                     : 12) *
                                  effort.rounds / 6,
                              effort.searches ? (int)knob("SE", level, 1) : 0,
                              effort.stop_threshold};
}

void synth_result_release(gpu *gpu, synth_result *result)
{
    gpu_release(gpu, &result->field);
    for (int i = 0; i < 2; i++)
        gpu_release(gpu, &result->image[i]);
}

fsy_status synth_run(gpu *gpu, synth_source *source, const synth_target *target,
                     const synth_settings *settings, synth_result *result)
{
    *result = (synth_result){0};
    feature_layout layout = layout_of_target(&source->example, target);
    feature_pyramid pyramid =
        pyramid_create(gpu, "target features", &layout, target->width, target->height);
    error_metric metric = metric_create(&source->layout, &layout, settings);
    gpu_pair field = {0};
    gpu_texture *image[2] = {0};
    int old_grid = 0, old_level = 0;
    uint32_t seed = settings->seed * 7919u;
    int patch = settings->patch_size;
    for (int level = settings->level_count - 1; level >= 0; level--) {
        gpu_begin_scope(gpu, GPU_LEVEL, level);
        const gpu_texture *src = pyramid_level(gpu, &source->pyramid, level);
        int ushift = (int)knob("USHIFT", level, level < 2), cell = 1 << ushift;
        int uw = side_at_level(src->width, ushift), uh = side_at_level(src->height, ushift);
        gpu_pair usage = gpu_acquire_pair(gpu, "usage", uw, uh, GPU_R32F);
        gpu_texture *counts = gpu_acquire(gpu, "counts", uw, uh, gpu_count_format(gpu));
        gpu_texture *rows = gpu_acquire(gpu, "rows", uw, uh, GPU_R32F);
        int updates = 0;
        for (int sparse = 1; sparse >= 0; sparse--) {
            synth_level_plan plan = settings->levels[level];
            int rounds = sparse ? plan.block_rounds : plan.pixel_rounds;
            if (sparse && (level == settings->level_count - 1 && !target->start_field))
                continue;
            if (!rounds && (sparse || level > 0))
                continue;
            int grid = level + sparse, step = 1 + sparse;
            int radius = sparse ? max_int(patch / 4, 1) : patch / 2;
            int margin = max_int(radius * step, patch / 2);
            const gpu_texture *tgt = pyramid_level(gpu, &pyramid, grid);
            int w = tgt->width, h = tgt->height;
            gpu_pair next = gpu_acquire_pair(gpu, "field", w, h, GPU_RGBA32F);
#define K(name, s, d) (sparse ? knob("S" name, level, s) : knob("D" name, level, d))
#define GRID                                                                                       \
    {"last_node", {w - 1, h - 1}},                                                                 \
    {                                                                                              \
        "match_bounds",                                                                            \
        {                                                                                          \
            margin, margin, src->width - 1 - margin, src->height - 1 - margin                      \
        }                                                                                          \
    }
            const gpu_texture *old = field.front ? field.front : target->start_field;
            gpu_run(gpu, &(gpu_pass){.shader = old ? "synth/field_upscale" : "synth/field_init",
                                     .inputs = {{"old_field", old}},
                                     .uniforms = {GRID,
                                                  {"seed", {seed += 0x9e3779b9u}},
                                                  {"old_shifts", {old_grid, old_level}},
                                                  {"shifts", {grid, level}}},
                                     .target = next.front});
            gpu_release_pair(gpu, &field);
            field = next;
            old_grid = grid;
            old_level = level;
            for (int i = 0; i < 2; i++) {
                gpu_release(gpu, &image[i]);
                synth_plane style = source->example.style[i];
                if (style.channels)
                    image[i] = gpu_acquire(gpu, "result", w, h,
                                           gpu_format_for(style.depth, style.channels));
            }
            gpu_texture *jumps = gpu_acquire(gpu, "jumps", w, h, GPU_RG32F);
            int side = 2 * radius + 1, tap_stride = (int)K("TAP", 1, 1),
                taps = divide_up(side * side, tap_stride);
            char common[4096], defines[5000], label[64];
            snprintf(common, sizeof common,
                     "#define STEP %d\n#define RADIUS %d\n#define PATCH_AREA %d.0\n", step, radius,
                     patch * patch);
            for (int round = -1; round < rounds; round++) {
                for (int search = 0; round >= 0 && search < plan.searches; search++) {
                    int n = round * plan.searches + search, left = rounds * plan.searches - 1 - n;
                    int stride = !sparse && ushift ? (int)K("USTRIDE", 1, 1) : 1;
                    int cw = divide_up(w, stride), ch = divide_up(h, stride);
                    if (gpu_device(gpu)->is_software) {
                        static float *f, *c;
                        f = realloc(f, (size_t)w * h * 16);
                        c = realloc(c, (size_t)uw * uh * 4);
                        gpu_read(gpu, field.front, f);
                        memset(c, 0, (size_t)uw * uh * 4);
                        for (int y = 0; y < ch; y++)
                            for (int x = 0; x < cw; x++) {
                                float *e =
                                    f + 4 * ((size_t)min_int(y * stride + (n & 1) * (stride - 1),
                                                             h - 1) *
                                                 w +
                                             min_int(x * stride + (n & 1) * (stride - 1), w - 1));
                                size_t at =
                                    (size_t)((int)e[1] >> ushift) * uw + ((int)e[0] >> ushift);
                                if (counts->format == GPU_R32F)
                                    c[at]++;
                                else
                                    ((uint32_t *)c)[at]++;
                            }
                        gpu_write(gpu, counts, c);
                    } else
                        gpu_scatter(gpu, cw, ch,
                                    &(gpu_pass){.shader = "synth/usage_scatter",
                                                .inputs = {{"field", field.front}},
                                                .uniforms = {GRID,
                                                             {"usage_shift", {ushift}},
                                                             {"stride", {stride}},
                                                             {"phase",
                                                              {(n & 1) * (stride - 1),
                                                               (n & 1) * (stride - 1)}}},
                                                .target = counts});
                    int reach = (patch - 1) / cell;
                    double sum = 0;
                    for (int i = -reach; i <= reach; i++)
                        sum += patch - cell * abs(i);
                    for (int v = 0; v < 2; v++) {
                        snprintf(defines, sizeof defines,
                                 "#define REACH %d\n#define CELL %d\n#define PATCH_SIZE %d\n%s",
                                 reach, cell, patch, v ? "#define VERTICAL" : "");
                        gpu_run(
                            gpu,
                            &(gpu_pass){.shader = "synth/usage_blur",
                                        .defines = defines,
                                        .inputs = {{"counts", v ? rows : counts},
                                                   {"previous", usage.front}},
                                        .uniforms = {{"last_cell", {uw - 1, uh - 1}},
                                                     {"kept", {updates ? K("KEPT", 0.5, 0.5) : 0}},
                                                     {"scale",
                                                      {v ? (double)src->width * src->height /
                                                               ((double)cw * ch * cell * cell) / sum
                                                         : 1 / sum}}},
                                        .target = v ? usage.back : rows});
                    }
                    gpu_swap(&usage);
                    updates++;
                    int jump =
                        left >= K("CALM", 1, level ? 1 : 99) && n % (int)K("EVERY", 1, 1) == 0;
#define INPUTS                                                                                     \
    {"source", src}, {"target", tgt}, {"image", image[0]}, {"image_high", image[1]},               \
        {"usage", usage.front}, {"field", field.front}
#define UNIFORMS                                                                                   \
    GRID, {"weights", .array = metric.weights}, {"seed", {seed += 0x9e3779b9u}},                   \
        {"usage_shift", {ushift}},                                                                 \
    {                                                                                              \
        "uniformity",                                                                              \
        {                                                                                          \
            settings->uniformity *K("UNI", 1, 1)                                                   \
        }                                                                                          \
    }
                    snprintf(defines, sizeof defines,
                             "%s%s#define SAMPLES %d\n#define RANK_TAPS %d", common,
                             metric.defines.chars, (int)K("SAMPLES", 4, 4), (int)K("RANK", 1, 1));
                    snprintf(label, sizeof label, "random %d%c", min_int(level, 2), "ds"[sparse]);
                    if (jump)
                        gpu_run(gpu,
                                &(gpu_pass){
                                    .shader = "synth/random_search",
                                    .label = label,
                                    .defines = defines,
                                    .inputs = {INPUTS},
                                    .uniforms = {UNIFORMS,
                                                 {"least_octave", {K("LOW", 0, 0)}},
                                                 {"octaves",
                                                  {fmin(K("OCT", 99, 99),
                                                        log2(max_int(src->width, src->height)))}}},
                                    .target = jumps});
                    int spare = jump && K("SPARE", 0, 0);
                    snprintf(defines, sizeof defines,
                             "%s%s#define NEIGHBOURS %d\n#define JUMPS %d\n#define TAP_COUNT "
                             "%d\n#define TAP_STRIDE %d\n#define SIDES %d\n%s",
                             common, metric.defines.chars, (int)K("NB", 2, 2), jump && !spare, taps,
                             tap_stride, (int)K("SIDES", 4, 4), spare ? "#define SPARE" : "");
                    snprintf(label, sizeof label, "propagate %d%c", min_int(level, 2),
                             "ds"[sparse]);
                    gpu_run(gpu, &(gpu_pass){
                                     .shader = "synth/propagate",
                                     .label = label,
                                     .defines = defines,
                                     .inputs = {INPUTS, {"jumps", jumps}},
                                     .uniforms = {UNIFORMS,
                                                  {"stride",
                                                   {left % 2 ? K("ODD", 2, 2) : K("EVEN", 1, 1)}},
                                                  {"jump_margin", {K("JM", 0.2, 0.2)}},
                                                  {"move_margin", {K("MM", 0, 0)}},
                                                  {"stay_scale", {K("STAY", 1, 1)}}},
                                     .target = field.back,
                                     .fetches = taps * 5});
                    gpu_swap(&field);
                }
                if (round == rounds - 1 && (sparse || level))
                    break;
                snprintf(label, sizeof label, "vote %d%c", min_int(level, 2), "ds"[sparse]);
                snprintf(defines, sizeof defines, "%s%s", common,
                         settings->vote && round >= 0 ? "#define WEIGHTED" : "");
                for (int i = 0; i < 2 && image[i]; i++)
                    gpu_run(gpu,
                            &(gpu_pass){.shader = "synth/vote",
                                        .label = getenv("SR") ? label : "vote",
                                        .defines = defines,
                                        .inputs = {{"field", field.front},
                                                   {"style", source->example.style[i].texture}},
                                        .uniforms = {GRID,
                                                     {"level", {level}},
                                                     {"error_scale", {1.0 / (patch * patch * 3)}}},
                                        .target = image[i]});
            }
            if (!level && !sparse && settings->measure_error) {
                snprintf(defines, sizeof defines, "%s%s", common, metric.defines.chars);
                gpu_run(gpu, &(gpu_pass){.shader = "synth/measure",
                                         .defines = defines,
                                         .inputs = {INPUTS},
                                         .uniforms = {UNIFORMS},
                                         .target = field.back});
                gpu_swap(&field);
            }
            gpu_release(gpu, &jumps);
        }
        gpu_release_pair(gpu, &usage);
        gpu_release(gpu, &counts);
        gpu_release(gpu, &rows);
        gpu_end_group(gpu);
    }
    *result = (synth_result){{image[0], image[1]}, field.front};
    gpu_release(gpu, &field.back);
    pyramid_release(gpu, &pyramid);
    text_free(&metric.defines);
    return gpu_status(gpu);
}
