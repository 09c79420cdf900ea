#!/bin/sh
# Prints a C table of the given files under shaders/, for source.c.
set -eu
echo '#include "gpu/program/source.h"'
echo 'const embedded_shader embedded_shaders[] = {'
for file in "$@"; do
    echo "{\"${file#shaders/}\", (const unsigned char[]){"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0}},'
done
echo '{0, 0}};'
