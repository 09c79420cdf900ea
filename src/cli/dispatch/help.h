/* Descriptions of the commands, on stdout, all from their tables. */
#ifndef CLI_DISPATCH_HELP_H
#define CLI_DISPATCH_HELP_H

#include "cli/dispatch/command.h"

/* The still command's text also lists the other commands. */
void help_print(const command *command);

void help_print_man_page(void);
void help_print_bash_completion(void);

#endif
