/* What drawn mattes mean. */
#include "clip/objects.h"

#include "support/device.h"

#include <math.h>

enum { WIDTH = 120, HEIGHT = 12, BAND = 12, WHITE = 0xffffff };

typedef struct found {
    bool has_room;
    uint32_t objects[FSY_MAX_OBJECTS];
    unsigned shown;
    double share;
} found;

static uint8_t pixels[HEIGHT][WIDTH][4];

/* Bands of 0xRRGGBB, each of which blends into the next over `feather` pixels; then black. */
static void paint_bands(const uint32_t *colours, int count, int feather)
{
    for (int i = 0; i < WIDTH * HEIGHT * 4; i++) {
        int c = i % 4, x = i / 4 % WIDTH, band = x / (BAND + feather);
        double next = fmax(x % (BAND + feather) - BAND + 1, 0) / (feather + 1), level = 0;
        for (int side = 0; side < 2 && c < 3 && band + side < count; side++)
            level += (side ? next : 1 - next) * (colours[band + side] >> (16 - 8 * c) & 255);
        pixels[i / 4 / WIDTH][x][c] = c == 3 ? 255 : (uint8_t)lround(level);
    }
}

static found find(found so_far)
{
    matte_drawing drawing = matte_study(&(fsy_image){WIDTH, HEIGHT, 4, FSY_U8, pixels});
    so_far.share = drawing.share;
    so_far.has_room = matte_add_objects(&drawing, so_far.objects, &so_far.shown);
    return so_far;
}

static void soft_edges_and_greys_make_no_objects(void **state)
{
    (void)state;
    for (int feather = 0; feather <= 40; feather += 5) {
        paint_bands((uint32_t[]){0x808080, WHITE}, 2, feather);
        found grey = find((found){0});
        assert_int_equal(grey.shown, 1);
        assert_int_equal(grey.objects[0], WHITE);
        paint_bands((uint32_t[]){0xff0000, 0x00ff00}, 2, feather);
        found two = find((found){0});
        assert_int_equal(two.shown, 3);
        assert_int_equal(two.objects[0], 0xff0000);
        assert_int_equal(two.objects[1], 0x00ff00);
    }
}

static void shades_of_a_label_map_are_objects(void **state)
{
    (void)state;
    paint_bands((uint32_t[]){0x400000, 0x008000, 0x800000}, 3, 0);
    found all = find((found){0});
    assert_int_equal(all.shown, 7);
    assert_memory_equal(all.objects, ((uint32_t[]){0x800000, 0x008000, 0x400000, 0}), 16);
    paint_bands((uint32_t[]){0x400000}, 1, 0);
    assert_int_equal(find(all).shown, 4);
    paint_bands((uint32_t[]){0x400000, 0x008000, 0x800000}, 3, 20);
    assert_int_equal(find((found){0}).shown, 3);
}

static void a_hue_is_the_same_object_in_every_key(void **state)
{
    (void)state;
    paint_bands((uint32_t[]){0x800000, 0x808000}, 2, 0);
    found first = find((found){0});
    assert_float_equal(first.share, 2.0 * BAND / WIDTH, 1e-6);
    paint_bands((uint32_t[]){0x0000ff, 0xf0e010}, 2, 0);
    found second = find(first);
    assert_int_equal(second.shown, 2 | 4);
    assert_int_equal(second.objects[3], 0);
}

static void a_thin_stroke_is_an_object_and_specks_in_the_dark_are_not(void **state)
{
    (void)state;
    paint_bands(NULL, 0, 0);
    pixels[3][3][0] = pixels[8][20][2] = 12;
    assert_int_equal(find((found){0}).shown, 0);
    for (int x = 0; x < WIDTH; x++)
        pixels[5][x][1] = 200;
    assert_int_equal(find((found){0}).objects[0], 0x00c800);
}

static void a_ninth_colour_is_refused(void **state)
{
    (void)state;
    const uint32_t colours[] = {0xff0000, 0x00ff00, 0x0000ff, 0xffff00, 0xff00ff,
                                0x00ffff, WHITE,    0xff8000, 0x8000ff};
    paint_bands(colours, FSY_MAX_OBJECTS, 0);
    found full = find((found){0});
    assert_true(full.has_room);
    assert_int_equal(full.shown, 255);
    paint_bands(colours + FSY_MAX_OBJECTS, 1, 0);
    assert_false(find(full).has_room);
    paint_bands(colours, FSY_MAX_OBJECTS + 1, 0);
    assert_false(find((found){0}).has_room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(soft_edges_and_greys_make_no_objects),
        cmocka_unit_test(shades_of_a_label_map_are_objects),
        cmocka_unit_test(a_hue_is_the_same_object_in_every_key),
        cmocka_unit_test(a_thin_stroke_is_an_object_and_specks_in_the_dark_are_not),
        cmocka_unit_test(a_ninth_colour_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
