#include "video/retouch/region.h"

#include "base/image.h"
#include "filter/filter.h"
#include "track/register.h"
#include "video/retouch/edit.h"
#include "video/retouch/fix.h"

#include <math.h>
#include <stdlib.h>

enum {
    LEAST_MARGIN = 48,   /* pixels of window about an edit, for its motion and its surroundings */
    MARGINS_ACROSS = 20, /* the frame's longer side, where that gives more */
};

#define SUPPORT_SIGMA 1.5f /* cells */

/* Of all windows together. Within this, a node is a pixel. */
static const int MOST_NODES[] = {
    [FSY_PRESET_DEFAULT] = 110000, [FSY_PRESET_FAST] = 40000, [FSY_PRESET_BEST] = 440000};

static fsy_image download(gpu *gpu, clip_picture picture)
{
    fsy_image image = {0};
    if (gpu_status(gpu) == FSY_OK &&
        gpu_latch(gpu, fsy_image_alloc(&image, picture.texture->width, picture.texture->height,
                                       picture.channels, picture.depth)))
        gpu_read_image(gpu, picture.texture, &image, 0);
    return image;
}

static void find_support(retouch_region *self, const fsy_image *edit)
{
    fsy_image marks = {0};
    int across = divide_up(self->width, TRACK_CELL), down = divide_up(self->height, TRACK_CELL);
    if (!gpu_latch(self->gpu, fsy_image_alloc(&marks, across, down, 1, FSY_F32)))
        return;
    for (int i = 0; i < across * down; i++)
        fsy_image_set(&marks, (size_t)i, 0);
    retouch_window window = self->key_window;
    for (int y = 0; y < edit->height; y++) {
        int row = (int)(((float)(self->box.y + y) - window.y) / (TRACK_CELL * window.scale));
        for (int x = 0; x < edit->width; x++) {
            int column = (int)(((float)(self->box.x + x) - window.x) / (TRACK_CELL * window.scale));
            if (((const float *)image_pixel(edit, x, y))[3] > 0)
                *(float *)image_pixel(&marks, min_int(column, across - 1), min_int(row, down - 1)) =
                    1;
        }
    }
    gpu_texture *sharp = gpu_upload(self->gpu, "edited cells", &marks, 0);
    self->support = gpu_acquire(self->gpu, "support", across, down, GPU_R32F);
    filter_blur(self->gpu, sharp, FILTER_NO_ALPHA, SUPPORT_SIGMA, self->support);
    gpu_release(self->gpu, &sharp);
    fsy_image_free(&marks);
}

static void make_regions(const clip *clip, const fsy_image *key, const fsy_image *matte,
                         retouch_regions *regions)
{
    rect boxes[RETOUCH_MAX_PARTS], windows[RETOUCH_MAX_PARTS];
    int count = retouch_split_matte(matte, boxes);
    int margin = max_int(LEAST_MARGIN, max_int(key->width, key->height) / MARGINS_ACROSS);
    double area = 0;
    for (int i = 0; i < count; i++) {
        /* At the border it shifts and keeps its size, since the edit may move inward. */
        rect *at = &windows[i];
        at->width = min_int(boxes[i].width + 2 * margin, key->width);
        at->height = min_int(boxes[i].height + 2 * margin, key->height);
        at->x = clamp_int(boxes[i].x - margin, 0, key->width - at->width);
        at->y = clamp_int(boxes[i].y - margin, 0, key->height - at->height);
        area += (double)at->width * at->height;
    }
    float scale = (float)sqrt(fmax(area / MOST_NODES[clip->params.preset], 1));
    for (int i = 0; i < count; i++) {
        fsy_image edit = {0};
        if (!gpu_latch(clip->gpu, retouch_cut_out(key, matte, &boxes[i], &edit)))
            return;
        retouch_region *self = &regions->each[regions->count++];
        *self = (retouch_region){clip->gpu,
                                 boxes[i],
                                 gpu_upload(clip->gpu, "edit", &edit, 0),
                                 .key_window = {(float)windows[i].x, (float)windows[i].y, scale},
                                 .width = (int)ceilf((float)windows[i].width / scale),
                                 .height = (int)ceilf((float)windows[i].height / scale)};
        find_support(self, &edit);
        fsy_image_free(&edit);
    }
}

