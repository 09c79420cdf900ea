/* Small systems of linear equations. */
#ifndef BASE_SOLVE_H
#define BASE_SOLVE_H

/* Gauss-Jordan elimination, in place. `rows` has `unknowns` rows of `columns` numbers: a positive
 * definite matrix, which needs no pivoting, and then right-hand sides, which become the solutions.
 */
void solve_linear(double *rows, int unknowns, int columns);

#endif
