/* Sizes that the shaders have too. A test holds the two equal. */
#ifndef SUBJECT_CONSTANTS_H
#define SUBJECT_CONSTANTS_H

enum {
    SUBJECT_CELL = 8,             /* pixels a side, in textures that sum up motion or area */
    SUBJECT_BLOCK = 4,            /* pixels a side, in the texture of the outline's confidence */
    SUBJECT_DESCRIPTOR_REACH = 3, /* pixels from a patch's centre to its farthest tap */
    SUBJECT_HISTOGRAMS = 3,       /* for the subject, and as many for the background */
    SUBJECT_HISTOGRAM_SIDE = 64,  /* texels */
};

#endif
