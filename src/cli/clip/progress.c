#include "cli/clip/progress.h"

#include "cli/common/phrases.h"
#include "cli/common/report.h"
#include "io/base/system.h"

#define LOG_INTERVAL (15 * G_TIME_SPAN_SECOND)
#define LEAST_UNEXPLAINED_NAMED 0.005f /* less would read as 0% */

void progress_start(progress *progress)
{
    progress->start_time = progress->line_time = g_get_monotonic_time();
}

void progress_count_frame(progress *progress, const fsy_frame *frame)
{
    progress->frames_done++;
    if (frame->unexplained > progress->most_unexplained) {
        progress->most_unexplained = frame->unexplained;
        progress->neediest_frame = frame->number;
    }
}

static double seconds_so_far(const progress *progress)
{
    return (double)MAX(g_get_monotonic_time() - progress->start_time, 1) / G_TIME_SPAN_SECOND;
}

static double fraction_done(const progress *progress)
{
    if (progress->step_count > 0)
        return (double)progress->steps_done / (double)progress->step_count;
    return (double)progress->frames_done / (double)MAX(progress->frame_count, 1);
}

void progress_show(progress *progress)
{
    double fraction = fraction_done(progress), seconds = seconds_so_far(progress);
    if (fraction <= 0)
        return;
    /* By steps, so that both hold during a backward run, which writes nothing. */
    double rate = fraction * (double)progress->frame_count / seconds;
    g_autofree char *detail =
        g_strdup_printf("%" G_GINT64_FORMAT "/%" G_GINT64_FORMAT " frames, %.3g frames/s, %s left",
                        progress->frames_done, progress->frame_count, rate,
                        say_duration(seconds / fraction - seconds).text);
    report_progress(fraction, detail);
    if (system_terminal_columns() == 0 &&
        g_get_monotonic_time() - progress->line_time >= LOG_INTERVAL) {
        progress->line_time = g_get_monotonic_time();
        report_note("%.0f%%, %s", 100 * fraction, detail);
    }
}

void progress_finish(const progress *progress)
{
    double seconds = seconds_so_far(progress);
    if (progress->frames_done == 0)
        report_note("there was nothing to render");
    else
        report_note("wrote %s in %s, %.3g frames/s", say_count(progress->frames_done, "frame").text,
                    say_duration(seconds).text, (double)progress->frames_done / seconds);
    if (progress->most_unexplained >= LEAST_UNEXPLAINED_NAMED)
        report_note("frame %d most needs a new key: no key shows %.0f%% of it",
                    progress->neediest_frame, 100.0 * progress->most_unexplained);
}

void progress_report(const progress *progress, bool is_dry_run, clip_job *job)
{
    job->seconds = seconds_so_far(progress);
    json_object_set_new(job->facts, "frames",
                        json_integer(is_dry_run ? progress->frame_count : progress->frames_done));
    json_object_set_new(job->facts, "kept", json_integer(progress->frames_kept));
    json_object_set_new(job->facts, "scratch_bytes", json_integer(progress->scratch_bytes));
    if (progress->most_unexplained < LEAST_UNEXPLAINED_NAMED)
        return;
    json_object_set_new(job->facts, "needs_key", json_integer(progress->neediest_frame));
    json_object_set_new(job->facts, "unexplained", json_real(progress->most_unexplained));
}

void note_changed_method(void)
{
    note_once("the method has changed since an earlier release made part of this render; that work "
              "is kept, and a run without -resume would make it again");
}
