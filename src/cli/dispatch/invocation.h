/* A command with its words parsed: from the command line, or from a line of a batch file. */
#ifndef CLI_DISPATCH_INVOCATION_H
#define CLI_DISPATCH_INVOCATION_H

#include "cli/dispatch/command.h"

extern const flag run_flags[], float_flags[];

/* The flags that commands share. */
typedef struct common_settings {
    run_settings run;
    device device;
    bool quiet, help, version;
} common_settings;

typedef struct invocation {
    const command *command;
    void *settings;
    common_settings common;
    GPtrArray *operands; /* ended by NULL */
    char **words;        /* which the settings point into */
} invocation;

/* The command of that name, or NULL. */
const command *command_named(const char *name);

/* Whether it makes one picture or a clip, and so can be a line of a batch. */
static inline bool command_makes_jobs(const command *command)
{
    return command->plan || command->describe;
}

/* The command's own flag of that name, or NULL. */
const flag *command_flag(const command *command, const char *name);

/* The groups of common_settings that a command takes. */
const flag_group *common_groups(const command *command);

/* `words` start with a command's name, or with a flag of the still command. They are copied.
 * Clear the invocation after a failure too. */
bool invocation_parse(invocation *call, char **words, const common_settings *defaults,
                      GError **error);
void invocation_clear(invocation *call);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(invocation, invocation_clear)

/* Whether the program runs under the name ebsynth, and so follows its habits. */
bool running_as_ebsynth(void);

#endif
