#include "video/retouch/wall.h"

#include <math.h>

enum { STRAY_PIXELS = 5, BLUR_TAPS = 5 };

static const float INKS[WALL_SIGNS][3] = {{0.9f, 0.1f, 0.1f}, {0.1f, 0.2f, 0.9f}};
static const float PLASTER[3] = {0.55f, 0.5f, 0.4f}, POST[3] = {0.15f, 0.35f, 0.2f};

typedef struct point {
    float x, y;
} point;

static point on_wall(const wall *shot, float time, int x, int y)
{
    float scale = 1 + shot->zoom * time,
          way = shot->split && (float)y >= shot->split ? -time : time;
    point centre = {0.5f * (float)shot->width, 0.5f * (float)shot->height};
    return (point){((float)x - centre.x) / scale + centre.x - shot->pan[0] * way,
                   ((float)y - centre.y) / scale + centre.y - shot->pan[1] * way};
}

static float depth_in(rect box, point at)
{
    float x = at.x - (float)box.x, y = at.y - (float)box.y;
    return fminf(fminf(x + 1, (float)box.width - x), fminf(y + 1, (float)box.height - y));
}

static float depth_in_post(const wall *shot, int frame, int x)
{
    float into = (float)x - shot->post_x - shot->post_speed * (float)frame;
    return shot->post_width ? fminf(into + 1, shot->post_width - into) : -1;
}

static float unit(float value)
{
    return fminf(fmaxf(value, 0), 1);
}

static float ink_at(const wall *shot, unsigned signs, int sign, point at)
{
    return signs >> sign & 1
               ? unit(depth_in(shot->signs[sign], at)) * unit(0.5f + 1.2f * sinf(0.8f * at.x))
               : 0;
}

static float grain(point at, int channel)
{
    return 0.06f * sinf(0.61f * at.x + 2.5f * sinf(0.27f * at.y)) +
           0.06f * sinf(0.47f * at.y + 2.5f * sinf(0.19f * at.x)) +
           0.05f * sinf(0.083f * at.x + 0.13f * at.y + 2 * (float)channel);
}

static float colour_at(const wall *shot, int frame, unsigned signs, int x, int y, int channel)
{
    point at = on_wall(shot, (float)frame, x, y);
    float value = 0, rough = shot->is_flat ? unit(-0.2f * depth_in(shot->signs[0], at) - 1.5f) : 1;
    int taps = frame > 0 && frame == shot->blurred_frame ? BLUR_TAPS : 1;
    for (int tap = 0; tap < taps; tap++)
        value += PLASTER[channel] +
                 rough * grain((point){at.x + 1.5f * (float)(tap - (taps >> 1)), at.y}, channel);
    value /= (float)taps;
    if (frame > 0 && frame == shot->glinting_frame)
        value += 0.3f * unit(0.5f * depth_in(shot->signs[0], at) - 1);
    for (int sign = 0; sign < WALL_SIGNS; sign++)
        value += ink_at(shot, signs, sign, at) * (INKS[sign][channel] - value);
    float post = POST[channel] +
                 grain((point){(float)y, (float)x - shot->post_speed * (float)frame}, channel);
    value +=
        unit(depth_in_post(shot, frame, x)) * (shot->shadow ? -shot->shadow * value : post - value);
    return value * (1 - shot->dimming * (float)frame);
}

fsy_image wall_picture(const wall *shot, int frame, unsigned signs)
{
    fsy_image image;
    int channels = shot->channels ? shot->channels : 3;
    fsy_image_alloc(&image, shot->width, shot->height, channels, shot->depth);
    for (int i = 0; i < shot->width * shot->height * channels; i++) {
        int c = i % channels, x = i / channels % shot->width, y = i / channels / shot->width;
        bool is_alpha = channels % 2 == 0 && c == channels - 1;
        fsy_image_set(&image, (size_t)i,
                      is_alpha ? 1 - 0.3f * (float)y / (float)shot->height
                               : colour_at(shot, frame, signs, x, y, channels < 3 ? 1 : c));
    }
    return image;
}

fsy_image wall_layer(const wall *shot, int frame, unsigned signs)
{
    fsy_image image;
    fsy_image_alloc(&image, shot->width, shot->height, 4, FSY_U8);
    for (int i = 0; i < shot->width * shot->height * 4; i++) {
        point at = on_wall(shot, (float)frame, i / 4 % shot->width, i / 4 / shot->width);
        int sign = ink_at(shot, signs, 1, at) > 0;
        fsy_image_set(&image, (size_t)i,
                      i % 4 == 3 ? ink_at(shot, signs, sign, at) : INKS[sign][i % 4]);
    }
    return image;
}

wall_score wall_judge(const wall *shot, int frame, unsigned signs, const fsy_image *result)
{
    fsy_image bare = wall_picture(shot, frame, 0), truth = wall_picture(shot, frame, signs);
    wall_score score = {0};
    double missed = 0, wanted = 1e-9;
    for (int i = 0; i < bare.width * bare.height * bare.channels; i++) {
        int x = i / bare.channels % bare.width, y = i / bare.channels / bare.width;
        point at = on_wall(shot, (float)frame, x, y);
        float found = fsy_image_get(result, (size_t)i), filmed = fsy_image_get(&bare, (size_t)i);
        bool may_change = false;
        for (int sign = 0; sign < WALL_SIGNS; sign++)
            may_change |= signs >> sign & 1 && depth_in(shot->signs[sign], at) > -STRAY_PIXELS;
        may_change &= bare.channels % 2 == 1 || i % bare.channels < bare.channels - 1;
        missed += fabsf(found - fsy_image_get(&truth, (size_t)i));
        wanted += fabsf(filmed - fsy_image_get(&truth, (size_t)i));
        score.strays += found != filmed && !may_change;
        score.on_post += found != filmed && !shot->shadow && depth_in_post(shot, frame, x) > 2;
    }
    score.miss = missed / wanted;
    fsy_image_free(&bare);
    fsy_image_free(&truth);
    return score;
}
