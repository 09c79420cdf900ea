#ifndef BASE_MATHS_H
#define BASE_MATHS_H

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

typedef struct rect {
    int x, y, width, height;
} rect;

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high)
{
    return min_int(max_int(value, low), high);
}

static inline int divide_up(int value, int divisor)
{
    return (value + divisor - 1) / divisor;
}

#endif
