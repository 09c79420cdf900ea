/* A subcommand is one file, commands/NAME.c, that defines `const command NAME_command`.
 * The build lists them. */
#ifndef CLI_DISPATCH_COMMAND_H
#define CLI_DISPATCH_COMMAND_H

#include "cli/common/flags.h"
#include "cli/device/device.h"
#include "cli/dispatch/clip_job.h"
#include "cli/dispatch/job.h"

typedef struct command {
    const char *name;
    const char *summary; /* one line, for the list of commands */
    const char *usage;   /* what follows the name; a line for each form */
    const char *about;   /* paragraphs and examples for -help, wrapped by hand at 80 columns */

    /* The command's own struct of settings is zeroed, then given to `init`, the flags, the steps
     * and `clear`. The flags of the device, -quiet and -help are added to `groups`. */
    size_t settings_size;
    const flag_group *groups;
    int most_operands;           /* words that are no flag's values */
    flag_parser *take_line_flag; /* optional: takes any flag of the commands that a batch runs */
    void (*init)(void *settings);
    void (*clear)(void *settings);

    /* Either `run`: `operands` ends with NULL. Call device_open() once the input is checked; the
     * caller closes the device, and prints the error unless it is left NULL. */
    bool (*run)(void *settings, char **operands, device *device, GError **error);

    /* A clip command has this too, and `prepare` before its `run`, and so works in batch files.
     * It names what the job reads and writes. `job` outlives the settings' use of it. */
    void (*describe)(void *settings, char **operands, clip_job *job);
    /* And this, which calls `run`: once, or again and again for -watch. */
    bool (*repeat)(const struct command *command, void *settings, char **operands, device *device,
                   GError **error);

    /* Or the steps of an image command, which then also works in batch files and with -range.
     * plan:    names the files with job_read() and job_write(), and opens none
     * prepare: optional; on any thread, with the inputs decoded; checks all that needs no device
     * render:  fills the image of each output */
    bool (*plan)(void *settings, char **operands, job *job, GError **error);
    bool (*prepare)(void *settings, GError **error);
    bool (*render)(void *settings, fsy_session *session, const fsy_callbacks *callbacks,
                   GError **error);
} command;

/* Sorted by name, and ended by NULL. */
extern const command *const commands[];

#endif
