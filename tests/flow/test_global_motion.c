#include "flow/global_motion.h"

#include "support/device.h"

static void the_camera_ignores_what_moves_on_its_own(void **state)
{
    (void)state;
    enum { COLUMNS = 40, ROWS = 20 };
    motion_cell cells[ROWS * COLUMNS] = {0};
    assert_true(global_motion_fit(cells, COLUMNS, ROWS).terms[0][0] == 0);
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        int column = i % COLUMNS, row = i / COLUMNS;
        float x = ((float)column - 19.5f) / COLUMNS, y = ((float)row - 9.5f) / COLUMNS;
        bool is_passer = column >= 10 && column < 20;
        cells[i] = (motion_cell){{is_passer ? -9 : 3 + 4 * x, -2 + 6 * y + 5 * x * x}, 1};
    }
    global_motion camera = global_motion_fit(cells, COLUMNS, ROWS);
    const float expected[GLOBAL_MOTION_TERMS][2] = {{3, -2}, {4, 0}, {0, 6}, {0, 5}};
    /* No term is wrong by a twentieth of a pixel in a corner. A plain fit is by three pixels. */
    const float in_corner[GLOBAL_MOTION_TERMS] = {1, 0.5f, 0.25f, 0.25f, 0.125f, 0.0625f};
    for (int i = 0; i < 2 * GLOBAL_MOTION_TERMS; i++)
        assert_float_equal(camera.terms[i / 2][i % 2], expected[i / 2][i % 2],
                           0.05f / in_corner[i / 2]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_camera_ignores_what_moves_on_its_own)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
