/* A user's program, built against the installed library: a flat style gives a flat picture. */
#include <fragsynth.h>

#include <stdio.h>
#include <string.h>

#define SIDE 16
#define GREY 77

int main(void)
{
    static unsigned char pixels[SIDE * SIDE];
    memset(pixels, GREY, sizeof pixels);
    const fsy_image flat = {SIDE, SIDE, 1, FSY_U8, pixels};
    const fsy_guide guide = {.source = flat, .target = flat, .weight = 1};
    fsy_job job = fsy_default_job();
    job.style = flat;
    job.guides = &guide;
    job.guide_count = 1;

    fsy_session *session = NULL;
    fsy_result result = fsy_default_result();
    if (fsy_open(NULL, &session) != FSY_OK ||
        fsy_synthesize(session, &job, NULL, &result) != FSY_OK) {
        fprintf(stderr, "%s\n", fsy_error_message());
        return 1;
    }
    int differs = memcmp(result.image.pixels, pixels, sizeof pixels);
    fsy_image_free(&result.image);
    fsy_close(session);
    return differs != 0;
}
