#!/bin/bash
# libraries.sh FOLDER NAME: fetches or builds one library for Windows, into FOLDER's bin, include,
# lib and licences. targets.mk has their order.
set -euo pipefail

HERE=$(realpath "$(dirname "$0")")
ROOT=$(realpath -m "$1")
NAME=$2
WORK=$ROOT/work/$NAME
TARGET=x86_64-w64-mingw32
GCC=$TARGET-gcc-posix
LINK_FLAGS="-static -specs=$HERE/ucrt.specs"
APT=(-qq -o "Dir::Etc::SourceList=$ROOT/apt/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$ROOT/apt/lists" -o "Dir::Cache=$ROOT/apt")

# The flags for our own code, such as -Werror, are not for these. Make's job server is.
unset CC CXX {C,CPP,CXX,LD}FLAGS MAKEOVERRIDES
export MAKEFLAGS=${MAKEFLAGS-} && MAKEFLAGS=${MAKEFLAGS%%-- *}

# Each package of conda-forge whose DLLs are shipped, and those DLLs.
declare -A SHIPPED=(
    [libglib]='g{io,lib,module,object}-2.0-0.dll gspawn-win64-helper{,-console}.exe'
    [libffi]='ffi-*.dll' [libiconv]='{iconv,charset}.dll' [libintl]='intl-*.dll'
    [pcre2]=pcre2-8.dll [libzlib]=zlib.dll [libpng]=libpng16.dll [libjpeg-turbo]=jpeg8.dll
    [libdeflate]=deflate.dll [libwebp-base]='lib{webp,webpmux,sharpyuv}.dll' [zstd]=zstd.dll
    [liblzma]=liblzma.dll [lcms2]=lcms2.dll
)

# keep_licence NAME VERSION ORIGIN FILE...
keep_licence() {
    mkdir -p "$ROOT/licences/$1"
    echo "$1 $2, from $3" >"$ROOT/licences/$1/VERSION.txt"
    cp -rL "${@:4}" "$ROOT/licences/$1"
}

# Microsoft lets only Visual Studio's users hand on vcruntime140.dll. All that these files take
# from it, Windows has in ucrtbase.dll, so they are pointed there.
ship_without_vcruntime() {
    LC_ALL=C sed 's/VCRUNTIME140\.dll/ucrtbase.dll\x00\x00\x00\x00/' "$1" >"$ROOT/bin/${1##*/}"
}

# from_conda_forge FOLDER PACKAGE...
from_conda_forge() {
    command -v micromamba >/dev/null || {
        echo "The Windows build needs micromamba, to fetch libraries from conda-forge." >&2
        exit 1
    }
    CONDA_OVERRIDE_WIN=10 micromamba create -y --override-channels -c conda-forge --platform win-64 -p "$@"
}

