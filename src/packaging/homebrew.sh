#!/bin/sh
# packages.sh for macOS.
# homebrew.sh check           fails, naming what the build lacks
# homebrew.sh install build   installs that first, unless AUTO_INSTALL=no
set -eu

# Each library as pkg-config's name and Homebrew's.
LIBRARIES='glew:glew glut:freeglut x11:libx11 gio-unix-2.0:glib jansson:jansson libpng:libpng
    libjpeg:jpeg-turbo libexif:libexif libdeflate:libdeflate lcms2:little-cms2
    libtiff-4:libtiff libwebp:webp libwebpmux:webp libwebpdemux:webp OpenEXR:openexr libheif:libheif'

missing() {
    ${PKG_CONFIG:-pkg-config} --version >/dev/null 2>&1 || echo pkgconf
    for library in $LIBRARIES; do
        ${PKG_CONFIG:-pkg-config} --exists "${library%:*}" 2>/dev/null || echo "${library#*:}"
    done
}

refuse() {
    printf '%s\n' "$@" >&2
    exit 1
}

case $* in
check | 'install build') ;;
*) refuse 'The tests and benchmarks need Linux. Here, run: make && build/fragsynth selftest' ;;
esac

formulae=$(missing | uniq | xargs)
if [ -n "$formulae" ] && [ "$1" = install ] && [ "${AUTO_INSTALL-}" != no ] && command -v brew >/dev/null; then
    echo "Installing missing packages: $formulae"
    # shellcheck disable=SC2086 # a word for each package
    brew install $formulae
elif [ -n "$formulae" ]; then
    refuse "Missing packages. With Homebrew, 'make demo' installs them, or run:" \
        "    brew install $formulae"
fi

[ -f "$STB/stb_image.h" ] ||
    refuse 'Homebrew does not have stb_image.h. Save that file from https://github.com/nothings/stb' \
        "in $STB, or give its folder: make STB=folder"
