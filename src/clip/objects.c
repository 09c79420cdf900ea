#include "clip/objects.h"

#include "base/mask.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SAME_HUE 0.25f /* the most that two shades of one object differ */
#define FLAT_HUE 0.02f /* the most that the hue changes within flat paint */
#define MOST_HUES 64
#define MOST_LABELS 16
#define SAME_LABEL 0.1f     /* the most that a channel differs within one label */
#define SHADE_WEIGHT 0.001f /* as in shaders/roto/key.glsl */

typedef struct hue_count {
    float colour[3];
    int pixels;
} hue_count;

float matte_brightness(const float colour[3])
{
    return fmaxf(colour[0], fmaxf(colour[1], colour[2]));
}

static float hue_distance(const float a[3], const float b[3])
{
    float full_a = fmaxf(matte_brightness(a), 1e-6f), full_b = fmaxf(matte_brightness(b), 1e-6f);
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
    if (matte_brightness(colour) > matte_brightness(kept))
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

static bool is_same_label(const float a[3], const float b[3])
{
    return fmaxf(fabsf(a[0] - b[0]), fmaxf(fabsf(a[1] - b[1]), fabsf(a[2] - b[2]))) <= SAME_LABEL;
}

static bool is_inside_label(const fsy_image *matte, int x, int y, const float colour[3])
{
    for (int i = 0; i < 4; i++) {
        int reach = i & 1 ? MASK_FLAT_REACH : -MASK_FLAT_REACH;
        mask_paint near = mask_paint_at(matte, x + (i < 2 ? reach : 0), y + (i < 2 ? 0 : reach));
        if (!is_same_colour(colour, near.colour))
            return false;
    }
    return true;
}

/* Lists the colours of a label map, each with its count of inner pixels. False for any other
 * picture: one that is grey, or has partly clear paint, or the many shades of a soft edge. */
static bool list_labels(const fsy_image *matte, hue_count labels[MOST_LABELS])
{
    bool is_coloured = false;
    for (int y = 0; y < matte->height; y++) {
        for (int x = 0; x < matte->width; x++) {
            mask_paint own = mask_paint_at(matte, x, y);
            if (!mask_is_visible(&own))
                continue;
            hue_count *label = labels;
            while (label < labels + MOST_LABELS && matte_brightness(label->colour) > 0 &&
                   !is_same_colour(label->colour, own.colour))
                label++;
            if (own.alpha < 1 || label == labels + MOST_LABELS)
                return false;
            memcpy(label->colour, own.colour, sizeof label->colour);
            if (label->pixels < MASK_LEAST_FLAT_PIXELS)
                label->pixels += is_inside_label(matte, x, y, own.colour);
            is_coloured |= own.colour[0] != own.colour[1] || own.colour[1] != own.colour[2];
        }
    }
    return is_coloured;
}

static void add_colour(matte_drawing *drawing, const float colour[3])
{
    if (drawing->count++ < FSY_MAX_OBJECTS)
        memcpy(drawing->colours[drawing->count - 1], colour, 3 * sizeof(float));
}

static int brighter_first(const void *a, const void *b)
{
    const float *one = ((const hue_count *)a)->colour, *other = ((const hue_count *)b)->colour;
    float difference = matte_brightness(other) - matte_brightness(one);
    for (int c = 0; c < 3 && difference == 0; c++)
        difference = other[c] - one[c];
    return (difference > 0) - (difference < 0);
}

/* The usual palettes start again with other shades of the same hues after seven labels. */
static void add_darker_labels(const fsy_image *matte, matte_drawing *drawing)
{
    hue_count labels[MOST_LABELS] = {0};
    if (!list_labels(matte, labels))
        return;
    qsort(labels, MOST_LABELS, sizeof *labels, brighter_first);
    for (const hue_count *label = labels; label < labels + MOST_LABELS; label++) {
        bool is_new = label->pixels >= MASK_LEAST_FLAT_PIXELS;
        for (int i = 0; i < min_int(drawing->count, FSY_MAX_OBJECTS); i++)
            is_new &= !is_same_label(drawing->colours[i], label->colour);
        if (is_new)
            add_colour(drawing, label->colour);
    }
}

matte_drawing matte_study(const fsy_image *matte)
{
    matte_drawing drawing = {.is_cutout = mask_is_cutout(matte)};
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
        if (hue->pixels >= MASK_LEAST_FLAT_PIXELS)
            add_colour(&drawing, hue->colour);
    if (drawing.count > 0)
        add_darker_labels(matte, &drawing);
    /* With no flat paint, as in a thin stroke, the brightest pixel stands for the one object. */
    drawing.count = clamp_int(drawing.count, covered > 0, FSY_MAX_OBJECTS + 1);
    drawing.share = (double)covered / matte->width / matte->height;
    return drawing;
}

void matte_unpack_colour(uint32_t packed, float colour[3])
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

int matte_count_objects(const uint32_t objects[FSY_MAX_OBJECTS])
{
    int count = 0;
    while (count < FSY_MAX_OBJECTS && objects[count])
        count++;
    return count;
}

static float distance_to_object(uint32_t object, const float colour[3])
{
    float own[3];
    matte_unpack_colour(object, own);
    return hue_distance(own, colour) +
           SHADE_WEIGHT * fabsf(matte_brightness(own) - matte_brightness(colour));
}

int matte_nearest_object(const uint32_t objects[FSY_MAX_OBJECTS], const float colour[3])
{
    int nearest = 0;
    for (int i = 1; i < matte_count_objects(objects); i++)
        if (distance_to_object(objects[i], colour) < distance_to_object(objects[nearest], colour))
            nearest = i;
    return nearest;
}

bool matte_add_objects(const matte_drawing *drawing, uint32_t objects[FSY_MAX_OBJECTS],
                       unsigned *shown)
{
    *shown = 0;
    for (int i = 0; i < min_int(drawing->count, FSY_MAX_OBJECTS); i++) {
        const float *colour = drawing->colours[i];
        int object = matte_nearest_object(objects, colour);
        if (!objects[object] || *shown & 1u << object ||
            distance_to_object(objects[object], colour) > SAME_HUE)
            object = matte_count_objects(objects);
        if (object == FSY_MAX_OBJECTS)
            return false;
        float kept[3];
        matte_unpack_colour(objects[object], kept);
        keep_brighter(kept, colour);
        objects[object] = pack_colour(kept);
        *shown |= 1u << object;
    }
    return drawing->count <= FSY_MAX_OBJECTS;
}
