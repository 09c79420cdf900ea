#!/bin/bash
# libraries.sh FOLDER NAME: builds one library for the Linux wheel, into FOLDER's lib and licences.
# The wheel carries it in place of the system's build, which brings code under the GPL.
set -euo pipefail

# shellcheck source=src/packaging/from_source.sh
source "$(dirname "$0")/../from_source.sh"

configure() {
    cmake -S . -B out -DCMAKE_C_FLAGS='-O2 -w' -DCMAKE_CXX_FLAGS='-O1 -w' -DCMAKE_BUILD_TYPE=None \
        -DBUILD_SHARED_LIBS=ON -DBUILD_TESTING=OFF -DCMAKE_SHARED_LINKER_FLAGS=-s \
        -DCMAKE_INSTALL_PREFIX="$ROOT" -DCMAKE_INSTALL_LIBDIR=lib --no-warn-unused-cli "$@"
}

get_tiff() {
    unpack LICENSE.md
    build_tiff -Dld-version-script=ON # the program asks for its symbols by version
}

get_libheif() {
    unpack COPYING
    build_libheif -DWITH_LIBSHARPYUV=OFF # which later releases have, for encoding
}

get_once 'the wheel'
