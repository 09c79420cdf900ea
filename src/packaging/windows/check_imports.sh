#!/bin/bash
# check_imports.sh FOLDER: fails if a program or DLL there imports a function that neither Windows
# nor a DLL of the folder has. Wine would hide that: it brings runtimes that Windows lacks.
set -euo pipefail
export LC_ALL=C

MINGW=x86_64-w64-mingw32
OF_WINDOWS='advapi32 dnsapi gdi32 iphlpapi kernel32 ole32 opengl32 shell32 shlwapi ucrt ucrtbase
    user32 winmm ws2_32'

# Each gives lines of "DLL FUNCTION". The C runtime's many names are one.
normalise() {
    sed -E 's/^[^ ]+/\L&/; s/^(api-ms-win-crt-[^ ]*|ucrt.dll)/ucrtbase.dll/' | sort -u
}

imports() {
    $MINGW-objdump -p "$1" |
        awk '/DLL Name:/ { dll = $3 } !NF { dll = "" } dll && /^\t[0-9a-f]+\t/ { print dll, $3 }'
}

exports() {
    local name
    for name in $OF_WINDOWS; do
        echo "$name.dll <none>" # an import by number
        $MINGW-nm "$($MINGW-gcc-posix -print-file-name="lib$name.a")" |
            sed -n "s/.* I __imp_/$name.dll /p"
    done
    for name in "$1"/*.dll; do
        $MINGW-objdump -p "$name" | sed -n "/Name Pointer. Table/,/^$/s/^\t\[.*\] /${name##*/} /p"
    done
}

known=$(exports "$1" | normalise)
status=0
for file in "$1"/*.{exe,dll}; do
    missing=$(imports "$file" | normalise | comm -23 - <(echo "$known"))
    if [ -n "$missing" ]; then
        printf '%s would not start on a bare Windows. It lacks:\n%s\n' "$file" "$missing" >&2
        status=1
    fi
done
exit $status
