#include "synth/difficulty.h"

#include <math.h>

/* Up to this many times the uniformity, the energy is mostly the price of spreading the matches. */
#define EASY_ENERGY 2.1
#define WORST_FIT 64.0
#define FIT_POWER 1.5
/* A larger patch has more error for the same fit. */
#define USUAL_PATCH_SIZE 5.0
#define PATCH_POWER 1.3
/* The energy rises by this much even with smooth guides, as the style counts more. */
#define EASY_RISE 1.06
#define RISE_POWER 5.0
/* A high energy is mostly error that no match avoids, so it overstates what can be won. */
#define WINNABLE_POWER 0.4

/* The energy over that of an easy job. */
static double misfit(double energy, double uniformity)
{
    double easy = EASY_ENERGY * uniformity;
    return energy < WORST_FIT * easy ? energy / easy : energy > 0.0 ? WORST_FIT : 1.0;
}

double difficulty_of_fit(double energy, double uniformity, int patch_size)
{
    double scale = pow(fmax(patch_size / USUAL_PATCH_SIZE, 1.0), PATCH_POWER);
    return pow(fmax(misfit(energy / scale, uniformity), 1.0), FIT_POWER);
}

double difficulty_of_size(double source_pixels_per_target_pixel)
{
    return fmax(source_pixels_per_target_pixel, 1.0);
}

double difficulty_of_detail(double rise)
{
    return pow(fmax(rise / EASY_RISE, 1.0), RISE_POWER);
}

double difficulty_winnable_energy(double energy, double uniformity)
{
    return energy * pow(misfit(energy, uniformity), WINNABLE_POWER - 1.0);
}
