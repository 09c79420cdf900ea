#include "io/image/inks.h"

#include "io/image/icc.h"

#include <math.h>

enum { INKS = 4, BLACK = 3 };

static void mix_ideal_inks(const uint16_t *inks, uint16_t *rgb, size_t count)
{
    for (size_t x = 0; x < count; x++, inks += INKS)
        for (size_t c = 0; c < 3; c++)
            *rgb++ = (uint16_t)lrint((double)(UINT16_MAX - inks[c]) * (UINT16_MAX - inks[BLACK]) /
                                     UINT16_MAX);
}

bool io_inks_to_rgb(fsy_image *image, bool is_inverted, io_tags *tags, GError **error)
{
    g_autoptr(GBytes) icc = g_steal_pointer(&tags->colour.icc);
    g_autoptr(icc_transform) transform = icc ? icc_ink_transform_new(icc) : NULL;
    if (icc && !transform)
        io_tags_add_note(tags, "its colour profile is no CMYK profile, and is passed over");
    if (transform)
        tags->colour = (io_colour){.is_srgb = true};
    g_auto(fsy_image) stored = *image;
    *image = (fsy_image){0};
    if (!io_alloc_image(image, stored.width, stored.height, stored.channels - 1, stored.depth,
                        error))
        return false;
    size_t width = (size_t)stored.width, channels = (size_t)stored.channels, to = 0;
    g_autofree uint16_t *inks = g_new0(uint16_t, INKS * width), *rgb = g_new0(uint16_t, 3 * width);
    for (size_t row = 0; row < io_sample_count(&stored); row += width * channels) {
        for (size_t i = 0; i < INKS * width; i++) {
            float ink = fsy_image_get(&stored, row + i / INKS * channels + i % INKS);
            ink = fminf(fmaxf(is_inverted ? 1 - ink : ink, 0), 1);
            inks[i] = (uint16_t)lrintf(ink * UINT16_MAX);
        }
        if (transform)
            icc_transform_apply(transform, inks, rgb, width);
        else
            mix_ideal_inks(inks, rgb, width);
        for (size_t x = 0; x < width; x++) {
            for (size_t c = 0; c < 3; c++)
                fsy_image_set(image, to++, (float)rgb[3 * x + c] / UINT16_MAX);
            if (channels > INKS)
                fsy_image_set(image, to++, fsy_image_get(&stored, row + x * channels + INKS));
        }
    }
    return true;
}
