#include "base/binary_mask.h"

#include "base/image.h"
#include "base/mask.h"
#include "base/maths.h"
#include "base/status.h"

#include <stdlib.h>
#include <string.h>

#define MARKED 255
/* Resampling and background removers leave opaque pixels just short of full scale. */
#define LEAST_OPAQUE_ALPHA 0.95f

static bool is_half_covered(const fsy_image *cover, size_t pixel)
{
    return fsy_image_get(cover, pixel) >= 0.5f;
}

static bool is_transparent(const fsy_image *picture, size_t pixel)
{
    return fsy_image_get(picture, (pixel + 1) * (size_t)picture->channels - 1) < LEAST_OPAQUE_ALPHA;
}

static fsy_status mark_where(const fsy_image *picture, bool (*test)(const fsy_image *, size_t),
                             fsy_image *binary)
{
    fsy_status status = fsy_image_alloc(binary, picture->width, picture->height, 1, FSY_U8);
    uint8_t *marks = binary->pixels;
    for (size_t i = 0; i < image_pixel_count(binary); i++)
        marks[i] = test(picture, i) ? MARKED : 0;
    return status;
}

static fsy_status binary_mask_of_grey(const fsy_image *picture, fsy_image *binary)
{
    if (picture->depth != FSY_U8)
        return mark_where(picture, is_half_covered, binary);
    fsy_status status = fsy_image_alloc(binary, picture->width, picture->height, 1, FSY_U8);
    const uint8_t *greys = picture->pixels;
    uint8_t *marks = binary->pixels;
    for (size_t i = 0, count = image_pixel_count(binary); i < count; i++)
        marks[i] = greys[i] > MARKED / 2 ? MARKED : 0;
    return status;
}

static fsy_status binary_mask_of_covered(const fsy_image *mask, fsy_image *binary)
{
    if (mask->channels == 1)
        return binary_mask_of_grey(mask, binary);
    fsy_image cover;
    fsy_status status = mask_read(mask, &cover);
    *binary = (fsy_image){0};
    if (status == FSY_OK)
        status = binary_mask_of_grey(&cover, binary);
    fsy_image_free(&cover);
    return status;
}

double fsy_mask_share(const fsy_image *mask)
{
    fsy_image binary;
    double share =
        binary_mask_of_covered(mask, &binary) == FSY_OK ? binary_mask_marked_share(&binary) : 0;
    fsy_image_free(&binary);
    return share;
}

static bool is_flat(const fsy_image *picture)
{
    size_t bytes = fsy_image_bytes(picture), pixel_bytes = bytes / image_pixel_count(picture);
    const char *pixels = picture->pixels;
    return memcmp(pixels, pixels + pixel_bytes, bytes - pixel_bytes) == 0;
}

fsy_status binary_mask_of(const fsy_image *picture, const char *name, fsy_image *binary)
{
    fsy_status status = binary_mask_of_covered(picture, binary);
    if (status != FSY_OK || memchr(binary->pixels, MARKED, image_pixel_count(binary)) ||
        is_flat(picture))
        return status;
    fsy_image_free(binary);
    return status_fail(FSY_BAD_ARGUMENT,
                       "%s has no pixel of half brightness or more, so it marks nothing; paint the "
                       "region white on black",
                       name);
}

fsy_status binary_mask_of_transparent(const fsy_image *picture, fsy_image *binary)
{
    return mark_where(picture, is_transparent, binary);
}

rect binary_mask_bounds(const fsy_image *binary, rect area)
{
    int left = area.width, right = 0, top = -1, bottom = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        const uint8_t *row = image_pixel(binary, area.x, y);
        const uint8_t *first = memchr(row, MARKED, (size_t)area.width);
        if (!first)
            continue;
        int end = area.width;
        while (end > right && !row[end - 1])
            end--;
        left = min_int(left, (int)(first - row));
        right = end;
        top = top < 0 ? y : top;
        bottom = y + 1;
    }
    return top < 0 ? (rect){0} : (rect){area.x + left, top, right - left, bottom - top};
}

/* Where the first marked line after `gap` or more empty ones is, or 0. */
static int end_of_gap(const uint8_t *lines, int count, int gap)
{
    for (int i = 0, empty = 0; i < count; i++) {
        if (lines[i] && empty >= gap)
            return i;
        empty = lines[i] ? 0 : empty + 1;
    }
    return 0;
}

bool binary_mask_split(const fsy_image *binary, rect bounds, int gap, rect parts[2])
{
    uint8_t columns[FSY_MAX_SIDE] = {0}, rows[FSY_MAX_SIDE] = {0};
    for (int y = 0; y < bounds.height; y++) {
        const uint8_t *row = image_pixel(binary, bounds.x, bounds.y + y);
        for (int x = 0; x < bounds.width; x++) {
            columns[x] |= row[x];
            rows[y] |= row[x];
        }
    }
    int x = end_of_gap(columns, bounds.width, gap);
    int y = x > 0 ? 0 : end_of_gap(rows, bounds.height, gap);
    parts[0] = (rect){bounds.x, bounds.y, x > 0 ? x : bounds.width, y > 0 ? y : bounds.height};
    parts[1] = (rect){bounds.x + x, bounds.y + y, bounds.width - x, bounds.height - y};
    return x > 0 || y > 0;
}

double binary_mask_marked_share(const fsy_image *binary)
{
    const uint8_t *marks = binary->pixels;
    size_t count = image_pixel_count(binary), marked = 0;
    for (size_t i = 0; i < count; i++)
        marked += marks[i] != 0;
    return (double)marked / (double)count;
}

void binary_mask_halve(fsy_image *binary)
{
    uint8_t *halved = binary->pixels;
    for (int y = 0; y + 1 < binary->height; y += 2) {
        const uint8_t *upper = image_pixel(binary, 0, y), *lower = image_pixel(binary, 0, y + 1);
        for (int x = 0; x + 1 < binary->width; x += 2)
            *halved++ = upper[x] | upper[x + 1] | lower[x] | lower[x + 1];
    }
    binary->width /= 2;
    binary->height /= 2;
}

fsy_status binary_mask_find_squares(const fsy_image *binary, int size, bool marked, squares *found)
{
    *found = (squares){0};
    /* For each column, how many rows in a row have had `size` fitting pixels that end there. */
    int *rows = calloc((size_t)binary->width + 1, sizeof *rows);
    if (!rows)
        return status_fail(FSY_OUT_OF_MEMORY, "out of memory for a mask");
    for (int y = 0; y < binary->height; y++) {
        const uint8_t *row = image_pixel(binary, 0, y);
        for (int x = 0, run = 0; x < binary->width; x++) {
            run = (row[x] != 0) == marked ? run + 1 : 0;
            rows[x] = run >= size ? rows[x] + 1 : 0;
            if (rows[x] >= size)
                *found = (squares){found->count + 1, x - size / 2, y - size / 2};
        }
    }
    free(rows);
    return FSY_OK;
}
