#include "video/retouch/cluster.h"

#include "base/image.h"

#include <string.h>

static rect join(rect a, rect b)
{
    int x = min_int(a.x, b.x), y = min_int(a.y, b.y);
    return (rect){x, y, max_int(a.x + a.width, b.x + b.width) - x,
                  max_int(a.y + a.height, b.y + b.height) - y};
}

/* Negative if they overlap. */
static int gap_between(rect a, rect b)
{
    rect both = join(a, b);
    return max_int(both.width - a.width - b.width, both.height - a.height - b.height);
}

/* Joins the two nearest boxes, if they are within `reach`. */
static bool join_nearest(rect *boxes, int *count, int reach)
{
    int first = 0, second = 0;
    for (int a = 0; a < *count; a++) {
        for (int b = a + 1; b < *count; b++) {
            int gap = gap_between(boxes[a], boxes[b]);
            if (gap <= reach) {
                reach = gap;
                first = a;
                second = b;
            }
        }
    }
    if (second > 0) {
        boxes[first] = join(boxes[first], boxes[second]);
        boxes[second] = boxes[--*count];
    }
    return second > 0;
}

int retouch_split_matte(const fsy_image *matte, rect parts[RETOUCH_MAX_PARTS])
{
    enum { MOST_BOXES = 32, LEAST_GAP = 24, GAPS_ACROSS = 32 };
    /* The words of a sign stay together. */
    int reach = max_int(LEAST_GAP, max_int(matte->width, matte->height) / GAPS_ACROSS), count = 0;
    rect boxes[MOST_BOXES];
    for (int y = 0; y < matte->height; y++) {
        const float *row = image_pixel(matte, 0, y);
        for (int x = 0; x < matte->width; x++) {
            int start = x;
            while (x < matte->width && row[x] > 0)
                x++;
            if (x == start)
                continue;
            boxes[count++] = (rect){start, y, x - start, 1};
            while (join_nearest(boxes, &count, count == MOST_BOXES ? INT32_MAX : reach))
                ;
        }
    }
    while (join_nearest(boxes, &count, count > RETOUCH_MAX_PARTS ? INT32_MAX : reach))
        ;
    memcpy(parts, boxes, (size_t)count * sizeof *boxes);
    return count;
}
