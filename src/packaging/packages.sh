#!/bin/sh
# packages.sh check           fails, naming what the build lacks
# packages.sh install SET...  installs what is missing of these sets: build, test, bench, lint, slurm,
#                             windows, wine, wheel, python, bootstrap
# With AUTO_INSTALL=no, `install` only names what is missing.
set -eu

# Each library as pkg-config's name and Debian's.
LIBRARIES='glew:libglew-dev egl:libegl-dev gl:libgl-dev x11:libx11-dev gio-unix-2.0:libglib2.0-dev
    jansson:libjansson-dev libpng:libpng-dev libjpeg:libjpeg-dev libexif:libexif-dev
    lcms2:liblcms2-dev OpenEXR:libopenexr-dev libtiff-4:libtiff-dev libwebpmux:libwebp-dev
    libdeflate:libdeflate-dev libheif:libheif-dev stb:libstb-dev zlib:zlib1g-dev'
DRIVER='libegl-mesa0 libgl1-mesa-dri'
TEST='libcmocka-dev libglx-mesa0 xvfb xauth x11-apps xdotool ffmpeg parallel git man-db dpkg-dev
    python3 python3-numpy python3-pil renderdoccmd python3-renderdoc python3-pytest
    python3-pytest-subtests openimageio-tools imagemagick'
LINT='g++ clang-format clang-tidy glslang-tools shellcheck flake8 mypy'
BENCH='python3 python3-numpy python3-pil python3-opencv gmic time ffmpeg'
WINDOWS='g++-mingw-w64-x86-64-posix cmake meson dpkg-dev zip'
WHEEL='cmake dpkg-dev libde265-dev libdav1d-dev'
# Without the preloader, Linux's heap now and then lands where Wine must map a page, and it ends.
WINE='wine wine64 wine64-preloader unzip'
PYTHON='python3-venv python3-pip python3-pytest python3-numpy python3-pil python3-torch mypy git'
SLURM='slurmctld slurmd slurm-client munge iproute2'
BOOTSTRAP='debootstrap'

has_header() {
    echo "#include <$1>" | ${CC:-cc} -E -x c - >/dev/null 2>&1
}

# Asks the compiler rather than dpkg, so that a library from anywhere counts.
missing_for_build() {
    has_header stdio.h && ${CXX:-c++} --version >/dev/null 2>&1 || echo build-essential
    ${PKG_CONFIG:-pkg-config} --version >/dev/null 2>&1 || echo pkg-config
    has_header GL/freeglut.h || echo freeglut3-dev
    for library in $LIBRARIES; do
        ${PKG_CONFIG:-pkg-config} --exists "${library%:*}" 2>/dev/null || echo "${library#*:}"
    done
}

not_installed() {
    command -v dpkg-query >/dev/null || return 0
    for package in $1; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
            echo "$package"
    done
}

missing_for() {
    for set in "$@"; do
        case $set in
        build) missing_for_build && not_installed "$DRIVER" ;;
        test) not_installed "$TEST" ;;
        lint) not_installed "$LINT" ;;
        bench) not_installed "$BENCH" ;;
        windows) not_installed "$WINDOWS" ;;
        wine) not_installed "$WINE" ;;
        wheel) not_installed "$WHEEL" ;;
        python) not_installed "$PYTHON" ;;
        slurm) not_installed "$SLURM" ;;
        bootstrap) not_installed "$BOOTSTRAP" ;;
        esac
    done
}

refuse() {
    echo "Missing packages. On Debian or Ubuntu, 'make demo' installs them, or run:" >&2
    echo "    sudo apt-get install $1" >&2
    exit 1
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

# apt prints a few lines for each of hundreds of packages, which matter only if it fails.
quiet_apt() {
    said=$(as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@" 2>&1 </dev/null) ||
        { echo "$said" >&2 && return 1; }
}

install() {
    command -v apt-get >/dev/null || refuse "$1"
    [ "$(id -u)" -eq 0 ] || command -v sudo >/dev/null || refuse "$1"
    echo "Installing missing packages: $1"
    quiet_apt update || echo "Trying with the package lists that are here."
    offered=
    for package in $1; do
        if apt-get install --simulate "$package" >/dev/null 2>&1; then
            offered="$offered $package"
        else
            echo "This release does not offer $package."
        fi
    done
    # shellcheck disable=SC2086 # a word for each package
    quiet_apt install -y --no-install-recommends -o DPkg::Lock::Timeout=300 $offered
}

action=$1
shift
if [ "$action" = check ]; then
    missing=$(missing_for_build | xargs)
    [ -z "$missing" ] || refuse "$missing"
else
    missing=$(missing_for "$@" | xargs)
    if [ -n "$missing" ] && [ "${AUTO_INSTALL-}" = no ]; then
        echo "Going on without these packages, since AUTO_INSTALL=no: $missing" >&2
    elif [ -n "$missing" ]; then
        install "$missing"
    fi
fi
