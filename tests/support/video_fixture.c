#include "support/video_fixture.h"

#include "api/video/stylize.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

fsy_image video_fixture_key(const video_fixture *set, int frame)
{
    bool is_repainted = set->repainted_from && frame >= set->repainted_from;
    return scene_picture(&set->shot, is_repainted ? SCENE_REPAINTED : SCENE_PAINTED, frame,
                         set->key_channels, set->key_depth);
}

static bool lend(void *user, const fsy_request *request, fsy_image *image)
{
    video_fixture *set = user;
    fsy_image_free(&set->lent);
    if (request->input == FSY_INPUT_FRAME)
        set->lent = scene_picture(&set->shot, SCENE_FILMED, request->frame, 3, set->frame_depth);
    else if (request->input == FSY_INPUT_KEY)
        set->lent = video_fixture_key(set, request->frame);
    else if (request->input == FSY_INPUT_FLOW)
        set->lent = scene_flow(&set->shot, request->frame, request->to_frame);
    else
        set->lent = scene_mask(&set->shot, request->frame);
    if (set->tamper)
        set->tamper(set, request, &set->lent);
    *image = set->lent;
    return true;
}

static void *duplicate(const void *bytes, size_t size)
{
    void *copy = malloc(size);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

static bool keep_result(void *user, int frame, const fsy_image *image)
{
    video_fixture *set = user;
    assert_in_range(frame, 0, FIXTURE_FRAMES - 1);
    free(set->results[frame].pixels);
    set->results[frame] = *image;
    set->results[frame].pixels = duplicate(image->pixels, fsy_image_bytes(image));
    set->written[set->write_count++ % FIXTURE_FRAMES] = frame;
    return true;
}

static bool keep_blob(fsy_blob *kept, fsy_blob blob)
{
    free((void *)kept->bytes);
    *kept = (fsy_blob){duplicate(blob.bytes, blob.size), blob.size};
    return true;
}

static bool spool(void *user, int frame, fsy_blob blob)
{
    return keep_blob(&((video_fixture *)user)->spooled[frame], blob);
}

static bool fetch(void *user, int frame, fsy_blob *blob)
{
    *blob = ((video_fixture *)user)->spooled[frame];
    return true;
}

static bool keep_checkpoint(void *user, fsy_blob state)
{
    return keep_blob(&((video_fixture *)user)->checkpoint, state);
}

static bool count_step(void *user, int steps_done, int step_count)
{
    video_fixture *set = user;
    assert_in_range(steps_done, 1, step_count);
    set->steps_taken++;
    return steps_done != set->stop_at_step;
}

video_fixture *video_fixture_open(scene shot)
{
    video_fixture *set = malloc(sizeof *set);
    if (!set)
        abort();
    *set = (video_fixture){shot, .key_channels = 3, .params = fsy_default_video_params()};
    set->video = (fsy_video){shot.width,
                             shot.height,
                             .user = set,
                             .read = lend,
                             .write = keep_result,
                             .spool = spool,
                             .fetch = fetch,
                             .checkpoint = keep_checkpoint,
                             .checkpoint_interval = FIXTURE_FRAMES,
                             .progress = count_step};
    return set;
}

void video_fixture_close(video_fixture *set)
{
    for (int frame = 0; frame < FIXTURE_FRAMES; frame++) {
        free(set->results[frame].pixels);
        free((void *)set->spooled[frame].bytes);
    }
    free((void *)set->checkpoint.bytes);
    fsy_image_free(&set->lent);
    free(set);
}

fsy_status video_fixture_run(void **state, video_fixture *set, fsy_stretch stretch)
{
    return stylize_stretch(*state, &set->video, &set->params, &stretch);
}

fsy_stretch stretch_from(int key, int end)
{
    fsy_stretch stretch = fsy_default_stretch();
    stretch.key = key;
    stretch.end = end;
    return stretch;
}

fsy_stretch stretch_between(int key, int end)
{
    fsy_stretch stretch = stretch_from(key, end);
    stretch.end_is_key = true;
    return stretch;
}

double video_fixture_error(const video_fixture *set, int frame)
{
    const fsy_image *result = &set->results[frame];
    assert_non_null(result->pixels);
    fsy_image truth = video_fixture_key(set, frame);
    size_t channels = (size_t)truth.channels,
           count = (size_t)truth.width * (size_t)truth.height * channels;
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        size_t last = i - i % channels + channels - 1;
        bool is_hidden = channels % 2 == 0 && i != last && fsy_image_get(&truth, last) == 0;
        sum += is_hidden ? 0 : fabsf(fsy_image_get(result, i) - fsy_image_get(&truth, i));
    }
    fsy_image_free(&truth);
    return 255 * sum / (double)count;
}

void assert_same_image(const fsy_image *a, const fsy_image *b)
{
    assert_true(a->width == b->width && a->height == b->height);
    assert_true(a->channels == b->channels && a->depth == b->depth);
    assert_true(a->pixels && b->pixels && memcmp(a->pixels, b->pixels, fsy_image_bytes(a)) == 0);
}
