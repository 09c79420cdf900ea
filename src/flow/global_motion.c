#include "flow/global_motion.h"

#include "base/maths.h"
#include "base/solve.h"

#include <math.h>
#include <string.h>

enum { TERMS = GLOBAL_MOTION_TERMS, ROUNDS = 7 };

/* The Cauchy scale: the residual at which a cell counts half. It halves each round, so that the fit
 * closes in. */
#define FIRST_SCALE_PIXELS 8.0
#define LAST_SCALE_PIXELS 0.5

#define LEAST_RESIDUAL_PIXELS 0.05

/* Holds the higher terms near 0 where few cells show the background. */
static const double DAMPING[TERMS] = {1e-6, 1e-3, 1e-3, 0.02, 0.02, 0.02};

/* The normal equations, with the right-hand sides for x and y as two more columns. */
typedef double equations[TERMS][TERMS + 2];

/* The terms at a cell's centre, and then its motion. */
static void find_terms(const motion_cell *cells, int width, int height, int index,
                       double terms[TERMS + 2])
{
    int column = index % width, row = index / width;
    double side = max_int(width, height);
    double x = (column + 0.5 - 0.5 * width) / side, y = (row + 0.5 - 0.5 * height) / side;
    const float *motion = cells[index].motion;
    memcpy(terms, (double[]){1, x, y, x * x, x * y, y * y, motion[0], motion[1]},
           sizeof(double[TERMS + 2]));
}

static void find_residual(const global_motion *camera, const double terms[TERMS + 2],
                          double residual[2])
{
    for (int axis = 0; axis < 2; axis++) {
        residual[axis] = terms[TERMS + axis];
        for (int term = 0; term < TERMS; term++)
            residual[axis] -= camera->terms[term][axis] * terms[term];
    }
}

void global_motion_residual(const global_motion *camera, const motion_cell *cells, int width,
                            int height, int index, double residual[2])
{
    double terms[TERMS + 2];
    find_terms(cells, width, height, index, terms);
    find_residual(camera, terms, residual);
}

static double squared_residual(const global_motion *camera, const double terms[TERMS + 2])
{
    double residual[2];
    find_residual(camera, terms, residual);
    return residual[0] * residual[0] + residual[1] * residual[1];
}

static global_motion refit(const motion_cell *cells, int width, int height,
                           const global_motion *last, double scale)
{
    equations rows = {0};
    for (int term = 0; term < TERMS; term++)
        rows[term][term] = DAMPING[term];
    for (int i = 0; i < width * height; i++) {
        double terms[TERMS + 2];
        find_terms(cells, width, height, i, terms);
        double weight = cells[i].weight / (1 + squared_residual(last, terms) / (scale * scale));
        for (int row = 0; row < TERMS; row++)
            for (int column = 0; column < TERMS + 2; column++)
                rows[row][column] += weight * terms[row] * terms[column];
    }
    solve_linear((double *)rows, TERMS, TERMS + 2);
    global_motion camera;
    for (int row = 0; row < TERMS; row++)
        for (int axis = 0; axis < 2; axis++)
            camera.terms[row][axis] = (float)rows[row][TERMS + axis];
    return camera;
}

/* Iteratively reweighted least squares, with Cauchy weights, from a plain fit. */
global_motion global_motion_fit(const motion_cell *cells, int width, int height)
{
    global_motion camera = refit(cells, width, height, &(global_motion){0}, INFINITY);
    for (int round = 0; round < ROUNDS; round++)
        camera = refit(cells, width, height, &camera,
                       fmax(ldexp(FIRST_SCALE_PIXELS, -round), LAST_SCALE_PIXELS));
    return camera;
}

float global_motion_scatter(const global_motion *camera, const motion_cell *cells, int width,
                            int height)
{
    double sum = 0, weight = 1e-9;
    for (int i = 0; i < width * height; i++) {
        double terms[TERMS + 2];
        find_terms(cells, width, height, i, terms);
        sum += cells[i].weight * log(sqrt(squared_residual(camera, terms)) + LEAST_RESIDUAL_PIXELS);
        weight += cells[i].weight;
    }
    return (float)exp(sum / weight);
}
