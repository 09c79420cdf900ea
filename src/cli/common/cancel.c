#define _XOPEN_SOURCE 700 /* for SA_RESETHAND and SIGXFSZ */

#include "cli/common/cancel.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#define GRACE_SECONDS 30 /* then a process that is stuck in its driver ends by SIGALRM */
#define POLL_MICROSECONDS 100000

static atomic_int stop_signal;

static void on_stop(int number)
{
    stop_signal = number;
    alarm(GRACE_SECONDS);
}

/* Unlike SIG_IGN, a handler is not handed down to the programs that we start. */
static void on_failed_write(G_GNUC_UNUSED int number)
{
}

static void catch_signal(int number, void (*handler)(int), int flags)
{
    struct sigaction old, action = {.sa_handler = handler, .sa_flags = SA_RESTART | flags};
    /* nohup ignores SIGHUP for us. */
    if (sigaction(number, NULL, &old) == 0 && (number != SIGHUP || old.sa_handler != SIG_IGN))
        sigaction(number, &action, NULL);
}

void cancel_catch_signals(void)
{
    catch_signal(SIGINT, on_stop, (int)SA_RESETHAND);
    catch_signal(SIGTERM, on_stop, (int)SA_RESETHAND);
    catch_signal(SIGHUP, on_stop, (int)SA_RESETHAND);
    catch_signal(SIGPIPE, on_failed_write, 0);
    catch_signal(SIGXFSZ, on_failed_write, 0);
}

void cancel_request(void)
{
    stop_signal = SIGINT;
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
    if (!cancel_requested())
        return;
    signal(stop_signal, SIG_DFL);
    raise(stop_signal);
}
