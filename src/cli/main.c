#include "cli/common/cancel.h"
#include "cli/common/report.h"
#include "cli/dispatch/help.h"
#include "cli/jobs/pipeline.h"
#include "io/base/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

static bool is_project(const char *word)
{
    const char *extension = word ? strrchr(word, '.') : NULL;
    return extension && word[0] != '-' && g_ascii_strcasecmp(extension, ".ebs") == 0;
}

/* Without the .exe of Windows, where letter case does not count either. */
static void name_program(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    if (g_str_has_suffix(lower, ".exe"))
        *strrchr(lower, '.') = '\0';
    g_set_prgname(strlen(lower) < strlen(name) ? lower : name);
}

int main(int argc, char **argv)
{
    system_hold_standard_streams();
    argv = system_start(argv);
    name_program(argc > 0 ? argv[0] : "fragsynth");
    cancel_catch_signals();

    /* Projects that are dropped on the program come with no command. */
    char **words = argv + (argc > 0);
    bool is_dropped = is_project(words[0]);
    if (is_dropped)
        *--words = "video";

    g_autoptr(GError) error = NULL;
    bool ok = run(words, &error);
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
    if (is_dropped || !words[0] || g_path_is_absolute(words[0])) /* started with the mouse */
        system_hold_window();
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
