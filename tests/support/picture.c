#include "support/picture.h"

#include "gpu/state.h"
#include "support/scene.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static GSList *kept;

fsy_image picture_keep(fsy_image image)
{
    kept = g_slist_prepend(kept, image.pixels);
    return image;
}

int free_pictures(void **state)
{
    g_slist_free_full(g_steal_pointer(&kept), free);
    return close_sessions(state);
}

fsy_image picture_blank(int width, int height, int channels, fsy_depth depth)
{
    fsy_image image;
    assert_ok(fsy_image_alloc(&image, width, height, channels, depth));
    return picture_keep(image);
}

int draw_between(uint32_t *state, int low, int high)
{
    uint32_t bits = *state += 0x9e3779b9u;
    bits = (bits ^ bits >> 16) * 0x21f0aaadu;
    bits = (bits ^ bits >> 15) * 0x735a2d97u;
    return low + (int)((bits ^ bits >> 15) % (uint32_t)(high - low + 1));
}

fsy_image picture_noise(int width, int height, int channels, fsy_depth depth, uint32_t seed)
{
    const int steps = 1 << 24;
    fsy_image image = picture_blank(width, height, channels, depth);
    for (int i = 0; i < width * height * channels; i++)
        fsy_image_set(&image, (size_t)i, (float)draw_between(&seed, 0, steps) / (float)steps);
    return image;
}

fsy_image picture_clouds(int width, int height, uint32_t seed)
{
    return picture_keep(scene_picture(&(scene){width, height, seed}, SCENE_FILMED, 0, 3, FSY_U8));
}

fsy_image picture_ramps(int width, int height)
{
    fsy_image image = picture_blank(width, height, 3, FSY_U8);
    FOR_EACH_PIXEL (x, y, image) {
        put_sample(image, x, y, 0, (double)x / width);
        put_sample(image, x, y, 1, (double)y / height);
    }
    return image;
}

void picture_fill(fsy_image image, rect part, float value)
{
    FOR_EACH_PIXEL (x, y, part)
        for (int c = 0; c < image.channels; c++)
            put_sample(image, part.x + x, part.y + y, c, value);
}

fsy_image picture_mask(int width, int height, rect white)
{
    fsy_image mask = picture_blank(width, height, 1, FSY_U8);
    picture_fill(mask, white, 1);
    return mask;
}

fsy_image picture_part(fsy_image image, rect part)
{
    fsy_image cropped;
    assert_ok(image_crop(&image, part, &cropped));
    return picture_keep(cropped);
}

fsy_image picture_at_depth(fsy_image image, fsy_depth depth)
{
    fsy_image copy = picture_blank(image.width, image.height, image.channels, depth);
    for (int i = 0; i < image.width * image.height * image.channels; i++)
        fsy_image_set(&copy, (size_t)i, fsy_image_get(&image, (size_t)i));
    return copy;
}

fsy_image picture_of_texture(gpu *gpu, const gpu_texture *texture)
{
    const format_facts *facts = facts_of(texture->format);
    int sample_bytes = facts->texel_bytes / facts->channels;
    fsy_depth depth = sample_bytes == 1 ? FSY_U8 : sample_bytes == 2 ? FSY_U16 : FSY_F32;
    fsy_image image = picture_blank(texture->width, texture->height, facts->channels, depth);
    gpu_read(gpu, texture, image.pixels);
    assert_ok(gpu_status(gpu));
    for (int i = 0; facts->is_integer && i < image.width * image.height * image.channels; i++)
        fsy_image_set(&image, (size_t)i, (float)((const uint32_t *)image.pixels)[i]);
    return image;
}

bool pictures_equal(fsy_image image, fsy_image other)
{
    return image.width == other.width && image.height == other.height &&
           image.channels == other.channels && image.depth == other.depth &&
           memcmp(image.pixels, other.pixels, fsy_image_bytes(&image)) == 0;
}

double picture_distance(fsy_image image, fsy_image other)
{
    assert_int_equal(image.width, other.width);
    assert_int_equal(image.height, other.height);
    double sum = 0;
    FOR_EACH_PIXEL (x, y, image)
        for (int c = 0; c < image.channels; c++)
            sum += fabs(sample_at(image, x, y, c) - sample_at(other, x, y, c));
    return 255 * sum / (image.width * image.height * image.channels);
}

double picture_step(fsy_image image, int across, int down)
{
    int width = image.width - across, height = image.height - down;
    return picture_distance(picture_part(image, (rect){0, 0, width, height}),
                            picture_part(image, (rect){across, down, width, height}));
}

double picture_detail(fsy_image image)
{
    return (picture_step(image, 1, 0) + picture_step(image, 0, 1)) / 2;
}

static fsy_image line_of(fsy_image image, int index, bool is_row)
{
    return picture_part(image, is_row ? (rect){0, index, image.width, 1}
                                      : (rect){index, 0, 1, image.height});
}

static double seam_of(fsy_image tile, bool in_rows)
{
    int last = (in_rows ? tile.height : tile.width) - 1;
    double strongest = 0;
    for (int i = 0; i < last; i++)
        strongest = fmax(
            strongest, picture_distance(line_of(tile, i, in_rows), line_of(tile, i + 1, in_rows)));
    return picture_distance(line_of(tile, last, in_rows), line_of(tile, 0, in_rows)) / strongest;
}

double picture_seam(fsy_image tile)
{
    return fmax(seam_of(tile, false), seam_of(tile, true));
}

void assert_between_at(double value, double low, double high, const char *file, int line)
{
    if (value >= low && value <= high)
        return;
    print_error("%.9g is not between %.9g and %.9g\n", value, low, high);
    _fail(file, line);
}

void assert_pictures_agree(fsy_image image, fsy_image expected, double tolerance)
{
    assert_int_equal(image.width, expected.width);
    assert_int_equal(image.height, expected.height);
    FOR_EACH_PIXEL (x, y, expected)
        for (int c = 0; c < expected.channels; c++)
            if (!(fabs(sample_at(image, x, y, c) - sample_at(expected, x, y, c)) <= tolerance))
                fail_msg("channel %d at %d, %d is %.9g, not %.9g", c, x, y,
                         sample_at(image, x, y, c), sample_at(expected, x, y, c));
}
