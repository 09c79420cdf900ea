#!/bin/bash
# libraries.sh FOLDER NAME: fetches or builds one library for Windows, into FOLDER's bin, include,
# lib and licences. targets.mk has their order, and libraries.lock their versions.
# libraries.sh FOLDER lock NAME...: pins the newest versions. The names are those built from source.
set -euo pipefail

HERE=$(realpath "$(dirname "$0")")
# shellcheck source=src/packaging/from_source.sh
source "$HERE/../from_source.sh"
# shellcheck source=src/packaging/windows/lock.sh
source "$HERE/lock.sh"
TARGET=x86_64-w64-mingw32
GCC=$TARGET-gcc-posix
LINK_FLAGS="-static -specs=$HERE/ucrt.specs"

# Each package of conda-forge whose DLLs are shipped, and those DLLs.
declare -A SHIPPED=(
    [libglib]='g{io,lib,module,object}-2.0-0.dll gspawn-win64-helper{,-console}.exe'
    [libffi]='ffi-*.dll' [libiconv]='{iconv,charset}.dll' [libintl]='intl-*.dll'
    [pcre2]=pcre2-8.dll [libzlib]=zlib.dll [libpng]=libpng16.dll [libjpeg-turbo]=jpeg8.dll
    [libdeflate]=deflate.dll [libwebp-base]='lib{webp,webpmux,webpdemux,sharpyuv}.dll'
    [zstd]=zstd.dll [liblzma]=liblzma.dll [lcms2]=lcms2.dll
)

# Microsoft lets only Visual Studio's users hand on vcruntime140.dll. All that these files take
# from it, Windows has in ucrtbase.dll, so they are pointed there.
ship_without_vcruntime() {
    LC_ALL=C sed 's/VCRUNTIME140\.dll/ucrtbase.dll\x00\x00\x00\x00/' "$1" >"$ROOT/bin/${1##*/}"
}

get_prebuilt() {
    from_conda_forge "$WORK/env"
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
    from_debian LICENSE
    cp stb_image.h "$ROOT/include"
    compile -DSTB_IMAGE_IMPLEMENTATION -c -x c "$ROOT/include/stb_image.h"
    archive stb
}

get_glew() {
    from_debian LICENSE.txt
    compile -O1 -DGLEW_STATIC -DGLEW_NO_GLU -Iinclude -c src/glew.c
    archive glew
    cp -r include/GL "$ROOT/include"
}

