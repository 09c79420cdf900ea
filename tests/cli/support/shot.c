#include "cli/support/shot.h"

#include "io/frames/pattern.h"

#include <math.h>

#define WAVES 6

/* In grey levels. The painting of the next frame is further off than this. */
#define PAINTED_TOLERANCE 4.0

static fsy_image draw(int scene, int time, double scale, bool is_painted)
{
    fsy_image image =
        cli_image((int)lround(SHOT_WIDTH * scale), (int)lround(SHOT_HEIGHT * scale), 3, FSY_U8);
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)scene);
    double waves[3][WAVES][3];
    for (int i = 0; i < 3 * WAVES * 3; i++)
        waves[i / 3 / WAVES][i / 3 % WAVES][i % 3] = g_rand_double_range(random, -0.5, 0.5);
    for (size_t i = 0; i < io_sample_count(&image); i++) {
        int column = (int)(i / 3) % image.width, row = (int)(i / 3) / image.width;
        double x = (column + 0.5) / scale + time, y = (row + 0.5) / scale, value = 0.5;
        for (int k = 0; k < WAVES; k++) {
            const double *wave = waves[(i + is_painted) % 3][k];
            value += 0.1 * sin(wave[0] * x + wave[1] * y + 20 * wave[2]);
        }
        fsy_image_set(&image, i, (float)(is_painted ? 1 - value : value));
    }
    return image;
}

fsy_image shot_frame(int scene, int time)
{
    return draw(scene, time, 1, false);
}

fsy_image shot_painting(int scene, int time)
{
    return draw(scene, time, 1, true);
}

fsy_image shot_painting_scaled(int scene, int time, double scale)
{
    return draw(scene, time, scale, true);
}

fsy_image shot_flat(uint32_t colour)
{
    fsy_image image = cli_image(SHOT_WIDTH, SHOT_HEIGHT, 3, FSY_U8);
    for (size_t i = 0; i < io_sample_count(&image); i++)
        ((uint8_t *)image.pixels)[i] = (uint8_t)(colour >> (16 - 8 * (i % 3)));
    return image;
}

const char *shot_path(const char *pattern, int number)
{
    g_autofree char *path = pattern_expand(pattern, number);
    return g_intern_string(path);
}

void shot_write(const char *pattern, int scene, int first, int last)
{
    for (int number = first; number <= last; number++)
        cli_write_image(shot_path(pattern, number), shot_frame(scene, number));
}

void shot_assert_painted(const char *folder, int last)
{
    assert_int_equal(cli_count_files(folder), last + 1);
    for (int number = 0; number <= last; number++) {
        g_autofree char *path = g_strdup_printf("%s/%03d.png", folder, number);
        double distance = cli_distance(cli_read_image(path), shot_painting(0, number));
        if (distance > PAINTED_TOLERANCE)
            fail_msg("%s is %.1f grey levels from the painting", path, distance);
    }
    assert_true(cli_distance(shot_painting(0, 0), shot_painting(0, 1)) > PAINTED_TOLERANCE);
}

void shot_assert_same_folders(const char *folder, const char *other)
{
    assert_int_equal(cli_count_files(folder), cli_count_files(other));
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    assert_non_null(dir);
    for (const char *name; (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *twin = g_build_filename(other, name, NULL);
        if (!cli_same_files(path, twin))
            fail_msg("%s and %s differ", path, twin);
    }
}
