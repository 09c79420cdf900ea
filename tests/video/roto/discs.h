/* Footage whose mattes are known: mottled discs that glide over a mottled, panning background, and
 * behind a wall that pans with it. */
#ifndef TESTS_VIDEO_ROTO_DISCS_H
#define TESTS_VIDEO_ROTO_DISCS_H

#include "fragsynth.h"

#define DISC_COUNT 2

/* Lengths are in pixels before `zoom`. */
typedef struct discs {
    int width, height, zoom;
    float pan;
    struct {
        float x, y, speed, radius; /* no disc without a radius */
    } discs[DISC_COUNT];
    float blur;             /* the width of the discs' edges; one pixel of the footage if 0 */
    float wall, wall_width; /* its left side in frame 0 */
    float wall_speed;       /* besides the pan; a wall that moves is of one flat colour */
} discs;

/* How much of a pixel shows a disc. */
float discs_cover(const discs *shot, int disc, int frame, int x, int y);

/* New 8-bit RGB images. In a matte each disc has its colour, as 0xRRGGBB, over black. */
fsy_image discs_frame(const discs *shot, int frame);
fsy_image discs_matte(const discs *shot, int frame, uint32_t first, uint32_t second);

typedef struct matte_score {
    double overlap; /* of the halves above 0.5; 1 if both are empty */
    double worst;   /* the largest error of a pixel */
    int hazy;       /* pixels of part cover that are not within two of the true edge */
} matte_score;

/* Of one channel against one disc. */
matte_score discs_score(const discs *shot, int disc, int frame, const fsy_image *matte,
                        int channel);

#endif
