#include "base/solve.h"

void solve_linear(double *rows, int unknowns, int columns)
{
    for (int pivot = 0; pivot < unknowns; pivot++) {
        const double *lead = rows + pivot * columns;
        for (int row = 0; row < unknowns; row++) {
            double *own = rows + row * columns;
            /* For the pivot's own row, this factor divides it by the pivot. */
            double factor = (own[pivot] - (row == pivot)) / lead[pivot];
            for (int column = columns - 1; column >= pivot; column--)
                own[column] -= factor * lead[column];
        }
    }
}
