#include "synth/atlas.h"

#include "base/maths.h"

#include <math.h>
#include <stdio.h>

#define FULL_TURN 6.283185307179586

/* Quarter turns must be exact, so that their copies are not resampled. */
static double snapped(double value)
{
    return fabs(value - round(value)) < 1e-9 ? round(value) : value;
}

static void add_copy(atlas *atlas, double angle, bool flipped)
{
    double cosine = snapped(cos(angle)), sine = snapped(sin(angle)), flip = flipped ? -1.0 : 1.0;
    double half_x = 0.5 * (atlas->original_width - 1), half_y = 0.5 * (atlas->original_height - 1);
    double centre_x = fabs(cosine) * half_x + fabs(sine) * half_y;
    double centre_y = fabs(sine) * half_x + fabs(cosine) * half_y;
    const double turn[4] = {flip * cosine, flip * sine, -sine, cosine};
    int copy = atlas->copies++;
    for (int i = 0; i < 4; i++)
        atlas->turns[copy][i] = (float)turn[i];
    atlas->origins[copy][0] = (float)(half_x - turn[0] * centre_x - turn[1] * centre_y);
    atlas->origins[copy][1] = (float)(half_y - turn[2] * centre_x - turn[3] * centre_y);
    /* One pixel more than the copy, for the gap between cells. */
    atlas->cell_width = max_int(atlas->cell_width, (int)ceil(2.0 * centre_x) + 2);
    atlas->cell_height = max_int(atlas->cell_height, (int)ceil(2.0 * centre_y) + 2);
}

atlas atlas_layout(int width, int height, int rotations, bool mirror)
{
    atlas atlas = {.original_width = width, .original_height = height};
    for (int flipped = 0; flipped <= mirror; flipped++)
        for (int turn = 0; turn < rotations; turn++)
            add_copy(&atlas, FULL_TURN * turn / rotations, flipped);
    atlas.columns = 1;
    while (atlas.columns * atlas.columns < atlas.copies)
        atlas.columns *= 2;
    atlas.width = atlas.columns * atlas.cell_width;
    atlas.height = divide_up(atlas.copies, atlas.columns) * atlas.cell_height;
    return atlas;
}

static gpu_texture *draw_atlas(gpu *gpu, const atlas *atlas, const char *label,
                               const gpu_texture *original, bool is_exclusion)
{
    gpu_format format = is_exclusion ? GPU_R8 : original->format;
    gpu_texture *drawn = gpu_acquire(gpu, label, atlas->width, atlas->height, format);
    char defines[96];
    snprintf(defines, sizeof defines, "#define COPIES %d\n%s%s", atlas->copies,
             is_exclusion ? "#define EXCLUSION\n" : "", original ? "" : "#define NO_ORIGINAL\n");
    gpu_run(gpu,
            &(gpu_pass){
                .shader = "synth/atlas",
                .defines = defines,
                .inputs = {{"original", original}},
                .uniforms = {{"original_size", {atlas->original_width, atlas->original_height}},
                             {"cell_size", {atlas->cell_width, atlas->cell_height}},
                             {"columns", {atlas->columns}},
                             {"turns", .array = atlas->turns[0]},
                             {"origins", .array = atlas->origins[0]}},
                .target = drawn,
            });
    return drawn;
}

gpu_texture *atlas_of_plane(gpu *gpu, const atlas *atlas, const char *label,
                            const gpu_texture *original)
{
    return draw_atlas(gpu, atlas, label, original, false);
}

gpu_texture *atlas_of_exclusion(gpu *gpu, const atlas *atlas, const gpu_texture *excluded)
{
    return draw_atlas(gpu, atlas, "excluded pixels", excluded, true);
}

void atlas_to_original(const atlas *atlas, int32_t position[2])
{
    int cell = position[1] / atlas->cell_height * atlas->columns + position[0] / atlas->cell_width;
    int copy = clamp_int(cell, 0, atlas->copies - 1);
    float x = (float)(position[0] % atlas->cell_width),
          y = (float)(position[1] % atlas->cell_height);
    const float *turn = atlas->turns[copy], *origin = atlas->origins[copy];
    position[0] = (int32_t)lrintf(turn[0] * x + turn[1] * y + origin[0]);
    position[1] = (int32_t)lrintf(turn[2] * x + turn[3] * y + origin[1]);
}
