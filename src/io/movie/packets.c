#include "io/movie/packets.h"

#include "io/movie/timing.h"

#include <math.h>
#include <string.h>

/* In seconds. ffmpeg treats a larger step between timestamps as a discontinuity. */
#define LONGEST_PAUSE 10.0
#define LONGEST_STEP_BACK 0.1

void packets_take(json_t *entry, void *packets)
{
    packet next = {entry_whole(entry, "stream_index"),
                   strchr(entry_text(entry, "flags"), 'K') != NULL,
                   strchr(entry_text(entry, "flags"), 'D') != NULL,
                   entry_number(entry, "pts"),
                   entry_number(entry, "dts"),
                   entry_number(entry, "duration"),
                   entry_number(entry, "pos") + entry_number(entry, "size")};
    g_array_append_val((GArray *)packets, next);
}

void packets_find_extent(const GArray *packets, movie_contents *contents)
{
    for (guint i = 0; i < packets->len; i++) {
        const packet *at = &g_array_index(packets, packet, i);
        if (at->end > (double)contents->packets_end && at->end < 0x1p62)
            contents->packets_end = (int64_t)at->end;
        if (at->stream >= 0 && at->stream < contents->stream_count && !at->is_discarded) {
            double *start = &contents->streams[at->stream].start;
            /* Later packets of a broadcast may lie before the first, after a jump. */
            if (isnan(*start) || !packets_may_jump(contents))
                *start = fmin(*start, isnan(at->pts) ? at->dts : at->pts);
        }
    }
    for (int i = 0; i < contents->stream_count; i++)
        contents->streams[i].start *= entry_number(contents->streams[i].json, "time_base");
}

int packets_count_keys(const GArray *packets, int stream)
{
    int count = 0;
    for (guint i = 0; i < packets->len; i++)
        count += g_array_index(packets, packet, i).stream == stream &&
                 g_array_index(packets, packet, i).is_key;
    return count;
}

bool packets_may_jump(const movie_contents *contents)
{
    static const char *const demuxers[] = {"mpegts", "mpeg", "ogg", NULL};
    return g_strv_contains(demuxers, contents->demuxer);
}

GArray *packets_times(const GArray *packets, const movie_contents *contents, int stream)
{
    bool lacks_pts = false, may_jump = packets_may_jump(contents);
    for (guint i = 0; i < packets->len; i++) {
        const packet *at = &g_array_index(packets, packet, i);
        lacks_pts |= at->stream == stream && isnan(at->pts);
    }
    GArray *times = g_array_new(FALSE, FALSE, sizeof(double));
    double tick = entry_number(contents->streams[stream].json, "time_base");
    double expected = NAN, shift = 0;
    for (guint i = 0; i < packets->len; i++) {
        const packet *at = &g_array_index(packets, packet, i);
        if (at->stream != stream)
            continue;
        double dts = isnan(at->dts) ? expected : at->dts, step = tick * (dts - expected);
        if (may_jump && (step > LONGEST_PAUSE || step < -LONGEST_STEP_BACK))
            shift -= step;
        expected = dts + fmax(at->duration, 0);
        double time = tick * (lacks_pts ? dts : at->pts) + shift;
        if (isfinite(time) && !at->is_discarded)
            g_array_append_val(times, time);
    }
    g_array_sort(times, timing_compare);
    return times;
}
