#!/bin/bash
# check_imports.sh FOLDER: fails if a program or DLL there imports what neither Windows nor a DLL of
# the folder has. Wine would hide that: it brings runtimes that Windows lacks.
set -euo pipefail
export LC_ALL=C

MINGW=x86_64-w64-mingw32
OF_WINDOWS='api-ms-win-crt-.*|advapi32|dnsapi|gdi32|iphlpapi|kernel32|ntdll|ole32|opengl32|shell32'
OF_WINDOWS+='|shlwapi|user32|winmm|ws2_32'

# Both give lines of "DLL FUNCTION".
imports() {
    $MINGW-objdump -p "$1" | awk -v own="^($OF_WINDOWS)[.]dll$" '
        /DLL Name:/ { dll = tolower($3) }
        !NF { dll = "" }
        dll && dll !~ own && /^\t[0-9a-f]+\t/ { print dll, $3 }'
}

# Windows has ucrtbase.dll, but libraries.sh points files there that were linked to another.
exports() {
    $MINGW-nm "$($MINGW-gcc-posix -print-file-name=libucrtbase.a)" | sed -n 's/.* I __imp_/ucrtbase.dll /p'
    local file
    for file in "$1"/*.dll; do
        $MINGW-objdump -p "$file" | sed -n "/Name Pointer. Table/,/^$/s/^\t\[.*\] /${file##*/} /p"
    done
}

known=$(exports "$1" | sort -u)
status=0
for file in "$1"/*.{exe,dll}; do
    missing=$(imports "$file" | sort -u | comm -23 - <(echo "$known"))
    if [ -n "$missing" ]; then
        printf '%s would not start on a bare Windows. It lacks:\n%s\n' "$file" "$missing" >&2
        status=1
    fi
done
exit $status
