#include "support/scene.h"

#include "support/device.h"

#include <math.h>

static float lattice(uint32_t seed, int x, int y)
{
    uint32_t bits = seed * 0x27d4eb2fu + (uint32_t)x * 0x9e3779b1u + (uint32_t)y * 0x85ebca6bu;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 12) * 0x297a2d39u;
    return (float)(bits >> 16) / 65535.0f - 0.5f;
}

static float smooth_noise(uint32_t seed, float x, float y)
{
    int left = (int)floorf(x), top = (int)floorf(y);
    float s = x - (float)left, t = y - (float)top;
    s *= s * (3 - 2 * s);
    t *= t * (3 - 2 * t);
    return (1 - t) * ((1 - s) * lattice(seed, left, top) + s * lattice(seed, left + 1, top)) +
           t * ((1 - s) * lattice(seed, left, top + 1) + s * lattice(seed, left + 1, top + 1));
}

static float surface(uint32_t seed, int channel, float x, float y)
{
    return 0.5f + 0.35f * lattice(seed, channel, 0) +
           0.25f * smooth_noise(seed + 100, x / 3.3f, y / 3.3f) +
           0.25f * smooth_noise(seed + 200 + 100 * (uint32_t)channel, x / 11, y / 11) +
           0.15f * smooth_noise(seed + 700, x / 37, y / 37);
}

float scene_distance(const scene *shot, int frame, int x, int y)
{
    return hypotf((float)x - (float)shot->width / 2 - shot->glide[0] * (float)frame,
                  (float)y - (float)shot->height / 2 - shot->glide[1] * (float)frame) -
           shot->radius;
}

static float sample(const scene *shot, scene_look look, int frame, int x, int y, int channel)
{
    bool on_disc = scene_distance(shot, frame, x, y) < 0;
    const float *speed = on_disc ? shot->glide : shot->pan;
    return surface(8 * shot->seed + 2 * look + on_disc, channel, (float)x - speed[0] * (float)frame,
                   (float)y - speed[1] * (float)frame);
}

static fsy_image allocate(const scene *shot, int channels, fsy_depth depth)
{
    fsy_image image;
    assert_ok(fsy_image_alloc(&image, shot->width, shot->height, channels, depth));
    return image;
}

fsy_image scene_picture(const scene *shot, scene_look look, int frame, int channels,
                        fsy_depth depth)
{
    fsy_image image = allocate(shot, channels, depth);
    for (int i = 0; i < shot->width * shot->height * channels; i++) {
        int channel = i % channels, x = i / channels % shot->width, y = i / channels / shot->width;
        bool is_alpha = channels % 2 == 0 && channel == channels - 1;
        fsy_image_set(&image, (size_t)i,
                      is_alpha ? (float)(scene_distance(shot, frame, x, y) < 0)
                               : sample(shot, look, frame, x, y, channel));
    }
    return image;
}

fsy_image scene_mask(const scene *shot, int frame)
{
    fsy_image mask = allocate(shot, 1, FSY_U8);
    for (int i = 0; i < shot->width * shot->height; i++)
        fsy_image_set(&mask, (size_t)i,
                      (float)(scene_distance(shot, frame, i % shot->width, i / shot->width) < 0));
    return mask;
}

fsy_image scene_flow(const scene *shot, int from, int to)
{
    fsy_image flow = allocate(shot, 2, FSY_F32);
    for (int i = 0; i < 2 * shot->width * shot->height; i++) {
        bool on_disc = scene_distance(shot, from, i / 2 % shot->width, i / 2 / shot->width) < 0;
        fsy_image_set(&flow, (size_t)i,
                      (on_disc ? shot->glide : shot->pan)[i % 2] * (float)(to - from));
    }
    return flow;
}

fsy_image scene_film(const scene *shot, int frame)
{
    return scene_picture(shot, SCENE_FILMED, frame, 3, FSY_U8);
}

fsy_image scene_expose(fsy_image frame, float gain, float lift)
{
    for (size_t i = 0; i < fsy_image_bytes(&frame); i++)
        fsy_image_set(&frame, i, gain * fsy_image_get(&frame, i) + lift);
    return frame;
}
