#include "video/roto/specks.h"

#include "filter/filter.h"

#include <stdlib.h>
#include <string.h>

/* Shares of the matte's area. A larger island is often a hand or a foot. */
#define LARGEST_HOLE 0.01
#define LARGEST_ISLAND 0.003

#define SURE_DISTANCE 120.0 /* of 127.5: a component's mean distance from undecided */

enum { HALF = 128, UNSEEN = 1, KEPT = 0, SPECK = 255 };

/* Lists the connected component of `members[0]`, breadth first. Returns its size. */
static int flood(const uint8_t *probabilities, uint8_t *marks, int width, int height, int *members)
{
    bool is_object = probabilities[members[0]] >= HALF;
    int count = 1;
    marks[members[0]] = KEPT;
    for (int i = 0; i < count; i++) {
        int at = members[i], x = at % width, y = at / width;
        const int neighbours[] = {at - (x > 0), at + (x + 1 < width), at - (y > 0) * width,
                                  at + (y + 1 < height) * width};
        for (int n = 0; n < COUNT_OF(neighbours); n++) {
            int next = neighbours[n];
            if (marks[next] == UNSEEN && (probabilities[next] >= HALF) == is_object) {
                marks[next] = KEPT;
                members[count++] = next;
            }
        }
    }
    return count;
}

static bool is_unsure(const uint8_t *probabilities, const int *members, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += abs(2 * probabilities[members[i]] - UINT8_MAX) / 2.0;
    return sum < SURE_DISTANCE * count;
}

/* Such a component may go on beyond the frame. */
static bool meets_border(const int *members, int count, int width, int height)
{
    for (int i = 0; i < count; i++) {
        int x = members[i] % width, y = members[i] / width;
        if (x == 0 || y == 0 || x == width - 1 || y == height - 1)
            return true;
    }
    return false;
}

bool roto_find_specks(uint8_t *probabilities, int width, int height)
{
    int pixels = width * height, area = 0;
    uint8_t *marks = calloc((size_t)pixels, 1);
    int *members = malloc((size_t)pixels * sizeof *members);
    bool has_room = marks && members;
    for (int i = 0; has_room && i < pixels; i++) {
        marks[i] = UNSEEN;
        area += probabilities[i] >= HALF;
    }
    for (int i = 0; has_room && i < pixels; i++) {
        members[0] = i;
        int count = marks[i] == UNSEEN ? flood(probabilities, marks, width, height, members) : 0;
        double largest = probabilities[i] >= HALF ? LARGEST_ISLAND : LARGEST_HOLE;
        if (count < largest * area && is_unsure(probabilities, members, count) &&
            !meets_border(members, count, width, height))
            while (count > 0)
                marks[members[--count]] = SPECK;
    }
    if (has_room)
        memcpy(probabilities, marks, (size_t)pixels);
    free(marks);
    free(members);
    return has_room;
}

void roto_despeckle(const subject_scene *scene, gpu_pair *labels)
{
    gpu *gpu = scene->gpu;
    gpu_texture *specks = subject_acquire(scene, "specks", GPU_R8);
    filter_copy(gpu, labels->front, specks);
    uint8_t *texels = gpu_read_new(gpu, specks);
    if (texels && !roto_find_specks(texels, scene->width, scene->height))
        gpu_fail(gpu, FSY_OUT_OF_MEMORY, "out of memory for the specks of a matte");
    gpu_write(gpu, specks, texels);
    gpu_run(gpu, &(gpu_pass){.shader = "roto/despeckle",
                             .inputs = {{"labels", labels->front}, {"specks", specks}},
                             .target = labels->back});
    gpu_swap(labels);
    gpu_release(gpu, &specks);
    free(texels);
}
