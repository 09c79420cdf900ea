/* How much harder a guided job is than one with smooth guides that its source fits well. There good
 * matches are plenty, and a few rounds spread them. In a hard job they are rare. The difficulty is
 * the product of three factors, each 1 or more. */
#ifndef SYNTH_DIFFICULTY_H
#define SYNTH_DIFFICULTY_H

/* The guides fit badly, as where the target has tones that the source lacks. */
double difficulty_of_fit(double energy, double uniformity, int patch_size);

/* A small target has few nodes to search a large source with, and its matches spread the most
 * evenly if no two adjoin, which blocks cannot do. */
double difficulty_of_size(double source_pixels_per_target_pixel);

/* The guides have edges or detail that blocks do not see. `rise` is the energy of the first pixel
 * round over that of the last block round, or 0 if that is not known. */
double difficulty_of_detail(double rise);

/* The scale on which the gains of a search count, for a mean energy above 0. */
double difficulty_winnable_energy(double energy, double uniformity);

#endif