get_prebuilt() {
    from_conda_forge "$WORK/env" "${!SHIPPED[@]}" zlib liblzma-devel
    cd "$WORK/env/Library"
    local package file folder
    for package in "${!SHIPPED[@]}"; do
        folder=$(sed -n 's/.*"extracted_package_dir": "\(.*\)".*/\1/p' ../conda-meta/"$package"-[0-9]*.json)
        keep_licence "$package" "${folder##*/"$package"-}" conda-forge "$folder"/info/licenses/*
        for file in $(cd bin && eval echo "${SHIPPED[$package]}"); do
            ship_without_vcruntime "bin/$file"
        done
    done
    cp -r include/{glib-2.0/*,gio-win32-2.0/*,j*.h,png*.h,libdeflate.h,webp,z*.h,lzma*,lcms2.h} "$ROOT/include"
    # The package lacks this one header.
    sed -f "$HERE/glibconfig.sed" "$(pkg-config --variable=libdir glib-2.0)/glib-2.0/include/glibconfig.h" \
        >"$ROOT/include/glibconfig.h"
    keep_licence mingw-w64 "runtime" Debian /usr/share/doc/mingw-w64-common/copyright
    keep_licence gcc "runtime $($GCC -dumpversion)" Debian /usr/share/doc/gcc-mingw-w64-base/copyright
    mkdir -p "$ROOT/licences/common-licenses" # to which Debian's files only point
    cp /usr/share/common-licenses/{GPL-[23],LGPL-2*} "$ROOT/licences/common-licenses"
}

# The source packages of this system's own archives, listed apart so that its settings stay.
get_index() {
    mkdir -p "$ROOT/apt/lists/partial"
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Identifier: Packages' 'Origin: Debian' | sort -u >"$ROOT/apt/sources.list"
    apt-get "${APT[@]}" update
}

# Goes into the newest version that the mirror has.
unpack() {
    local version
    for version in $(apt-cache "${APT[@]}" showsrc --only-source "$NAME" | sed -n 's/^Version: //p' | sort -rV); do
        apt-get "${APT[@]}" source --download-only --only-source "$NAME=$version" || continue
        dpkg-source -q -x "$NAME"_"${version#*:}".dsc source
        cd source
        [ $# -eq 0 ] || keep_licence "$NAME" "$version" "Debian's source package" debian/copyright "$@"
        return
    done
    echo "Debian's source package $NAME cannot be fetched." >&2
    exit 1
}

compile() {
    $GCC -O2 -D_UCRT -w -I. "$@"
}

archive() {
    $TARGET-ar rcs "$ROOT/lib/lib$1.a" ./*.o
}

# C++ is compiled against the headers of the old C runtime, as Debian's libstdc++ was.
configure() {
    cmake -S . -B out -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=$GCC \
        -DCMAKE_CXX_COMPILER=$TARGET-g++-posix -DCMAKE_C_FLAGS="-O2 -D_UCRT -w" -DCMAKE_CXX_FLAGS="-O2 -w" \
        -DCMAKE_EXE_LINKER_FLAGS="$LINK_FLAGS" -DCMAKE_BUILD_TYPE=None -DBUILD_SHARED_LIBS=OFF \
        -DBUILD_TESTING=OFF -DCMAKE_INSTALL_PREFIX="$ROOT" -DCMAKE_FIND_ROOT_PATH="$ROOT" \
        -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY -DZLIB_LIBRARY="$ROOT/bin/zlib.dll" \
        --no-warn-unused-cli "$@"
}

get_stb() {
    cp "$(pkg-config --variable=includedir stb)/stb_image.h" "$ROOT/include"
    keep_licence stb "$(pkg-config --modversion stb)" Debian /usr/share/doc/libstb-dev/copyright
    compile -DSTB_IMAGE_IMPLEMENTATION -c -x c "$ROOT/include/stb_image.h"
    archive stb
}

get_glew() {
    unpack LICENSE.txt
    compile -O1 -DGLEW_STATIC -DGLEW_NO_GLU -Iinclude -c src/glew.c
    archive glew
    cp -r include/GL "$ROOT/include"
}

get_freeglut() {
    unpack COPYING
    compile -O1 -DFREEGLUT_STATIC -D{WINVER,_WIN32_WINNT}=0x0A00 -DHAVE_{STDINT_H,VFPRINTF} \
        -DNEED_XPARSEGEOMETRY_IMPL -Iinclude -Isrc -c src/{fg_*,mswin/*,util/xparsegeometry_repl}.c
    archive glut
    cp -r include/GL "$ROOT/include"
}

get_jansson() {
    unpack LICENSE
    sed 's/@json_inline@/inline/; s/@json_have_.*@/1/' src/jansson_config.h.in >src/jansson_config.h
    printf '#define HAVE_%s 1\n' STDINT_H UNISTD_H ATOMIC_BUILTINS >jansson_private_config.h
    compile -Isrc -DHAVE_CONFIG_H -c src/*.c
    archive jansson
    cp src/jansson{,_config}.h "$ROOT/include"
}

# As a DLL, which its licence lets a user replace.
get_libexif() {
    unpack COPYING
    echo '#define GETTEXT_PACKAGE "libexif"' >config.h
    echo '#include <stdint.h>' >libexif/_stdint.h
    # shellcheck disable=SC2086 # a word for each flag
    compile -shared -s $LINK_FLAGS libexif/*.c libexif/*/*.c -o "$ROOT/bin/exif.dll"
    mkdir -p "$ROOT/include/libexif"
    cp libexif/*.h "$ROOT/include/libexif"
}

# conda-forge's needs Microsoft's C++ runtime.
get_tiff() {
    unpack LICENSE.md
    : >cmake/PkgConfig.cmake # it fails on these names of libraries, and nothing needs its file
    configure -Dtiff-{tools,tests,contrib,docs}=OFF -D{cxx,jbig,jpeg12,lerc}=OFF -DHAVE_JPEGTURBO_DUAL_MODE_8_12=OFF \
        -DDeflate_LIBRARY="$ROOT/bin/deflate.dll" -DJPEG_LIBRARY="$ROOT/bin/jpeg8.dll" \
        -DLIBLZMA_LIBRARY="$ROOT/bin/liblzma.dll" -DZSTD_LIBRARY="$ROOT/bin/zstd.dll" \
        -DWebP_LIBRARY="$ROOT/bin/libwebp.dll"
    cmake --build out --target install
}

get_imath() {
    unpack LICENSE.md
    configure -DIMATH_LIB_SUFFIX=
    cmake --build out --target install
}

get_openexr() {
    unpack LICENSE.md
    configure -DOPENEXR_LIB_SUFFIX= -DOPENEXR_{BUILD_TOOLS,INSTALL_EXAMPLES}=OFF
    cmake --build out --target OpenEXR
    local part
    for part in Iex IlmThread OpenEXR; do
        cmake --install "out/src/lib/$part"
    done
    cp out/cmake/*Config.h "$ROOT/include/OpenEXR"
}

# For the tests alone, and with only what they use. It goes into FOLDER/ffmpeg.
get_ffmpeg() {
    unpack
    ./configure --target-os=mingw32 --arch=x86_64 --cross-prefix=$TARGET- --cc=$GCC \
        --extra-cflags=-DWIN32_LEAN_AND_MEAN --extra-ldflags=-static \
        --disable-{everything,autodetect,optimizations,asm,doc,debug,network,ffprobe,avdevice} \
        --enable-w32threads --enable-protocol=file,pipe --enable-{de,en}coder=ffv1,rawvideo,dpx,pcm_s16le \
        --enable-{decoder=psd,encoder=wrapped_avframe,parser=dpx} \
        --enable-{de,}muxer=matroska,rawvideo,image2pipe,nut --enable-muxer=framecrc,null \
        --enable-demuxer=image_dpx_pipe,image_psd_pipe \
        --enable-filter=scale,format,setsar,setparams,setpts,settb,select,showinfo,fps,aresample
    make ffmpeg.exe
    mkdir -p "$ROOT/ffmpeg"
    cp ffmpeg.exe "$ROOT/ffmpeg"
}

# For the tests alone too, in FOLDER/python. From 3.12 on it calls what Debian's Wine lacks.
get_python() {
    rm -rf "$ROOT/python"
    from_conda_forge "$ROOT/python" python=3.11 numpy pip pytest
    cp -r "$ROOT"/python/lib/python*/site-packages "$ROOT/python/Lib" # laid out as for Linux
    rm -r "$ROOT/python/lib"
}

# A library is got again only once its own steps have changed.
stamp=$ROOT/got/$NAME
steps=$({ declare -f "get_$NAME"; [ "$NAME" != prebuilt ] || declare -p SHIPPED; } | cksum)
[ "$(cat "$stamp" 2>/dev/null)" != "$steps" ] || exit 0

echo "Getting $NAME for Windows"
rm -rf "$WORK"
mkdir -p "$WORK" "$ROOT"/{bin,got,include,lib}
cd "$WORK"
trap 'tail -n 30 "$WORK.log" >&2' EXIT
("get_$NAME") >"$WORK.log" 2>&1
trap - EXIT
echo "$steps" >"$stamp"
rm -rf "$WORK"
