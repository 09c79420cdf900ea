#include "io/movie/timing.h"

#include <math.h>
#include <stdlib.h>

/* In frame periods. A frame that is at most this early or late takes the slot right after the frame
 * before it. */
#define MOST_EARLY 1.6
#define MOST_LATE 0.9
#define EVEN_SLACK 0.25

/* Limits on how far the rate is raised so that no frame is dropped. */
#define MOST_NUDGES 20 /* steps of 0.1% above the first rate */
#define MOST_REPEATS 8 /* output frames for each frame of the file, on average */

#define FASTEST_BURST 60.0 /* frames a second; a rate up to this is always allowed */
#define USUAL_RATE_TOLERANCE 0.015

int timing_compare(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

/* The largest distance, in frame periods, between a frame's time and its slot at that constant
 * rate. */
static double largest_stray(const double *times, int count, double rate)
{
    double largest = 0;
    for (int i = 0; i < count; i++)
        largest = fmax(largest, fabs((times[i] - times[0]) * rate - i));
    return largest;
}

/* The rate that belongs to the lower quartile of the gaps between frames. */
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

/* Whether cameras record at this rate: a multiple of 0.5, or an NTSC rate. Any other is just the
 * mean rate of unevenly timed frames. */
static bool is_usual(double rate)
{
    return fabs(2 * rate - round(2 * rate)) < 1e-3 || fabs(rate * 1.001 - round(rate)) < 1e-3;
}

void timing_place(const double *times, int count, ratio rate, double most_early, double *places)
{
    for (int i = 0; i < count; i++) {
        double own = (times[i] - times[0]) * ratio_value(rate), next = i ? places[i - 1] + 1 : 0;
        places[i] = own - next >= -most_early && own - next <= MOST_LATE ? next : round(own);
    }
}

static int count_dropped(const double *times, int count, ratio rate, double most_early)
{
    g_autofree double *places = g_new(double, count);
    timing_place(times, count, rate, most_early, places);
    int dropped = 0;
    for (int i = 1, latest = 0; i < count; i++) {
        dropped += places[i] <= places[latest];
        latest = places[i] > places[latest] ? i : latest;
    }
    return dropped;
}

/* The rates to try in turn: a little above the first, as for a clock that runs fast, and then the
 * usual ones. 0 after the last. */
static ratio higher_rate(ratio first, int step)
{
    static const int usual[] = {12, 15, 24, 25, 30, 48, 50, 60, 90, 100, 120, 240, 0};
    if (step <= MOST_NUDGES)
        return (ratio){(int)MIN(ceil(ratio_value(first) * (1000 + step)), INT_MAX), 1000};
    int rate = usual[step - MOST_NUDGES - 1];
    return first.denominator == 1001 && rate % 6 == 0 ? (ratio){rate * 1000, 1001}
                                                      : (ratio){rate, 1};
}

/* Raises the rate until no frame is dropped. A recorder that stalls gives several frames the same
 * timestamp, and no rate can separate those, so frames may then be shown up to `lags` seconds
 * late. */
static void keep_every_frame(movie_format *format, const double *times, int count)
{
    static const double lags[] = {0, 0.1, 1};
    movie_storage *storage = &format->storage;
    double lowest = ratio_value(format->rate);
    double highest =
        fmax(MOST_REPEATS * (count - 1) / (times[count - 1] - times[0]), FASTEST_BURST);
    for (size_t i = 0; i < G_N_ELEMENTS(lags); i++) {
        ratio rate = format->rate;
        for (int step = 0; rate.numerator; rate = higher_rate(format->rate, ++step)) {
            storage->most_early = fmax(MOST_EARLY, lags[i] * ratio_value(rate));
            if ((step == 0 || (ratio_value(rate) > lowest && ratio_value(rate) <= highest)) &&
                count_dropped(times, count, rate, storage->most_early) == 0) {
                format->rate = rate;
                return;
            }
        }
    }
    storage->most_early = fmax(MOST_EARLY, lags[G_N_ELEMENTS(lags) - 1] * lowest);
    storage->dropped_count = count_dropped(times, count, format->rate, storage->most_early);
}

void timing_choose_rate(movie_format *format, const double *times, int count, double tick)
{
    movie_storage *storage = &format->storage;
    double guess = ratio_value(format->rate);
    g_autofree double *pairs = NULL;
    if (storage->is_interlaced && count > 2 && fabs(quick_rate(times, count) / guess - 2) < 0.2) {
        count = (count + 1) / 2; /* a packet holds one field */
        pairs = g_new(double, count);
        for (int i = 0; i < count; i++)
            pairs[i] = times[2 * i];
        times = pairs;
    }
    double span = count > 1 ? times[count - 1] - times[0] : 0;
    double slack = EVEN_SLACK + fmin(tick * guess, EVEN_SLACK);
    storage->is_retimed = fabs(storage->picture_start) * guess > EVEN_SLACK;
    storage->is_uneven = false;
    storage->most_early = MOST_EARLY;
    storage->dropped_count = 0;
    if (span < 1e-4 || largest_stray(times, count, guess) <= slack)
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
    keep_every_frame(format, times, count);
    storage->is_retimed = true;
    storage->is_uneven = largest_stray(times, count, ratio_value(format->rate)) > slack;
}

/* Does the arithmetic of timing_place() in ffmpeg. ffmpeg restarts its filters where frames change
 * in size or colour. For such a movie the filters must not count time from their own first frame,
 * and must not use "fps", which holds a frame back. */
char *timing_filters(const movie_format *format)
{
    const movie_storage *storage = &format->storage;
    bool restarts = storage->changes_shape || storage->changes_colour;
    char start[G_ASCII_DTOSTR_BUF_SIZE] = "STARTT", early[G_ASCII_DTOSTR_BUF_SIZE];
    if (restarts)
        g_ascii_formatd(start, sizeof start, "%f", storage->first_time);
    g_ascii_formatd(early, sizeof early, "%f", storage->most_early);
    g_autofree char *fps =
        g_strdup_printf("%d/%d", format->rate.numerator, format->rate.denominator);
    return g_strdup_printf("settb=AVTB,setpts='st(0,(T-(%s))*%s);st(1,round(PREV_OUTT*%s)+1);"
                           "if(between(ld(0)-ld(1),-%s,%s),ld(1),round(ld(0)))/(%s)/TB'%s%s",
                           start, fps, fps, early, G_STRINGIFY(MOST_LATE), fps,
                           restarts ? "" : ",fps=", restarts ? "" : fps);
}
