/* The linear Monge-Kantorovich transfer (Pitie and Kokaram, 2007): the map that gives one picture
 * the mean and covariance of another's colours, and moves them least. Being smooth, it makes no
 * blotches. */
#ifndef RECIPE_COLOUR_TRANSFER_H
#define RECIPE_COLOUR_TRANSFER_H

#include <stddef.h>

typedef struct colour_moments {
    double mean[3], covariance[3][3];
} colour_moments;

/* Of the first three components. */
colour_moments recipe_measure_colours(const float (*texels)[4], size_t count);

/* A row for each of red, green and blue: its three gains, and an offset. */
void recipe_transfer_colours(const colour_moments *from, const colour_moments *to,
                             float grade[3][4]);

#endif
