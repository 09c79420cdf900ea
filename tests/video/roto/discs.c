#include "video/roto/discs.h"

#include <math.h>

static const float GROUND[3] = {0.25f, 0.45f, 0.3f}, WALL[3] = {0.5f, 0.5f, 0.5f};
static const float PASSER[3] = {0.75f, 0.55f, 0.5f}; /* more like a disc than the ground is */
static const float DISCS[DISC_COUNT][3] = {{0.8f, 0.4f, 0.25f}, {0.35f, 0.35f, 0.8f}};

static float mottle(float x, float y, int channel)
{
    return 0.05f * (sinf(0.7f * x + 2 * sinf(0.31f * y)) + sinf(0.53f * y + 2 * sinf(0.23f * x))) +
           0.03f * sinf(0.17f * x + 0.11f * y + 2 * (float)channel);
}

static float unzoomed(const discs *shot, int pixel)
{
    return ((float)pixel + 0.5f) / (float)shot->zoom;
}

static bool is_wall(const discs *shot, int frame, int x)
{
    float into = unzoomed(shot, x) - (shot->pan + shot->wall_speed) * (float)frame - shot->wall;
    return into >= 0 && into < shot->wall_width;
}

static float disc_x(const discs *shot, int disc, int frame, int x)
{
    return unzoomed(shot, x) - shot->discs[disc].x - shot->discs[disc].speed * (float)frame;
}

float discs_cover(const discs *shot, int disc, int frame, int x, int y)
{
    if (shot->discs[disc].radius == 0 || is_wall(shot, frame, x))
        return 0;
    float inside = shot->discs[disc].radius -
                   hypotf(disc_x(shot, disc, frame, x), unzoomed(shot, y) - shot->discs[disc].y);
    return fminf(fmaxf(0.5f + inside / (shot->blur ? shot->blur : 1.0f / shot->zoom), 0), 1);
}

static fsy_image blank(const discs *shot)
{
    fsy_image image;
    fsy_image_alloc(&image, shot->width * shot->zoom, shot->height * shot->zoom, 3, FSY_U8);
    return image;
}

fsy_image discs_frame(const discs *shot, int frame)
{
    fsy_image image = blank(shot);
    for (int i = 0; i < 3 * image.width * image.height; i++) {
        int c = i % 3, x = i / 3 % image.width, y = i / 3 / image.width;
        float value = (is_wall(shot, frame, x) ? WALL : GROUND)[c] +
                      mottle(unzoomed(shot, x) - shot->pan * (float)frame, unzoomed(shot, y), c);
        if (shot->wall_speed != 0 && is_wall(shot, frame, x))
            value = PASSER[c];
        for (int disc = 0; disc < DISC_COUNT; disc++) {
            float cover = discs_cover(shot, disc, frame, x, y);
            if (cover > 0)
                value += cover * (DISCS[disc][c] - value +
                                  mottle(unzoomed(shot, y), disc_x(shot, disc, frame, x), c));
        }
        fsy_image_set(&image, (size_t)i, value);
    }
    return image;
}

fsy_image discs_matte(const discs *shot, int frame, uint32_t first, uint32_t second)
{
    fsy_image image = blank(shot);
    for (int i = 0; i < 3 * image.width * image.height; i++) {
        int shift = 16 - 8 * (i % 3), x = i / 3 % image.width, y = i / 3 / image.width;
        float level = discs_cover(shot, 0, frame, x, y) * (float)(first >> shift & 255) +
                      discs_cover(shot, 1, frame, x, y) * (float)(second >> shift & 255);
        fsy_image_set(&image, (size_t)i, level / 255);
    }
    return image;
}

static bool is_near_edge(const discs *shot, int disc, int frame, int x, int y)
{
    float sum = 0;
    for (int i = 0; i < 9; i++)
        sum += discs_cover(shot, disc, frame, x + 2 * (i % 3 - 1), y + 2 * (i / 3 - 1));
    return sum > 0 && sum < 9;
}

matte_score discs_score(const discs *shot, int disc, int frame, const fsy_image *matte, int channel)
{
    matte_score score = {0};
    int both = 0, either = 0;
    for (int i = 0; i < matte->width * matte->height; i++) {
        int x = i % matte->width, y = i / matte->width;
        float truth = discs_cover(shot, disc, frame, x, y);
        float found = fsy_image_get(matte, (size_t)i * matte->channels + channel);
        both += truth > 0.5f && found > 0.5f;
        either += truth > 0.5f || found > 0.5f;
        score.worst = fmax(score.worst, fabsf(found - truth));
        score.hazy += found > 0 && found < 1 && !is_near_edge(shot, disc, frame, x, y);
    }
    score.overlap = either ? (double)both / either : 1;
    return score;
}
