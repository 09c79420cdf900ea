#include "video/roto/objects.h"

#include "base/mask.h"

#include <math.h>
#include <string.h>

#define SAME_HUE 0.25f /* the most that two shades of one object differ */
#define FLAT_HUE 0.02f /* the most that the hue changes within flat paint */
#define MOST_HUES 64

typedef struct hue_count {
    float colour[3];
    int pixels;
} hue_count;

float roto_brightness(const float colour[3])
{
    return fmaxf(colour[0], fmaxf(colour[1], colour[2]));
}

static float hue_distance(const float a[3], const float b[3])
{
    float full_a = fmaxf(roto_brightness(a), 1e-6f), full_b = fmaxf(roto_brightness(b), 1e-6f);
    float most = 0;
    for (int c = 0; c < 3; c++)
        most = fmaxf(most, fabsf(a[c] / full_a - b[c] / full_b));
    return most;
}

static bool is_same_colour(const float a[3], const float b[3])
{
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

/* Not so where two objects blend, which would pass for a third. */
static bool is_flat(const fsy_image *matte, int x, int y, const mask_paint *own)
{
    for (int i = 0; i < 4; i++) {
        int reach = i & 1 ? MASK_FLAT_REACH : -MASK_FLAT_REACH;
        mask_paint near = mask_paint_at(matte, x + (i < 2 ? reach : 0), y + (i < 2 ? 0 : reach));
        if (!is_same_colour(own->colour, near.colour) &&
            (!mask_is_visible(&near) || hue_distance(own->colour, near.colour) > FLAT_HUE))
            return false;
    }
    return true;
}

static void keep_brighter(float kept[3], const float colour[3])
{
    if (roto_brightness(colour) > roto_brightness(kept))
        memcpy(kept, colour, 3 * sizeof(float));
}

static void count_hue(hue_count hues[MOST_HUES], const float colour[3])
{
    hue_count *hue = hues;
    while (hue < hues + MOST_HUES - 1 && hue->pixels > 0 && !is_same_colour(hue->colour, colour) &&
           hue_distance(hue->colour, colour) > SAME_HUE)
        hue++;
    hue->pixels++;
    keep_brighter(hue->colour, colour);
}

roto_drawing roto_study_matte(const fsy_image *matte)
{
    roto_drawing drawing = {.is_cutout = mask_is_cutout(matte)};
    hue_count hues[MOST_HUES] = {0};
    size_t covered = 0;
    for (int y = 0; y < matte->height; y++) {
        for (int x = 0; x < matte->width; x++) {
            mask_paint own = mask_paint_at(matte, x, y);
            if (drawing.is_cutout)
                own = (mask_paint){{own.alpha, own.alpha, own.alpha}};
            if (!mask_is_visible(&own))
                continue;
            covered++;
            keep_brighter(drawing.colours[0], own.colour);
            if (!drawing.is_cutout && is_flat(matte, x, y, &own))
                count_hue(hues, own.colour);
        }
    }
    for (const hue_count *hue = hues; hue < hues + MOST_HUES; hue++)
        if (hue->pixels >= MASK_LEAST_FLAT_PIXELS && drawing.count++ < FSY_MAX_OBJECTS)
            memcpy(drawing.colours[drawing.count - 1], hue->colour, sizeof hue->colour);
    /* With no flat paint, as in a thin stroke, the brightest pixel stands for the one object. */
    drawing.count = clamp_int(drawing.count, covered > 0, FSY_MAX_OBJECTS + 1);
    drawing.share = (double)covered / matte->width / matte->height;
    return drawing;
}

void roto_unpack_colour(uint32_t packed, float colour[3])
{
    for (int c = 0; c < 3; c++)
        colour[c] = (float)((packed >> (16 - 8 * c)) & 255) / 255;
}

static uint32_t pack_colour(const float colour[3])
{
    uint32_t packed = 0;
    for (int c = 0; c < 3; c++)
        packed = packed << 8 | (uint32_t)lroundf(255 * colour[c]);
    return packed;
}

int roto_count_objects(const uint32_t objects[FSY_MAX_OBJECTS])
{
    int count = 0;
    while (count < FSY_MAX_OBJECTS && objects[count])
        count++;
    return count;
}

static float distance_to_object(uint32_t object, const float colour[3])
{
    float own[3];
    roto_unpack_colour(object, own);
    return hue_distance(own, colour);
}

int roto_nearest_object(const uint32_t objects[FSY_MAX_OBJECTS], const float colour[3])
{
    int nearest = 0;
    for (int i = 1; i < roto_count_objects(objects); i++)
        if (distance_to_object(objects[i], colour) < distance_to_object(objects[nearest], colour))
            nearest = i;
    return nearest;
}

bool roto_add_objects(const roto_drawing *drawing, uint32_t objects[FSY_MAX_OBJECTS],
                      unsigned *shown)
{
    *shown = 0;
    for (int i = 0; i < min_int(drawing->count, FSY_MAX_OBJECTS); i++) {
        const float *colour = drawing->colours[i];
        int object = roto_nearest_object(objects, colour);
        if (!objects[object] || distance_to_object(objects[object], colour) > SAME_HUE)
            object = roto_count_objects(objects);
        if (object == FSY_MAX_OBJECTS)
            return false;
        float kept[3];
        roto_unpack_colour(objects[object], kept);
        keep_brighter(kept, colour);
        objects[object] = pack_colour(kept);
        *shown |= 1u << object;
    }
    return drawing->count <= FSY_MAX_OBJECTS;
}
