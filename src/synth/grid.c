#include "synth/grid.h"

#include "base/hash.h"
#include "base/image.h"

synthesis synthesis_begin(gpu *gpu, synth_source *source, const synth_target *target,
                          const synth_settings *settings)
{
    synthesis begun = {gpu, source, target, settings, layout_of_target(&source->example, target)};
    begun.mean_energy = settings->usual_energy;
    begun.features = pyramid_of_features(gpu, "target features", &begun.layout,
                                         side_at_level(target->width, target->is_in_blocks),
                                         side_at_level(target->height, target->is_in_blocks));
    begun.wanted = pyramid_of_mask("wanted pixels", target->wanted.texture);
    for (int i = 0; i < SYNTH_STYLE_PLANES; i++)
        begun.initial[i] = pyramid_of_picture("initial image", target->initial[i]);
    return begun;
}

void synthesis_end(synthesis *synthesis)
{
    pyramid_release(synthesis->gpu, &synthesis->features);
    pyramid_release(synthesis->gpu, &synthesis->wanted);
    for (int i = 0; i < SYNTH_STYLE_PLANES; i++)
        pyramid_release(synthesis->gpu, &synthesis->initial[i]);
}

uint32_t synthesis_next_seed(synthesis *synthesis)
{
    const uint32_t state[] = {synthesis->settings->seed, synthesis->passes++};
    uint64_t hash = hash_bytes(HASH_START, state, sizeof state);
    return (uint32_t)(hash ^ (hash >> 32));
}

static int radius_for(int patch_size, bool in_blocks)
{
    return in_blocks ? max_int(patch_size / 4, 1) : patch_size / 2;
}

bool grid_fits_blocks(synthesis *synthesis, int level)
{
    const gpu_texture *source = source_features(synthesis->gpu, synthesis->source, level);
    return min_int(source->width, source->height) >
           4 * radius_for(synthesis->settings->patch_size, true);
}

static gpu_texture *spread_mask(gpu *gpu, const char *label, const gpu_texture *mask, int reach,
                                bool wraps)
{
    if (!mask)
        return NULL;
    gpu_pair spread = gpu_acquire_pair(gpu, label, mask->width, mask->height, GPU_R8);
    for (int vertical = 0; vertical < 2; vertical++) {
        gpu_run(gpu, &(gpu_pass){
                         .shader = "synth/mask_spread",
                         .defines = wraps ? "#define WRAP" : "",
                         .inputs = {{"mask", vertical ? spread.front : mask}},
                         .uniforms = {{"grid_size", {mask->width, mask->height}},
                                      {"direction", {!vertical, vertical}},
                                      {"reach", {reach}}},
                         .target = spread.back,
                         .fetches = 2 * reach + 1,
                     });
        gpu_swap(&spread);
    }
    gpu_release(gpu, &spread.back);
    return spread.front;
}

/* A marked pixel's voters lie within a radius, and read as far again, or a stride or a tile more.
 */
static rect active_nodes(const grid *grid)
{
    const synth_target *target = grid->synthesis->target;
    rect marked = target->wanted_bounds;
    if (marked.width == 0 || target->wraps)
        return (rect){0, 0, grid->width, grid->height};
    int shift = grid->node_shift;
    rect nodes = {marked.x >> shift, marked.y >> shift, side_at_level(marked.width, shift) + 1,
                  side_at_level(marked.height, shift) + 1};
    return rect_grown(nodes, 2 * grid->radius + SETTLE_TILE,
                      &(fsy_image){grid->width, grid->height});
}

static void define_shaders(grid *grid)
{
    const synthesis *synthesis = grid->synthesis;
    text_append(&grid->shape_defines, "#define STYLE_PLANES %d\n%s%s%s%s", grid->style_planes,
                synthesis->target->wraps ? "#define WRAP\n" : "",
                grid->barred ? "#define SOURCE_MASK\n" : "",
                grid->marked ? "#define TARGET_MASK\n" : "",
                synthesis->target->open_levels ? "#define OPEN_LEVELS\n" : "");
    text_append(&grid->error_defines, "#define PATCH_SIZE %d\n", grid->spec.patch_size);
    metric_define(&grid->error_defines, grid->weights, &synthesis->source->layout,
                  &synthesis->layout, synthesis->settings, grid->spec.style_share);
    if (grid->shape_defines.failed || grid->error_defines.failed)
        gpu_fail(grid->gpu, FSY_OUT_OF_MEMORY, "out of memory for a shader");
}

/* Never a power of two, for which llvmpipe would compile each shader that reads them again. */
static int tiles_for(int nodes)
{
    return max_int(divide_up(nodes, SETTLE_TILE) | 1, 3);
}

static gpu_texture *acquire_tiles(const grid *grid, const char *label)
{
    return gpu_acquire(grid->gpu, label, tiles_for(grid->width), tiles_for(grid->height), GPU_R8);
}

