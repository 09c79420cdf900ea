/* Serves a scene to the video interface, and keeps all that comes back. */
#ifndef SUPPORT_VIDEO_FIXTURE_H
#define SUPPORT_VIDEO_FIXTURE_H

#include "support/device.h"
#include "support/scene.h"

#define FIXTURE_FRAMES 32

typedef struct video_fixture {
    scene shot;
    int key_channels;
    fsy_depth key_depth, frame_depth;
    int repainted_from; /* keys from this frame on have the other look, if it is not 0 */
    int stop_at_step;   /* cancels there, if it is not 0 */
    /* Optional: may replace what is about to be lent. */
    void (*tamper)(const struct video_fixture *set, const fsy_request *request, fsy_image *image);

    fsy_video video;
    fsy_video_params params;
    fsy_image lent, results[FIXTURE_FRAMES];
    fsy_blob spooled[FIXTURE_FRAMES], checkpoint;
    int written[FIXTURE_FRAMES], write_count; /* frame numbers, in order */
    int steps_taken;
} video_fixture;

/* With 8-bit RGB frames and keys. */
video_fixture *video_fixture_open(scene shot);
void video_fixture_close(video_fixture *set);

fsy_status video_fixture_run(void **state, video_fixture *set, fsy_stretch stretch);
fsy_stretch stretch_from(int key, int end);
fsy_stretch stretch_between(int key, int end);

/* A new image: the key that would be painted for a frame. */
fsy_image video_fixture_key(const video_fixture *set, int frame);

/* The mean difference of a result from that key, in grey levels. */
double video_fixture_error(const video_fixture *set, int frame);

void assert_same_image(const fsy_image *a, const fsy_image *b);

#endif
