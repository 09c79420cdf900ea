/* Filters for making guides. A chain runs on the device in floats, with one read-back. */
#ifndef FRAGSYNTH_FILTER_H
#define FRAGSYNTH_FILTER_H

#include "session.h"

#define FSY_MAX_BLUR_SIGMA 500
#define FSY_MAX_KERNEL_SIZE 31

typedef enum fsy_step_kind {
    /* To `width` by `height`; one of them may be 0, to keep the shape. Lanczos, antialiased. */
    FSY_STEP_RESIZE = 0,
    /* By `degrees` clockwise. Quarter turns are exact and turn the canvas too. Other angles keep
     * the canvas, and the picture repeats to fill its corners. */
    FSY_STEP_ROTATE,
    FSY_STEP_BLUR,  /* Gaussian, `sigma` pixels wide */
    FSY_STEP_EDGES, /* each channel's Sobel magnitude, 1 at a step from 0 to 1 */
    FSY_STEP_GREY,  /* BT.601 luma */
    FSY_STEP_MATCH, /* gives each channel the histogram of `reference` */
    FSY_STEP_CONV,  /* a convolution layer over all channels, alpha included; borders clamp */
} fsy_step_kind;

/* A step reads only the fields that its kind names. */
typedef struct fsy_step {
    fsy_step_kind kind;
    int width, height;
    float degrees;
    float sigma;
    fsy_image reference;

    /* FSY_STEP_CONV is torch.nn.Conv2d with padding_mode="replicate". */
    int out_channels, in_channels, kernel_size;
    const float *weights; /* [out_channels][in_channels][kernel_size][kernel_size] */
    const float *bias;    /* optional: [out_channels] */
    bool relu;
} fsy_step;

typedef struct fsy_filter_job {
    fsy_image input;
    /* The last of 2 or 4 channels is alpha, unless this is set. It weights the colours, so that
     * what lies under clear pixels does not bleed in. */
    bool no_alpha;
    const fsy_step *steps;
    int step_count;
    /* Of the input and the references. Linear light is resized without ringing, and its edges and
     * histograms are taken on the perceptual curve. */
    fsy_light light;
} fsy_filter_job;

FSY_API fsy_step fsy_default_step(void);
FSY_API fsy_filter_job fsy_default_filter_job(void);

/* Refuses what fsy_filter() would refuse, without a device. Otherwise sets the width, height and
 * channels of `shape`, which may be NULL, to the result's. */
FSY_API fsy_status fsy_check_filter(const fsy_filter_job *job, fsy_image *shape);

/* `output->depth` chooses the result's depth; integer depths clamp to 0..1. If `output->pixels` is
 * NULL the library allocates them, for fsy_image_free(); otherwise the shape must be right. */
FSY_API fsy_status fsy_filter(fsy_session *session, const fsy_filter_job *job, fsy_image *output);

/* One FSY_STEP_RESIZE, into a new image of the input's depth, for fsy_image_free(). */
FSY_API fsy_status fsy_resize(fsy_session *session, const fsy_image *input, int width, int height,
                              fsy_image *output);

#endif
