#include "recipe/colour_transfer.h"

#include <string.h>

#define LEAST_VARIANCE 1e-3 /* so that a grey picture's noise is not stretched into colours */

enum { ROOT_ROUNDS = 40 };

typedef struct matrix {
    double at[3][3];
} matrix;

colour_moments recipe_measure_colours(const float (*texels)[4], size_t count)
{
    colour_moments moments = {0};
    for (size_t i = 0; i < count; i++) {
        for (int row = 0; row < 3; row++) {
            double share = texels[i][row] / (double)count;
            moments.mean[row] += share;
            for (int column = 0; column < 3; column++)
                moments.covariance[row][column] += share * texels[i][column];
        }
    }
    for (int i = 0; i < 9; i++)
        moments.covariance[i / 3][i % 3] -= moments.mean[i / 3] * moments.mean[i % 3];
    return moments;
}

static matrix product(matrix a, matrix b)
{
    matrix made = {0};
    for (int i = 0; i < 27; i++)
        made.at[i / 9][i / 3 % 3] += a.at[i / 9][i % 3] * b.at[i % 3][i / 3 % 3];
    return made;
}

static matrix inverse(matrix a)
{
    matrix made;
    for (int i = 0; i < 9; i++) {
        int r = i / 3 + 1, c = i % 3 + 1;
        made.at[i % 3][i / 3] = a.at[r % 3][c % 3] * a.at[(r + 1) % 3][(c + 1) % 3] -
                                a.at[r % 3][(c + 1) % 3] * a.at[(r + 1) % 3][c % 3];
    }
    double determinant = product(a, made).at[0][0];
    for (int i = 0; i < 9; i++)
        made.at[i / 3][i % 3] /= determinant;
    return made;
}

/* By the iteration of Denman and Beavers. */
static matrix square_root(matrix a)
{
    matrix root = a, of_inverse = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (int round = 0; round < ROOT_ROUNDS; round++) {
        matrix for_root = inverse(of_inverse), for_inverse = inverse(root);
        for (int i = 0; i < 9; i++) {
            int r = i / 3, c = i % 3;
            root.at[r][c] = (root.at[r][c] + for_root.at[r][c]) / 2;
            of_inverse.at[r][c] = (of_inverse.at[r][c] + for_inverse.at[r][c]) / 2;
        }
    }
    return root;
}

static matrix covariance_of(const colour_moments *moments)
{
    matrix made;
    memcpy(made.at, moments->covariance, sizeof made.at);
    for (int i = 0; i < 3; i++)
        made.at[i][i] += LEAST_VARIANCE;
    return made;
}

void recipe_transfer_colours(const colour_moments *from, const colour_moments *to,
                             float grade[3][4])
{
    matrix own = covariance_of(from);
    matrix gains = product(inverse(own), square_root(product(own, covariance_of(to))));
    for (int row = 0; row < 3; row++) {
        double offset = to->mean[row];
        for (int column = 0; column < 3; column++) {
            grade[row][column] = (float)gains.at[row][column];
            offset -= gains.at[row][column] * from->mean[column];
        }
        grade[row][3] = (float)offset;
    }
}
