/* Serves a scene to the video interface, and keeps all that comes back. */
#ifndef SUPPORT_VIDEO_FIXTURE_H
#define SUPPORT_VIDEO_FIXTURE_H

#include "support/device.h"
#include "support/scene.h"

#define STUDIO_FRAMES 32

typedef struct studio {
    scene shot;
    int key_channels;
    fsy_depth key_depth, frame_depth;
    int repainted_from; /* keys from this frame on have the other look, if it is not 0 */
    int stop_at_step;   /* cancels there, if it is not 0 */
    /* Optional: may replace what is about to be lent. */
    void (*tamper)(const struct studio *set, const fsy_request *request, fsy_image *image);

    fsy_video video;
    fsy_video_params params;
    fsy_image lent, results[STUDIO_FRAMES];
    fsy_blob spooled[STUDIO_FRAMES], checkpoint;
    int written[STUDIO_FRAMES], write_count; /* frame numbers, in order */
    int steps_taken;
} studio;

/* With 8-bit RGB frames and keys. */
studio *studio_open(scene shot);
void studio_close(studio *set);

fsy_status studio_run(void **state, studio *set, fsy_stretch stretch);
fsy_stretch stretch_from(int key, int end);
fsy_stretch stretch_between(int key, int end);

/* A new image: the key that would be painted for a frame. */
fsy_image studio_key(const studio *set, int frame);

/* The mean difference of a result from that key, in grey levels. */
double studio_error(const studio *set, int frame);

void assert_same_image(const fsy_image *a, const fsy_image *b);

#endif
