/* The motion of the background as a whole: a quadratic in x and y, which is close to that of a
 * plane under a camera that moves. */
#ifndef VIDEO_ROTO_CAMERA_H
#define VIDEO_ROTO_CAMERA_H

#define ROTO_CAMERA_TERMS 6

/* The factors of 1, x, y, xx, xy and yy. Positions count from the grid's centre, in longer sides.
 */
typedef struct roto_camera {
    float terms[ROTO_CAMERA_TERMS][2];
} roto_camera;

/* A texel of shaders/roto/survey.glsl. */
typedef struct roto_cell {
    float motion[2], weight, share;
} roto_cell;

/* Cells that move on their own hardly count. With no weight at all, the camera stands still. */
roto_camera roto_fit_camera(const roto_cell *cells, int width, int height);

#endif
