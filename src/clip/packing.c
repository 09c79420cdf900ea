#include "clip/packing.h"

#include "base/image.h"
#include "base/maths.h"

#include <stdlib.h>
#include <string.h>

/* A run is a byte that gives the width in bits, and then its samples, lowest bit first. */
enum { RUN = 16, MOST_BITS = 32, BYTES_A_BIT = RUN / 8 };

size_t clip_most_packed_bytes(const fsy_image *field)
{
    size_t runs = (size_t)divide_up(field->width, RUN) * (size_t)field->height;
    return runs * (size_t)field->channels * (1 + BYTES_A_BIT * MOST_BITS);
}

/* One channel of a row. Sums wrap around, so that any bits survive. */
typedef struct channel_row {
    float *samples;
    int width, stride;
    float step;
    uint32_t *above; /* the counts of the row before, which become this row's */
} channel_row;

static channel_row row_at(const fsy_image *field, const float steps[4], int index, uint32_t *above)
{
    int channel = index % field->channels;
    return (channel_row){(float *)image_pixel(field, 0, index / field->channels) + channel,
                         field->width, field->channels, steps[channel],
                         above + (size_t)channel * (size_t)field->width};
}

static uint32_t *new_counts(const fsy_image *field)
{
    return calloc((size_t)field->width * (size_t)field->channels, sizeof(uint32_t));
}

static uint8_t *put_run(const uint32_t misses[RUN], uint8_t *to)
{
    uint32_t all = 0;
    for (int i = 0; i < RUN; i++)
        all |= misses[i];
    int bits = all ? MOST_BITS - __builtin_clz(all) : 0, held = 0;
    *to++ = (uint8_t)bits;
    uint64_t pending = 0;
    for (int i = 0; bits > 0 && i < RUN; i++) {
        pending |= (uint64_t)misses[i] << held;
        for (held += bits; held >= 16; held -= 16, pending >>= 16) {
            *to++ = (uint8_t)pending;
            *to++ = (uint8_t)(pending >> 8);
        }
    }
    return to;
}

static uint8_t *pack_row(channel_row row, uint8_t *to)
{
    float scale = row.step > 0 ? 1 / row.step : 0;
    uint32_t last_rise = 0;
    for (int start = 0; start < row.width; start += RUN) {
        uint32_t misses[RUN] = {0}, count;
        for (int x = start, stop = min_int(start + RUN, row.width); x < stop; x++) {
            const float *sample = row.samples + (ptrdiff_t)x * row.stride;
            if (scale > 0)
                count = (uint32_t)(int32_t)(*sample * scale);
            else
                memcpy(&count, sample, sizeof count);
            uint32_t rise = count - row.above[x], miss = rise - last_rise;
            misses[x - start] = miss << 1 ^ -(miss >> 31); /* small for either sign */
            row.above[x] = count;
            last_rise = rise;
        }
        to = put_run(misses, to);
    }
    return to;
}

uint8_t *clip_pack(const fsy_image *field, const float steps[4], uint8_t *to)
{
    uint32_t *above = new_counts(field);
    for (int i = 0; above && i < field->height * field->channels; i++)
        to = pack_row(row_at(field, steps, i, above), to);
    to = above ? to : NULL;
    free(above);
    return to;
}

/* Compilers make one load of this. */
static inline uint64_t load_word(const uint8_t *at)
{
    return (uint64_t)at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 | (uint64_t)at[3] << 24 |
           (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 | (uint64_t)at[6] << 48 |
           (uint64_t)at[7] << 56;
}

static const uint8_t *unpack_row(const uint8_t *from, const uint8_t *end, channel_row row)
{
    uint32_t rise = 0;
    for (int start = 0; start < row.width; start += RUN) {
        if (from == end || *from > MOST_BITS || end - from <= (ptrdiff_t)BYTES_A_BIT * *from)
            return NULL;
        unsigned bits = *from++, bit = 0;
        uint64_t mask = ((uint64_t)1 << bits) - 1;
        for (int x = start, stop = min_int(start + RUN, row.width); x < stop; x++, bit += bits) {
            uint32_t miss = (uint32_t)(load_word(from + bit / 8) >> bit % 8 & mask);
            rise += miss >> 1 ^ -(miss & 1);
            uint32_t count = row.above[x] += rise;
            float *sample = row.samples + (ptrdiff_t)x * row.stride;
            if (row.step > 0)
                *sample = (float)(int32_t)count * row.step;
            else
                memcpy(sample, &count, sizeof count);
        }
        from += (size_t)BYTES_A_BIT * bits;
    }
    return from;
}

const uint8_t *clip_unpack(const uint8_t *from, const uint8_t *end, const float steps[4],
                           fsy_image *field)
{
    uint32_t *above = new_counts(field);
    from = above ? from : NULL;
    for (int i = 0; from && i < field->height * field->channels; i++)
        from = unpack_row(from, end, row_at(field, steps, i, above));
    free(above);
    return from;
}
