#include "cli/common/report.h"

#include "cli/common/cancel.h"
#include "io/base/system.h"

#include <stdio.h>

#define BAR_WIDTH 24
#define REDRAW_MICROSECONDS 100000

static GMutex lock;
static bool is_quiet;
static int bar_length; /* of the one on show */
static gint64 drawn_at;
static const char *job_place;
static bool job_is_quiet;

void report_set_quiet(bool quiet)
{
    is_quiet = quiet;
}

void report_begin_job(const char *place, bool quiet)
{
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    job_place = place;
    job_is_quiet = quiet;
}

/* With spaces, since not every console of Windows knows escape sequences. */
static void erase_bar(void)
{
    if (bar_length > 0)
        fprintf(stderr, "\r%*s\r", bar_length, "");
    bar_length = 0;
}

G_GNUC_PRINTF(2, 0) static void say(bool is_error, const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    if (!is_error && (is_quiet || job_is_quiet))
        return;
    erase_bar();
    fprintf(stderr, "%s: %s%s%s\n", g_get_prgname(), is_error ? "error: " : "",
            job_place ? job_place : "", message);
}

void report_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(true, format, arguments);
    va_end(arguments);
}

void report_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(false, format, arguments);
    va_end(arguments);
}

void report_progress(double fraction, const char *detail)
{
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    gint64 now = g_get_monotonic_time();
    if (is_quiet || job_is_quiet || now - drawn_at < REDRAW_MICROSECONDS)
        return;
    drawn_at = now;
    int columns = system_terminal_columns(); /* a line that wraps could not be erased */
    if (columns == 0)
        return;
    fraction = CLAMP(fraction, 0, 1);
    g_autoptr(GString) line = g_string_new("[");
    for (int i = 0; i < BAR_WIDTH; i++)
        g_string_append_c(line, i < (int)(fraction * BAR_WIDTH) ? '#' : '-');
    g_string_append_printf(line, "] %3d%% %s", (int)(100 * fraction), detail ? detail : "");
    bar_length = MIN(MAX((int)line->len, bar_length), columns - 1);
    fprintf(stderr, "\r%-*.*s", bar_length, bar_length, line->str);
}

void report_progress_end(void)
{
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    erase_bar();
}

static void on_progress(G_GNUC_UNUSED void *user, float fraction)
{
    report_progress(fraction, NULL);
}

static bool is_cancelled(G_GNUC_UNUSED void *user)
{
    return cancel_requested();
}

fsy_callbacks report_callbacks(void)
{
    return (fsy_callbacks){.progress = on_progress, .cancelled = is_cancelled};
}
