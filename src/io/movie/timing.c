#include "io/movie/timing.h"

#include <math.h>
#include <stdlib.h>

/* In frame periods. A frame this early or late still follows the one before directly. */
#define MOST_EARLY 1.6
#define MOST_LATE 0.9
#define EVEN_SLACK 0.25

#define FASTEST_BURST 60.0 /* frames a second that are kept, however slow the rest */
#define USUAL_RATE_TOLERANCE 0.015

int timing_compare(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

/* How far a frame lies from its place at that rate, at most, in periods. */
static double largest_stray(const double *times, int count, double rate)
{
    double largest = 0;
    for (int i = 0; i < count; i++)
        largest = fmax(largest, fabs((times[i] - times[0]) * rate - i));
    return largest;
}

/* The rate at which the quickest quarter of the frames come. */
static double quick_rate(const double *times, int count)
{
    g_autofree double *gaps = g_new(double, count - 1);
    for (int i = 1; i < count; i++)
        gaps[i - 1] = times[i] - times[i - 1];
    qsort(gaps, (size_t)count - 1, sizeof *gaps, timing_compare);
    return 1 / fmax(gaps[(count - 1) / 4], 1e-6);
}

static ratio usual_rate_near(double rate)
{
    double whole = round(rate), ntsc = whole * 1000 / 1001;
    if (fabs(rate - whole) > USUAL_RATE_TOLERANCE * rate)
        return (ratio){(int)CLAMP(round(rate * 1000), 1, INT_MAX), 1000};
    if (fmod(whole, 6) == 0 && whole > 20 && fabs(rate - ntsc) < (whole - ntsc) / 4)
        return (ratio){(int)whole * 1000, 1001};
    return (ratio){(int)whole, 1};
}

/* A guess that is not comes from a mean over uneven frames. */
static bool is_usual(double rate)
{
    return fabs(2 * rate - round(2 * rate)) < 1e-3 || fabs(rate * 1.001 - round(rate)) < 1e-3;
}

void timing_settle(movie_format *format, const double *times, int count, double tick)
{
    movie_storage *storage = &format->storage;
    double guess = ratio_value(format->rate), span = count > 1 ? times[count - 1] - times[0] : 0;
    storage->is_retimed = fabs(storage->picture_start) * guess > EVEN_SLACK;
    double slack = EVEN_SLACK + fmin(tick * guess, EVEN_SLACK);
    /* A packet may hold one field. */
    if (span < 1e-4 || largest_stray(times, count, guess) <= slack ||
        (storage->is_interlaced && largest_stray(times, count, 2 * guess) <= 2 * slack))
        return;
    double mean = (count - 1) / span, stray = largest_stray(times, count, mean);
    double needed = CLAMP(quick_rate(times, count), mean, fmax(2 * mean, FASTEST_BURST));
    bool has_gaps = fabs(needed / guess - 1) < 0.05;
    if (stray < MOST_LATE && !has_gaps && largest_stray(times, count, guess) >= MOST_LATE)
        format->rate = usual_rate_near(mean);
    else if (guess < fmax(0.9 * mean, 0.6 * needed) || guess > 1.5 * needed)
        format->rate = usual_rate_near(needed);
    else if (!is_usual(guess))
        format->rate = usual_rate_near(has_gaps ? needed : guess);
    storage->is_retimed = true;
    storage->is_uneven = largest_stray(times, count, ratio_value(format->rate)) > slack;
}

/* Rounding each time alone would drop and repeat frames that only jitter. */
char *timing_filters(ratio rate)
{
    g_autofree char *fps = g_strdup_printf("%d/%d", rate.numerator, rate.denominator);
    return g_strdup_printf("settb=AVTB,setpts='st(0,(T-STARTT)*%s);st(1,round(PREV_OUTT*%s)+1);"
                           "if(between(ld(0)-ld(1),-" G_STRINGIFY(MOST_EARLY) "," G_STRINGIFY(
                               MOST_LATE) "),ld(1),round(ld(0)))/(%s)/TB',fps=%s",
                           fps, fps, fps, fps);
}