get_freeglut() {
    from_debian COPYING
    compile -O1 -DFREEGLUT_STATIC -D{WINVER,_WIN32_WINNT}=0x0A00 -DHAVE_{STDINT_H,VFPRINTF} \
        -DNEED_XPARSEGEOMETRY_IMPL -Iinclude -Isrc -c src/{fg_*,mswin/*,util/xparsegeometry_repl}.c
    archive glut
    cp -r include/GL "$ROOT/include"
}

get_jansson() {
    from_debian LICENSE
    sed 's/@json_inline@/inline/; s/@json_have_.*@/1/' src/jansson_config.h.in >src/jansson_config.h
    printf '#define HAVE_%s 1\n' STDINT_H UNISTD_H ATOMIC_BUILTINS >jansson_private_config.h
    compile -Isrc -DHAVE_CONFIG_H -c src/*.c
    archive jansson
    cp src/jansson{,_config}.h "$ROOT/include"
}

# As a DLL, which its licence lets a user replace.
get_libexif() {
    from_debian COPYING
    echo '#define GETTEXT_PACKAGE "libexif"' >config.h
    echo '#include <stdint.h>' >libexif/_stdint.h
    # shellcheck disable=SC2086 # a word for each flag
    compile -shared -s $LINK_FLAGS libexif/*.c libexif/*/*.c -o "$ROOT/bin/exif.dll"
    mkdir -p "$ROOT/include/libexif"
    cp libexif/*.h "$ROOT/include/libexif"
}

# conda-forge's needs Microsoft's C++ runtime.
get_tiff() {
    from_debian LICENSE.md
    build_tiff -Dlerc=OFF -DHAVE_JPEGTURBO_DUAL_MODE_8_12=OFF \
        -DDeflate_LIBRARY="$ROOT/bin/deflate.dll" -DJPEG_LIBRARY="$ROOT/bin/jpeg8.dll" \
        -DLIBLZMA_LIBRARY="$ROOT/bin/liblzma.dll" -DZSTD_LIBRARY="$ROOT/bin/zstd.dll" \
        -DWebP_LIBRARY="$ROOT/bin/libwebp.dll"
}

get_dav1d() {
    from_debian COPYING
    printf '%s\n' '[binaries]' "c = '$GCC'" "ar = '$TARGET-ar'" "windres = '$TARGET-windres'" '[host_machine]' \
        "system = 'windows'" "cpu_family = 'x86_64'" "cpu = 'x86_64'" "endian = 'little'" >cross.ini
    meson setup out --cross-file cross.ini --prefix "$ROOT" --libdir lib --default-library static \
        --buildtype plain -Dc_args='-O1 -DNDEBUG' -Denable_{asm,tools,tests}=false
    meson install -C out
}

# It goes into libheif's DLL.
get_libde265() {
    from_debian COPYING
    : >libde265/encoder/CMakeLists.txt # which no option turns off
    configure -DENABLE_{SDL,DECODER}=OFF -DDISABLE_SSE=ON
    cmake --build out --target install
}

get_libheif() {
    from_debian COPYING
    # Debian's libpthread.a calls setjmp by its old name.
    build_libheif -DCMAKE_CXX_FLAGS='-O1 -w -DLIBDE265_STATIC_BUILD' \
        -DCMAKE_SHARED_LINKER_FLAGS="-s $LINK_FLAGS -Wl,-u,__intrinsic_setjmp,--defsym,_setjmp=__intrinsic_setjmp"
}

get_imath() {
    from_debian LICENSE.md
    configure -DIMATH_LIB_SUFFIX=
    cmake --build out --target install
}

get_openexr() {
    from_debian LICENSE.md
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
    from_debian
    ./configure --target-os=mingw32 --arch=x86_64 --cross-prefix=$TARGET- --cc=$GCC \
        --extra-cflags=-DWIN32_LEAN_AND_MEAN --extra-ldflags=-static \
        --disable-{everything,autodetect,optimizations,asm,doc,debug,network,avdevice} \
        --enable-w32threads --enable-protocol=file,pipe --enable-{de,en}coder=ffv1,rawvideo,dpx,pcm_s16le \
        --enable-{decoder=psd,encoder=wrapped_avframe,parser=dpx} \
        --enable-{de,}muxer=matroska,rawvideo,image2pipe,nut --enable-muxer=framecrc,null \
        --enable-demuxer=ffmetadata,image_dpx_pipe,image_psd_pipe \
        --enable-filter=scale,format,setsar,setparams,setpts,settb,select,showinfo,fps,aresample
    make {ffmpeg,ffprobe}.exe
    mkdir -p "$ROOT/ffmpeg"
    cp {ffmpeg,ffprobe}.exe "$ROOT/ffmpeg"
}

# For the tests alone too, in FOLDER/python.
get_python() {
    rm -rf "$ROOT/python"
    from_conda_forge "$ROOT/python"
    cp -r "$ROOT"/python/lib/python*/site-packages "$ROOT/python/Lib" # laid out as for Linux
    rm -r "$ROOT/python/lib"
}

# write_lock NAME...
write_lock() {
    echo "# What the Windows build fetches: target, package, version and SHA-256. 'make windows-lock' writes it."
    for name in "$@"; do lock_debian "$name" "$name"; done
    lock_debian stb libstb
    lock_conda_forge prebuilt "${!SHIPPED[@]}" zlib liblzma-devel
    lock_conda_forge python python=3.11 numpy pip pytest # 3.12 calls what Debian's Wine lacks
}

if [ "$NAME" = lock ]; then
    mkdir -p "$ROOT/work"
    get_index
    write_lock "${@:3}" >"$WORK.new"
    cp "$WORK.new" "$LOCK"
else
    get_once Windows "$(locked "$NAME"; [ "$NAME" != prebuilt ] || declare -p SHIPPED)"
fi
