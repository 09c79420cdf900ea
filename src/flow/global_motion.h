/* The motion of the background as a whole: a quadratic in x and y, which is close to that of a
 * plane under a camera that moves. */
#ifndef FLOW_GLOBAL_MOTION_H
#define FLOW_GLOBAL_MOTION_H

#define GLOBAL_MOTION_TERMS 6

/* The factors of 1, x, y, xx, xy and yy. Positions count from the grid's centre, in longer sides.
 */
typedef struct global_motion {
    float terms[GLOBAL_MOTION_TERMS][2];
} global_motion;

/* An RGBA texel that sums up the motion in a square of the frame. */
typedef struct motion_cell {
    float motion[2], weight;
    float share; /* not used here */
} motion_cell;

/* A robust fit, in which cells that move on their own hardly count. With no weight at all, the
 * camera stands still. */
global_motion global_motion_fit(const motion_cell *cells, int width, int height);

/* The motion of the cell of that index, beyond the camera's. */
void global_motion_residual(const global_motion *camera, const motion_cell *cells, int width,
                            int height, int index, double residual[2]);

/* How far the cells typically are from that motion, in pixels. It is a geometric mean, which those
 * that move on their own hardly raise. */
float global_motion_scatter(const global_motion *camera, const motion_cell *cells, int width,
                            int height);

#endif
