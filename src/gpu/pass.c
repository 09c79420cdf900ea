/* The one place that draws or dispatches. */
#include "base/maths.h"
#include "gpu/program/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* About 100 ms of a slow integrated GPU, far inside any watchdog's limit. */
#define FETCHES_PER_BAND 1.5e8
/* The host waits once it is this far ahead, so that progress and cancelling follow the device. */
#define FETCHES_PER_PACE 2e9
#define DEFAULT_FETCHES 16
#define SCATTER_FETCHES 32

/* As in the compute wrappers. */
#define GROUP_WIDTH 16
#define GROUP_HEIGHT 8

typedef struct launch {
    const gpu_pass *pass;
    program_kind kind;
    rect area;
    int fetches;
    gpu_tiles skipped;
} launch;

static void bind_image(GLuint unit, const gpu_texture *texture, int layer)
{
    glBindImageTexture(unit, pooled(texture)->name, 0, GL_FALSE, layer, GL_READ_WRITE,
                       facts_of(texture->format)->internal);
}

static void bind_targets(gpu *gpu, const launch *launch)
{
    const gpu_pass *pass = launch->pass;
    if (is_compute(gpu)) {
        bind_image(0, pass->target, pass->layer);
        if (pass->second_target)
            bind_image(1, pass->second_target, 0);
        return;
    }
    bind_framebuffer(gpu, pass->target, pass->layer, pass->second_target);
    if (pass->accumulate || (launch->kind == PROGRAM_SCATTER && !pass->scatter.keeps_last))
        glEnable(GL_BLEND);
    else
        glDisable(GL_BLEND);
}

/* Returns how many tiles there are across and down. */
static rect bind_marks(const gpu *gpu, const program *program, const launch *launch)
{
    int side = launch->skipped.side;
    rect tiles = {0, 0, divide_up(launch->area.width, side), divide_up(launch->area.height, side)};
    glActiveTexture(GL_TEXTURE0 + MARKS_UNIT);
    glBindTexture(GL_TEXTURE_2D, pooled(launch->skipped.marks)->name);
    glBindSampler(MARKS_UNIT, gpu->samplers[GPU_NEAREST]);
    glUniform3i(program->tiles_location, tiles.width, tiles.height, side);
    return tiles;
}

