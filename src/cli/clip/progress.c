#include "cli/clip/progress.h"

#include "cli/common/phrases.h"
#include "cli/common/report.h"

#include <unistd.h>

#define LOG_INTERVAL (15 * G_TIME_SPAN_SECOND)

void meter_start(meter *meter)
{
    meter->start_time = meter->line_time = g_get_monotonic_time();
}

static double seconds_so_far(const meter *meter)
{
    return (double)MAX(g_get_monotonic_time() - meter->start_time, 1) / G_TIME_SPAN_SECOND;
}

static double fraction_done(const meter *meter)
{
    if (meter->step_count > 0)
        return (double)meter->steps_done / (double)meter->step_count;
    return (double)meter->frames_done / (double)MAX(meter->frame_count, 1);
}

void meter_show(meter *meter)
{
    double fraction = fraction_done(meter), seconds = seconds_so_far(meter);
    if (fraction <= 0)
        return;
    /* By steps, so that both hold during a backward run, which writes nothing. */
    double rate = fraction * (double)meter->frame_count / seconds;
    g_autofree char *detail =
        g_strdup_printf("%" G_GINT64_FORMAT "/%" G_GINT64_FORMAT " frames, %.3g frames/s, %s left",
                        meter->frames_done, meter->frame_count, rate,
                        say_duration(seconds / fraction - seconds).text);
    report_progress(fraction, detail);
    if (!isatty(STDERR_FILENO) && g_get_monotonic_time() - meter->line_time >= LOG_INTERVAL) {
        meter->line_time = g_get_monotonic_time();
        report_note("%.0f%%, %s", 100 * fraction, detail);
    }
}

void meter_finish(const meter *meter)
{
    double seconds = seconds_so_far(meter);
    if (meter->frames_done == 0)
        report_note("there was nothing to render");
    else
        report_note("wrote %s in %s, %.3g frames/s", say_count(meter->frames_done, "frame").text,
                    say_duration(seconds).text, (double)meter->frames_done / seconds);
}
