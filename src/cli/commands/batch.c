#include "cli/jobs/file.h"
#include "cli/jobs/pipeline.h"

#include <string.h>

static void init(void *settings)
{
    ((run_settings *)settings)->line_flags =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
}

static void clear(void *settings)
{
    g_ptr_array_unref(((run_settings *)settings)->line_flags);
}

static bool try_on(const command *command, char **values, GError **error)
{
    g_auto(invocation) call = {0};
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, command->name);
    g_strv_builder_addv(builder, (const char **)values);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    return invocation_parse(&call, words, &(common_settings){0}, error);
}

/* A value that no command takes is refused now, and not once for each line. */
static bool check_line_flag(const flag *given, char **words, GError **error)
{
    g_autoptr(GError) cause = NULL;
    bool is_taken = false;
    for (const command *const *command = commands; *command; command++) {
        const flag *own = command_flag(*command, given->name);
        if (!own || !command_makes_jobs(*command))
            continue;
        if (flag_value_count(own) != flag_value_count(given))
            return io_fail(error, "it differs between the commands; put it on each line");
        is_taken |= try_on(*command, words, cause ? NULL : &cause);
    }
    if (is_taken || !cause)
        return true;
    const char *colon = strstr(cause->message, ": "); /* the caller names the flag */
    return io_fail(error, "%s", colon ? colon + 2 : cause->message);
}

static bool take_line_flag(const flag *flag, char **values, void *settings, GError **error)
{
    char **words = g_new0(char *, 2 + flag_value_count(flag));
    words[0] = g_strconcat("-", flag->name, NULL);
    for (int i = 0; i < flag_value_count(flag); i++)
        words[1 + i] = g_strdup(values[i]);
    g_ptr_array_add(((run_settings *)settings)->line_flags, words);
    return check_line_flag(flag, words, error);
}

/* Any other flag of a line's command is taken in the same way. */
static const flag usual_line_flags[] = {
    {"resume", NULL, "Each clip keeps the frames that are finished and up to date", take_line_flag},
    {"preset", FSY_PRESET_NAMES, "Trades time for quality [default]", take_line_flag},
    {0},
};

static bool run(void *settings, char **operands, device *device, GError **error)
{
    if (!operands[0])
        return io_fail(error, "name the file of jobs, or - for standard input");
    job_source source;
    if (!job_file_open(&source, operands[0], error))
        return false;
    const common_settings defaults = {.run = *(run_settings *)settings, .device = *device};
    bool ok = pipeline_run(&source, &defaults);
    job_file_close(&source);
    return ok;
}

const command batch_command = {
    .name = "batch",
    .summary = "Run many jobs in one process",
    .usage = "FILE\n-",
    .about = "Runs one job a line, from a file or standard input. A line is written as on the\n"
             "command line, with quotes and # comments, but nothing in it is expanded:\n"
             "\n"
             "  -style paint.png -guide a.png b.png -output b_painted.png\n"
             "  -style paint.png -guide a.png %04d.png -output out/%04d.png -range 1-50\n"
             "  filter b.png -edges -output 'edges of b.png'\n"
             "  video -frames clip.mp4 -keys keys/ -output styled.mp4\n"
             "\n"
             "A flag given to batch, such as -resume, -preset or -seed, holds for every line\n"
             "whose command has it, unless the line sets it too. A job that fails is reported\n"
             "and the rest go on; the exit status is then 1.",
    .settings_size = sizeof(run_settings),
    .groups = (const flag_group[]){{"For each line", usual_line_flags},
                                   {"Light and metadata", float_flags},
                                   {"Sequences and pipelines", run_flags},
                                   {0}},
    .most_operands = 1,
    .take_line_flag = take_line_flag,
    .init = init,
    .clear = clear,
    .run = run,
};