static void run_band(const gpu *gpu, const program *program, const launch *launch, int top,
                     int rows)
{
    const gpu_texture *target = launch->pass->target;
    rect area = launch->area, tiles = {0};
    if (launch->kind == PROGRAM_SHADE_TILES)
        tiles = bind_marks(gpu, program, launch);
    if (is_compute(gpu)) {
        glUniform4i(program->region_location, area.x, top, area.x + area.width, top + rows);
        glDispatchCompute((GLuint)divide_up(area.width, GROUP_WIDTH),
                          (GLuint)divide_up(rows, GROUP_HEIGHT), 1);
        glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    } else if (launch->kind == PROGRAM_SCATTER) {
        glViewport(0, 0, target->width, target->height);
        glUniform4i(program->region_location, target->width, target->height, area.width, 0);
        glPointSize(1);
        glDrawArrays(GL_POINTS, top * area.width, rows * area.width);
    } else if (launch->kind == PROGRAM_SHADE_TILES) {
        /* The viewport holds whole tiles, as a point whose centre lies outside it is dropped. */
        int side = launch->skipped.side;
        glViewport(0, 0, tiles.width * side, tiles.height * side);
        glPointSize((GLfloat)side);
        glDrawArrays(GL_POINTS, top / side * tiles.width, divide_up(rows, side) * tiles.width);
    } else {
        glViewport(area.x, top, area.width, rows);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
}

/* llvmpipe may free a draw's fence while one of its threads still holds the fence's lock, which on
 * a busy machine corrupts the heap. A sync object keeps it alive until later draws have run. */
static void hold_fence(gpu *gpu)
{
    if (!gpu->device.is_software)
        return;
    GLsync *oldest = &gpu->held_fences[gpu->next_held_fence];
    gpu->next_held_fence = (gpu->next_held_fence + 1) % HELD_FENCE_COUNT;
    glDeleteSync(*oldest);
    *oldest = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

/* A watchdog times a whole submission, so bands are also flushed one by one. */
static void pace(gpu *gpu, double fetches)
{
    gpu->unflushed_fetches += fetches;
    gpu->unpaced_fetches += fetches;
    if (gpu->unpaced_fetches >= FETCHES_PER_PACE) {
        wait_for_fence(gpu, &gpu->pace_fence);
        gpu->pace_fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
        gpu->unpaced_fetches = 0;
    }
    if (gpu->unflushed_fetches >= FETCHES_PER_BAND / 2) {
        glFlush();
        gpu->unflushed_fetches = 0;
    }
}

static void run_bands(gpu *gpu, const program *program, const launch *launch)
{
    double row_fetches = (double)launch->area.width * launch->fetches;
    int band_rows = max_int((int)(FETCHES_PER_BAND / row_fetches), 1);
    if (band_rows > GROUP_HEIGHT)
        band_rows -= band_rows % GROUP_HEIGHT;
    if (launch->skipped.marks)
        band_rows = max_int(band_rows / launch->skipped.side, 1) * launch->skipped.side;
    int bottom = launch->area.y + launch->area.height;
    for (int top = launch->area.y; top < bottom && gpu->status == FSY_OK; top += band_rows) {
        int rows = min_int(band_rows, bottom - top);
        run_band(gpu, program, launch, top, rows);
        hold_fence(gpu);
        pace(gpu, row_fetches * rows);
    }
}

/* The shader synth/random_search gets the label "random search". */
static void label_of(const gpu_pass *pass, char label[NAME_CAPACITY])
{
    const char *slash = strrchr(pass->shader, '/');
    snprintf(label, NAME_CAPACITY, "%s",
             pass->label ? pass->label
             : slash     ? slash + 1
                         : pass->shader);
    for (char *bar = strchr(label, '_'); bar; bar = strchr(bar, '_'))
        *bar = ' ';
}

static void run(gpu *gpu, const char *file, int line, const launch *launch)
{
    const gpu_pass *pass = launch->pass;
    const program *program = check_room(gpu, 0) ? program_for(gpu, pass, launch->kind) : NULL;
    if (!program)
        return;
    char label[NAME_CAPACITY];
    label_of(pass, label);
    capture_note_pass(gpu->capture);
    gpu_begin_group(gpu, label);
    glUseProgram(program->name);
    bind_arguments(gpu, program, pass);
    bind_targets(gpu, launch);
    timer_begin_pass(gpu, label, (double)launch->area.width * launch->area.height);
    run_bands(gpu, program, launch);
    timer_end_pass(gpu);
    gpu_end_group(gpu);
    check_gl(gpu, "the pass %s at %s:%d", label, file, line);
}

void gpu_run_at(gpu *gpu, const char *file, int line, const gpu_pass *pass)
{
    if (gpu->status != FSY_OK)
        return;
    int fetches = pass->fetches > 0 ? pass->fetches : DEFAULT_FETCHES;
    rect whole = {0, 0, pass->target->width, pass->target->height};
    rect area = pass->part.width > 0 ? pass->part : whole;
    /* llvmpipe runs both sides of every branch, for every pixel. */
    bool splits = pass->plain.marks && gpu->device.is_software;
    gpu_tiles skipped = splits ? pass->plain : pass->idle;
    if (!skipped.marks || (float)skipped.side > gpu->features.point_sizes[1]) {
        run(gpu, file, line, &(launch){pass, PROGRAM_SHADE, area, fetches});
        return;
    }
    if (splits)
        run(gpu, file, line, &(launch){pass, PROGRAM_SHADE_PLAIN, area, DEFAULT_FETCHES});
    if (gpu->status == FSY_OK)
        run(gpu, file, line, &(launch){pass, PROGRAM_SHADE_TILES, area, fetches, skipped});
}

/* Float counts are exact up to 2^24, where they stop, as blending does. */
static void land_items(const gpu_pass *pass, const uint32_t *places, size_t count, void *texels)
{
    size_t texel_count = (size_t)pass->target->width * (size_t)pass->target->height;
    bool as_floats = pass->target->format == GPU_R32F, keeps_last = pass->scatter.keeps_last;
    float *floats = texels;
    uint32_t *words = texels;
    for (size_t i = 0; i < count; i++) {
        uint32_t place = places[i];
        if (place >= texel_count)
            continue;
        if (as_floats)
            floats[place] = keeps_last ? (float)(i + 1) : floats[place] + 1.0f;
        else
            words[place] = keeps_last ? (uint32_t)(i + 1) : words[place] + 1;
    }
}

static void scatter_on_host(gpu *gpu, const char *file, int line, rect items, const gpu_pass *pass)
{
    gpu_pass listing = *pass;
    int rows = max_int(items.height, pass->scatter.most_rows);
    listing.target = gpu_acquire(gpu, "scatter list", items.width, rows, GPU_R32UI);
    int unused = 0;
    while (unused < GPU_MAX_UNIFORMS - 1 && listing.uniforms[unused].name)
        unused++;
    listing.uniforms[unused] =
        (gpu_uniform){"scatter_size", {pass->target->width, pass->target->height}};
    if (gpu->status == FSY_OK)
        run(gpu, file, line, &(launch){&listing, PROGRAM_SCATTER_LIST, items, DEFAULT_FETCHES});
    void *texels = calloc(1, gpu_texture_bytes(pass->target));
    if (!texels)
        gpu_fail(gpu, FSY_OUT_OF_MEMORY, "out of memory for the pass %s", pass->shader);
    const uint32_t *places = texels ? map_read(gpu, gpu_begin_read(gpu, listing.target)) : NULL;
    if (places) {
        land_items(pass, places, (size_t)items.width * (size_t)items.height, texels);
        unmap_read(gpu);
        gpu_write(gpu, pass->target, texels);
    }
    free(texels);
    gpu_release(gpu, &listing.target);
}

void gpu_scatter_at(gpu *gpu, const char *file, int line, int width, int height,
                    const gpu_pass *pass)
{
    rect items = {0, 0, width, height};
    if (pass->scatter.on_host) {
        scatter_on_host(gpu, file, line, items, pass);
        return;
    }
    if (!pass->scatter.is_clear)
        gpu_clear(gpu, pass->target);
    if (gpu->status == FSY_OK)
        run(gpu, file, line, &(launch){pass, PROGRAM_SCATTER, items, SCATTER_FETCHES});
}

gpu_format gpu_count_format(const gpu *gpu)
{
    /* Only floats blend, and only integers have atomics. */
    return is_compute(gpu) ? GPU_R32UI : GPU_R32F;
}

void gpu_clear(gpu *gpu, gpu_texture *texture)
{
    for (int layer = 0; layer < max_int(texture->layers, 1) && gpu->status == FSY_OK; layer++) {
        if (is_compute(gpu)) {
            /* A framebuffer clear would make the device change over to graphics and back. */
            gpu_run(gpu, &(gpu_pass){.shader = "common/clear", .target = texture, .layer = layer});
            continue;
        }
        bind_framebuffer(gpu, texture, layer, NULL);
        if (facts_of(texture->format)->is_integer)
            glClearBufferuiv(GL_COLOR, 0, (const GLuint[4]){0});
        else
            glClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
        hold_fence(gpu);
        check_gl(gpu, "the clearing of the %s", pooled(texture)->label);
    }
}