void retouch_find_regions(const clip *clip, const clip_key *key, const clip_frame *frame,
                          retouch_regions *regions)
{
    gpu *gpu = clip->gpu;
    fsy_image painted = download(gpu, key->picture), filmed = download(gpu, frame->edited);
    fsy_image matte = {0};
    if (gpu_status(gpu) == FSY_OK &&
        gpu_latch(gpu, retouch_find_matte(&painted, retouch_is_fix(clip) ? NULL : &filmed, &matte)))
        make_regions(clip, &painted, &matte, regions);
    fsy_image_free(&painted);
    fsy_image_free(&filmed);
    fsy_image_free(&matte);
}

void retouch_release_regions(retouch_regions *regions)
{
    while (regions->count > 0) {
        retouch_region *self = &regions->each[--regions->count];
        gpu_release(self->gpu, &self->edit);
        gpu_release(self->gpu, &self->support);
        clip_frame_release(self->gpu, &self->seen);
    }
}

void retouch_add_surface(retouch_region *region, clip_state *state, bool is_carried,
                         retouch_surface *later)
{
    retouch_surface *own = &region->surface;
    int across = divide_up(region->width, TRACK_CELL), down = divide_up(region->height, TRACK_CELL);
    const clip_texture rows[] = {
        {&own->mesh, "mesh", GPU_RGBA32F, is_carried, later ? &later->mesh : NULL, across, down},
        {&own->light, "light", GPU_RGBA32F, false, later ? &later->light : NULL, across, down},
        {&own->visibility, "visibility", GPU_RGBA8, is_carried, later ? &later->visibility : NULL,
         region->width, region->height},
    };
    static const double IN_KEY[][4] = {{0}, {1, 1, 1, 1}, {0, 1}};
    for (int i = 0; i < COUNT_OF(rows); i++) {
        clip_state_add(state, rows[i]);
        const double *value = IN_KEY[i];
        gpu_run(region->gpu,
                &(gpu_pass){.shader = "filter/fill",
                            .uniforms = {{"value", {value[0], value[1], value[2], value[3]}}},
                            .target = *rows[i].texture});
    }
}

/* The cells about the edit, two or more each way if the mesh has them. */
static rect cells_of_edit(const retouch_region *self, const fsy_image *mesh)
{
    retouch_window window = self->key_window;
    float side = TRACK_CELL * window.scale;
    int x = (int)(((float)self->box.x - window.x) / side),
        y = (int)(((float)self->box.y - window.y) / side);
    rect inner = {x, y, (int)((float)self->box.width / side) + 1,
                  (int)((float)self->box.height / side) + 1};
    return rect_grown(inner, 1, mesh);
}

static retouch_pose fit_pose(const retouch_region *self, const fsy_image *mesh)
{
    rect cells = cells_of_edit(self, mesh);
    float side = TRACK_CELL * self->key_window.scale, count = (float)(cells.width * cells.height);
    retouch_pose pose = {
        {self->key_window.x + ((float)cells.x + 0.5f * (float)cells.width) * side - 0.5f,
         self->key_window.y + ((float)cells.y + 0.5f * (float)cells.height) * side - 0.5f},
        .low = {INFINITY, INFINITY},
        .high = {-INFINITY, -INFINITY}};
    double slopes[4] = {0}, spread[2] = {1e-6, 1e-6};
    for (int i = 0; i < cells.width * cells.height; i++) {
        int column = i % cells.width, row = i / cells.width;
        const float *moved = image_pixel(mesh, cells.x + column, cells.y + row);
        float out[2] = {((float)column - 0.5f * (float)(cells.width - 1)) * side,
                        ((float)row - 0.5f * (float)(cells.height - 1)) * side};
        for (int axis = 0; axis < 2; axis++) {
            float position = pose.centre[axis] + out[axis] + moved[axis];
            pose.moved[axis] += moved[axis] / count;
            pose.smear[axis] = fmaxf(pose.smear[axis], fabsf(moved[2 + axis]));
            pose.low[axis] = fminf(pose.low[axis], position);
            pose.high[axis] = fmaxf(pose.high[axis], position);
            spread[axis] += out[axis] * out[axis];
            slopes[axis] += out[0] * moved[axis];
            slopes[2 + axis] += out[1] * moved[axis];
        }
    }
    for (int i = 0; i < 4; i++)
        pose.jacobian[i] = (float)(slopes[i] / spread[i / 2]) + (i % 3 == 0 ? 1.0f : 0.0f);
    return pose;
}

retouch_pose retouch_measure_pose(const retouch_region *region, const gpu_texture *mesh)
{
    fsy_image moved = download(region->gpu, (clip_picture){(gpu_texture *)mesh, 4, FSY_F32});
    retouch_pose pose =
        gpu_status(region->gpu) == FSY_OK ? fit_pose(region, &moved) : (retouch_pose){0};
    fsy_image_free(&moved);
    return pose;
}
