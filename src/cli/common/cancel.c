#include "cli/common/cancel.h"

#include "io/base/system.h"

#include <signal.h>
#include <stdatomic.h>

#define POLL_MICROSECONDS 100000

static atomic_int stop_signal;

static void on_stop(int number)
{
    stop_signal = number;
}

void cancel_catch_signals(void)
{
    system_catch_signals(on_stop);
}

void cancel_request(void)
{
    stop_signal = SIGINT;
}

void cancel_forget(void)
{
    stop_signal = 0;
}

bool cancel_requested(void)
{
    return stop_signal != 0;
}

bool cancel_check(GError **error)
{
    return io_check(cancel_requested() ? FSY_CANCELLED : FSY_OK, error);
}

void cancel_wait(GCond *condition, GMutex *mutex)
{
    g_cond_wait_until(condition, mutex, g_get_monotonic_time() + POLL_MICROSECONDS);
}

void cancel_pass_on(void)
{
    if (cancel_requested())
        system_end_by_signal(stop_signal);
}
