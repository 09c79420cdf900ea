#include "cli/clip/progress.h"

#include "cli/common/phrases.h"
#include "cli/common/report.h"
#include "io/base/system.h"

#define LOG_INTERVAL (15 * G_TIME_SPAN_SECOND)
#define LEAST_UNEXPLAINED_REPORTED 0.005f /* less would read as 0% */
#define LEAST_UNEXPLAINED_NOTED 0.1f /* a good render has less, along its borders and outlines */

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
        progress->neediest_output = progress->output;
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
    /* By steps, so that it holds during a backward run, which writes nothing. */
    phrase left = say_duration(seconds / fraction - seconds);
    g_autofree char *detail =
        progress->frames_done == 0
            ? g_strdup_printf("working towards the first of %s, %s left",
                              say_count(progress->frame_count, "frame").text, left.text)
            : g_strdup_printf("%" G_GINT64_FORMAT "/%" G_GINT64_FORMAT " frames written, %s left",
                              progress->frames_done, progress->frame_count, left.text);
    report_progress(fraction, detail);
    if (system_terminal_columns() == 0 &&
        g_get_monotonic_time() - progress->line_time >= LOG_INTERVAL) {
        progress->line_time = g_get_monotonic_time();
        report_note("%.0f%%, %s", 100 * fraction, detail);
    }
}

void progress_finish(const progress *progress)
{
    double seconds = progress->seconds_before + seconds_so_far(progress);
    const char *output = progress->output_count > 1 ? "several outputs" : progress->output;
    if (progress->frames_done == 0)
        report_note("%s: there was nothing to render", output);
    else
        report_note("wrote %s to %s in %s, %.3g frames/s",
                    say_count(progress->frames_done, "frame").text, output,
                    say_duration(seconds).text, (double)progress->frames_done / seconds);
}

void progress_advise(const progress *progress)
{
    if (progress->most_unexplained >= LEAST_UNEXPLAINED_NOTED)
        report_note("%s: look at frame %d, where %.0f%% of the paint could not be followed from a "
                    "key and is a guess; "
                    "if it looks wrong, paint a key there",
                    progress->neediest_output, progress->neediest_frame,
                    100.0 * progress->most_unexplained);
}

void progress_report(const progress *progress, bool is_dry_run, clip_job *job)
{
    job->seconds = seconds_so_far(progress);
    json_object_set_new(job->facts, "frames",
                        json_integer(is_dry_run ? progress->frame_count : progress->frames_done));
    json_object_set_new(job->facts, "kept", json_integer(progress->frames_kept));
    json_object_set_new(job->facts, "scratch_bytes", json_integer(progress->scratch_bytes));
    if (progress->most_unexplained < LEAST_UNEXPLAINED_REPORTED)
        return;
    json_object_set_new(job->facts, "needs_key", json_integer(progress->neediest_frame));
    json_object_set_new(job->facts, "unexplained", json_real(progress->most_unexplained));
}

void note_changed_method(void)
{
    note_once("the method has changed since an earlier release made part of this render; that work "
              "is kept, and a run without -resume would make it again");
}
