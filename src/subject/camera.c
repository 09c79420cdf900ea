#include "subject/camera.h"

#include "base/maths.h"

#include <math.h>

enum { TERMS = SUBJECT_CAMERA_TERMS, ROUNDS = 7 };

/* The miss at which a cell counts half. It halves each round, so that the fit closes in. */
#define FIRST_TOLERANCE_PIXELS 8.0
#define LAST_TOLERANCE_PIXELS 0.5

/* Holds the higher terms near 0 where few cells show the background. */
static const double DAMPING[TERMS] = {1e-6, 1e-3, 1e-3, 0.02, 0.02, 0.02};

/* The normal equations, with the right-hand sides for x and y as two more columns. */
typedef double equations[TERMS][TERMS + 2];

/* They are positive definite, so no pivot is 0. */
static subject_camera solve(equations rows)
{
    for (int pivot = 0; pivot < TERMS; pivot++) {
        for (int row = 0; row < TERMS; row++) {
            double factor = row == pivot ? 0 : rows[row][pivot] / rows[pivot][pivot];
            for (int column = pivot; column < TERMS + 2; column++)
                rows[row][column] -= factor * rows[pivot][column];
        }
    }
    subject_camera camera;
    for (int row = 0; row < TERMS; row++)
        for (int axis = 0; axis < 2; axis++)
            camera.terms[row][axis] = (float)(rows[row][TERMS + axis] / rows[row][row]);
    return camera;
}

static void add_cell(equations rows, const subject_cell *cell, double x, double y,
                     const subject_camera *last, double tolerance)
{
    const double own[TERMS + 2] = {1, x, y, x * x, x * y, y * y, cell->motion[0], cell->motion[1]};
    double miss[2] = {cell->motion[0], cell->motion[1]};
    for (int term = 0; term < TERMS; term++)
        for (int axis = 0; axis < 2; axis++)
            miss[axis] -= last->terms[term][axis] * own[term];
    double weight =
        cell->weight / (1 + (miss[0] * miss[0] + miss[1] * miss[1]) / (tolerance * tolerance));
    for (int row = 0; row < TERMS; row++)
        for (int column = 0; column < TERMS + 2; column++)
            rows[row][column] += weight * own[row] * own[column];
}

subject_camera subject_fit_camera(const subject_cell *cells, int width, int height)
{
    subject_camera camera = {0};
    double side = max_int(width, height);
    for (int round = 0; round <= ROUNDS; round++) {
        double tolerance = fmax(ldexp(FIRST_TOLERANCE_PIXELS, 1 - round), LAST_TOLERANCE_PIXELS);
        equations rows = {0};
        for (int term = 0; term < TERMS; term++)
            rows[term][term] = DAMPING[term];
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++)
                add_cell(rows, &cells[y * width + x], (x + 0.5 - 0.5 * width) / side,
                         (y + 0.5 - 0.5 * height) / side, &camera, round ? tolerance : INFINITY);
        camera = solve(rows);
    }
    return camera;
}
