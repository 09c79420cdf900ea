/* The time and size of PNG settings beside ours, on the RGB files named or on a sample. */
#include "io/image/image.h"

#include <png.h>
#include <stdio.h>
#include <time.h>
#include <zlib.h>

#define RUNS 5

typedef struct setting {
    const char *name;
    int filters, strategy, level;
} setting;

static const setting settings[] = {
    {"fragsynth"},
    {"average, run lengths", PNG_FILTER_AVG, Z_RLE, 1},
    {"libpng's defaults", PNG_ALL_FILTERS, Z_FILTERED, 6},
    {"average, level 1", PNG_FILTER_AVG, Z_DEFAULT_STRATEGY, 1},
    {"up, run lengths", PNG_FILTER_UP, Z_RLE, 1},
    {"Paeth, run lengths", PNG_FILTER_PAETH, Z_RLE, 1},
    {"stored", PNG_FILTER_NONE, Z_DEFAULT_STRATEGY, 0},
};

static void count_bytes(png_structp png, G_GNUC_UNUSED png_bytep bytes, size_t count)
{
    *(size_t *)png_get_io_ptr(png) += count;
}

static size_t encoded_size(const fsy_image *image, const setting *setting)
{
    if (setting == settings) {
        g_autoptr(GBytes) file = io_encode_image(&io_png, image, NULL);
        return g_bytes_get_size(file);
    }
    size_t size = 0;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &size, count_bytes, NULL);
    png_set_IHDR(png, info, image->width, image->height, 8, PNG_COLOR_TYPE_RGB, 0, 0, 0);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, setting->filters);
    png_set_compression_strategy(png, setting->strategy);
    png_set_compression_level(png, setting->level);
    png_write_info(png, info);
    for (int y = 0; y < image->height; y++)
        png_write_row(png, io_row(image, y));
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return size;
}

static bool compare(const char *path)
{
    g_auto(fsy_image) image = {0};
    if (!io_read_image(path, &image, NULL) || image.channels != 3 || image.depth != FSY_U8) {
        fprintf(stderr, "%s is not an 8-bit RGB image\n", path);
        return false;
    }
    printf("PNG encoding of %s, %dx%d\n", path, image.width, image.height);
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        clock_t start = clock();
        size_t size = 0;
        for (int run = 0; run < RUNS; run++)
            size = encoded_size(&image, &settings[i]);
        printf("  %-20s %7.1f ms of CPU %7zu kB\n", settings[i].name,
               1e3 * (double)(clock() - start) / CLOCKS_PER_SEC / RUNS, size / 1000);
    }
    return true;
}

int main(int argc, char **argv)
{
    bool ok = argc > 1 || compare("data/still_life/style.png");
    for (int i = 1; ok && i < argc; i++)
        ok = compare(argv[i]);
    return ok ? 0 : 1;
}
