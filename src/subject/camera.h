/* The motion of the background as a whole: a quadratic in x and y, which is close to that of a
 * plane under a camera that moves. */
#ifndef SUBJECT_CAMERA_H
#define SUBJECT_CAMERA_H

#define SUBJECT_CAMERA_TERMS 6

/* The factors of 1, x, y, xx, xy and yy. Positions count from the grid's centre, in longer sides.
 */
typedef struct subject_camera {
    float terms[SUBJECT_CAMERA_TERMS][2];
} subject_camera;

/* A texel of shaders/subject/survey.glsl. */
typedef struct subject_cell {
    float motion[2], weight, share;
} subject_cell;

/* Cells that move on their own hardly count. With no weight at all, the camera stands still. */
subject_camera subject_fit_camera(const subject_cell *cells, int width, int height);

#endif
