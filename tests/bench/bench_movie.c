/* The time that a 1080p frame takes to and from the planes that ffmpeg reads and writes. */
#include "io/image/image.h"
#include "io/movie/planes.h"

#include <stdio.h>
#include <time.h>

#define RUNS 20

static double milliseconds_a_run(clock_t start)
{
    return 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC / RUNS;
}

static bool measure(plane_layout layout, fsy_depth depth)
{
    g_auto(fsy_image) image = {0};
    if (!io_alloc_image(&image, 1920, 1080, 3, depth, NULL))
        return false;
    g_autofree void *planes = g_malloc0(planes_bytes(&layout, &image));
    g_autofree char *name = planes_name(&layout, &image);
    clock_t start = clock();
    for (int run = 0; run < RUNS; run++)
        planes_unpack(&layout, planes, &image);
    double unpacking = milliseconds_a_run(start);
    start = clock();
    for (int run = 0; run < RUNS; run++)
        planes_pack(&layout, &image, planes);
    printf("  %-12s %5.1f ms to RGB %5.1f ms back\n", name, unpacking, milliseconds_a_run(start));
    return true;
}

int main(void)
{
    puts("CPU time for a movie's frame of 1920x1080");
    return !(measure((plane_layout){MATRIX_BT709, 8, true, true}, FSY_U8) &&
             measure((plane_layout){MATRIX_BT2020, 10, true, true}, FSY_U16) &&
             measure((plane_layout){MATRIX_BT709, 10}, FSY_U16));
}
