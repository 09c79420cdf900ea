#!/bin/sh
# Prints the C table of the subcommands whose names are given.
set -eu
echo '#include "cli/dispatch/command.h"'
printf 'extern const command %s_command;\n' "$@"
echo 'const command *const commands[] = {'
printf '    &%s_command,\n' "$@"
echo '    NULL,'
echo '};'
