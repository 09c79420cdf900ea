#!/bin/sh
# deb.sh BUILD VERSION: packs what `make install` gives. Needs Debian's dpkg-dev.
set -eu
build=$1
version=$2
architecture=$(dpkg --print-architecture)
libdir=usr/lib/$(dpkg-architecture -qDEB_HOST_MULTIARCH)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/debian/fragsynth

umask 022
${MAKE:-make} --no-print-directory install BUILD="$build" DESTDIR="$root" PREFIX=/usr LIBDIR="/$libdir"
strip --strip-unneeded "$root/usr/bin/fragsynth" "$root/$libdir"/*.so."$version"
strip --strip-debug "$root/$libdir/libfragsynth.a"

mkdir "$root/DEBIAN"
touch "$work/debian/control"
depends=$(cd "$work" && dpkg-shlibdeps -O "$root/usr/bin/fragsynth" "$root/$libdir"/*.so."$version")
echo 'activate-noawait ldconfig' >"$root/DEBIAN/triggers"
cat >"$root/DEBIAN/control" <<CONTROL
Package: fragsynth
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-fragsynth} <${DEBEMAIL:-root@localhost}>
Section: graphics
Priority: optional
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: ${depends#shlibs:Depends=}, libegl-mesa0, libgl1-mesa-dri
Recommends: ffmpeg
Description: example-based image and video synthesis on OpenGL
 Paint one picture, and get other pictures or a whole video in that style.
 It runs on any OpenGL 3.3 driver, and stands in for ebsynth.
CONTROL
dpkg-deb --root-owner-group --build "$root" "$build/fragsynth_${version}_$architecture.deb"