static void start_tiles(grid *grid)
{
    const gpu_texture *open_levels = grid->synthesis->target->open_levels;
    grid->settled = acquire_tiles(grid, "settled tiles");
    if (!open_levels) {
        gpu_clear(grid->gpu, grid->settled);
        return;
    }
    int side = SETTLE_TILE + 2 * grid->radius;
    grid->unread_tiles = acquire_tiles(grid, "unread tiles");
    gpu_run(grid->gpu,
            &(gpu_pass){.shader = "synth/closed_tiles",
                        .inputs = {{"open_levels", open_levels}},
                        .uniforms = {{"shift_and_level", {grid->target_shift, grid->spec.level}},
                                     {"reach", {grid->radius}}},
                        .target = grid->settled,
                        .second_target = grid->unread_tiles,
                        .fetches = side * side});
    grid->resting = (gpu_tiles){grid->settled, SETTLE_TILE};
    grid->unread = (gpu_tiles){grid->unread_tiles, SETTLE_TILE};
}

grid grid_open(synthesis *synthesis, grid_spec spec)
{
    gpu *gpu = synthesis->gpu;
    synth_source *source = synthesis->source;
    grid grid = {gpu, synthesis, spec, .node_shift = spec.level + spec.in_blocks};
    grid.target_shift = grid.node_shift - synthesis->target->is_in_blocks;
    grid.difficulty = 1.0;
    grid.width = side_at_level(synthesis->target->width, grid.node_shift);
    grid.height = side_at_level(synthesis->target->height, grid.node_shift);
    grid.radius = radius_for(spec.patch_size, spec.in_blocks);
    grid.margin = max_int(grid.radius << spec.in_blocks, spec.patch_size / 2);
    grid.active = active_nodes(&grid);
    grid.source = source_features(gpu, source, spec.level);
    grid.target = pyramid_level(gpu, &synthesis->features, grid.target_shift);
    grid.marked = pyramid_level(gpu, &synthesis->wanted, grid.node_shift);
    grid.barred =
        spread_mask(gpu, "barred matches", pyramid_level(gpu, &source->excluded, spec.level),
                    grid.margin, false);
    grid.needed =
        spread_mask(gpu, "needed nodes", grid.marked, grid.radius, synthesis->target->wraps);
    grid.field = gpu_acquire_pair(gpu, "field", grid.width, grid.height, GPU_RGBA32F);
    grid.style_planes = source->example.style[1].channels > 0 ? 2 : 1;
    for (int i = 0; i < grid.style_planes; i++) {
        synth_plane style = source->example.style[i];
        grid.image[i] = gpu_acquire(gpu, "result", grid.width, grid.height,
                                    gpu_format_for(style.depth, style.channels));
    }
    define_shaders(&grid);
    start_tiles(&grid);
    return grid;
}

void grid_close(grid *grid)
{
    gpu_release(grid->gpu, &grid->barred);
    gpu_release(grid->gpu, &grid->needed);
    gpu_release(grid->gpu, &grid->settled);
    gpu_release(grid->gpu, &grid->unread_tiles);
    gpu_release_pair(grid->gpu, &grid->field);
    for (int i = 0; i < SYNTH_STYLE_PLANES; i++)
        gpu_release(grid->gpu, &grid->image[i]);
    text_free(&grid->shape_defines);
    text_free(&grid->error_defines);
}

static void add_arguments(gpu_pass *pass, const gpu_input *inputs, int input_count,
                          const gpu_uniform *uniforms, int uniform_count)
{
    for (int i = 0; i < input_count; i++)
        pass->inputs[GPU_MAX_INPUTS - 1 - i] = inputs[i];
    for (int i = 0; i < uniform_count; i++)
        pass->uniforms[GPU_MAX_UNIFORMS - 1 - i] = uniforms[i];
}

void grid_run_at(const grid *grid, const char *file, int line, bool measures, rect items,
                 gpu_pass *pass)
{
    if (gpu_status(grid->gpu) != FSY_OK)
        return;
    int margin = grid->margin;
    const gpu_input inputs[] = {
        {"field", grid->field.front},
        {"barred", grid->barred},
        {"marked", grid->marked},
        {"needed", grid->needed},
        {"settled", grid->settled},
        {"source", grid->source},
        {"target", grid->target},
        {"image", grid->image[0]},
        {"image_high", grid->image[1]},
        {"usage", grid->usage.use.front},
        {"open_levels", grid->synthesis->target->open_levels},
    };
    const gpu_uniform uniforms[] = {
        {"grid_size", {grid->width, grid->height}},
        {"step_and_radius", {1 << grid->spec.in_blocks, grid->radius}},
        {"source_bounds",
         {margin, margin, grid->source->width - margin, grid->source->height - margin}},
        {"marked_trust", {grid->spec.trust}},
        {"group_weights", .array = grid->weights},
        {"uniformity", {grid->spec.uniformity}},
        {"usage_shift", {grid->usage.shift}},
        {"shift_and_level", {grid->target_shift, grid->spec.level}},
    };
    add_arguments(pass, inputs, COUNT_OF(inputs), uniforms, COUNT_OF(uniforms));

    text defines = {0};
    text_append(&defines, "%s%s%s", grid->shape_defines.chars,
                measures ? grid->error_defines.chars : "", pass->defines ? pass->defines : "");
    if (defines.failed)
        gpu_fail(grid->gpu, FSY_OUT_OF_MEMORY, "out of memory for a shader");
    pass->defines = defines.chars;
    pass->fetches *= measures ? layout_layers(&grid->synthesis->source->layout) : 1;
    if (items.width > 0)
        gpu_scatter_at(grid->gpu, file, line, items.width, items.height, pass);
    else
        gpu_run_at(grid->gpu, file, line, pass);
    text_free(&defines);
}
