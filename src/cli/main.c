#include "cli/batch/pipeline.h"
#include "cli/common/cancel.h"
#include "cli/common/report.h"
#include "cli/dispatch/help.h"

#include <stdio.h>
#include <stdlib.h>

/* A job source with one line. */
static char **give_words_once(void *state, G_GNUC_UNUSED int *line,
                              G_GNUC_UNUSED GCancellable *cancellable, G_GNUC_UNUSED GError **error)
{
    return g_strdupv(g_steal_pointer((char ***)state));
}

static bool run_command(invocation *call, GError **error)
{
    device *device = &call->common.device;
    bool ok = call->command->run(call->settings, (char **)call->operands->pdata, device, error);
    return device_close(device, ok ? error : NULL) && ok;
}

static bool run(char **words, GError **error)
{
    if (!words[0]) {
        help_print(command_named("still"));
        return false;
    }
    common_settings defaults = {.device = device_default()};
    g_auto(invocation) call = {0};
    bool parsed = invocation_parse(&call, words, &defaults, error);
    if (call.common.help || call.common.version) {
        g_clear_error(error);
        if (call.common.help)
            help_print(call.command);
        else
            printf("fragsynth %s\n", fsy_version());
        return true;
    }
    if (!parsed)
        return false;
    report_set_quiet(call.common.quiet);
    if (call.command->run && !call.command->describe)
        return run_command(&call, error);
    defaults.run.shard = call.common.run.shard;
    return pipeline_run(&(job_source){.next = give_words_once, .state = &words}, &defaults);
}

int main(int argc, char **argv)
{
    g_autofree char *name = g_path_get_basename(argc > 0 ? argv[0] : "fragsynth");
    g_set_prgname(name);
    cancel_catch_signals();

    g_autoptr(GError) error = NULL;
    bool ok = run(argv + (argc > 0), &error);
    if (error && g_error_matches(error, IO_ERROR, FSY_CANCELLED))
        report_note("%s", error->message);
    else if (error)
        report_error("%s", error->message);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        report_error("cannot write to standard output");
        ok = false;
    }
    if (!ok)
        cancel_pass_on();
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
