#include "cli/dispatch/help.h"
#include "cli/dispatch/invocation.h"

typedef enum help_format { AS_TEXT, AS_MAN_PAGE, AS_BASH_COMPLETION } help_format;

static bool run(void *settings, char **operands, G_GNUC_UNUSED device *device, GError **error)
{
    help_format format = *(help_format *)settings;
    const command *command = command_named(operands[0] ? operands[0] : "still");
    if (!command)
        return io_fail(error, "unknown command '%s'; -help lists the commands", operands[0]);
    if (format == AS_MAN_PAGE)
        help_print_man_page();
    else if (format == AS_BASH_COMPLETION)
        help_print_bash_completion();
    else
        help_print(command);
    return true;
}

static const flag flags[] = {
    {"format", "text|man|bash", "Or the whole man page, or completion for bash [text]",
     flag_choice},
    {0},
};

const command help_command = {
    .name = "help",
    .summary = "Describe a command",
    .usage = "[COMMAND]",
    .settings_size = sizeof(help_format),
    .groups = (const flag_group[]){{"Help", flags}, {0}},
    .most_operands = 1,
    .run = run,
};
