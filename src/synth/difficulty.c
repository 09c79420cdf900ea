#include "synth/difficulty.h"

#include <math.h>

/* Up to this many times the uniformity, the energy is mostly the price of spreading the matches. */
#define EASY_ENERGY 2.2
#define WORST_FIT 16.0
/* The energy rises by this much even with smooth guides, as the style counts more. */
#define EASY_RISE 1.15
#define RISE_POWER 5.0

double difficulty_of_fit(double energy, double uniformity)
{
    double easy = EASY_ENERGY * uniformity;
    return energy <= easy ? 1.0 : energy < WORST_FIT * easy ? energy / easy : WORST_FIT;
}

double difficulty_of_size(double source_pixels_per_target_pixel)
{
    return sqrt(fmax(source_pixels_per_target_pixel, 1.0));
}

double difficulty_of_detail(double rise)
{
    return pow(fmax(rise / EASY_RISE, 1.0), RISE_POWER);
}
