# shellcheck shell=bash
# What windows/libraries.sh and python/libraries.sh share. Both take FOLDER and NAME, and build that
# library from Debian's source package. Each has its own configure(), which runs CMake.
set -euo pipefail

ROOT=$(realpath -m "$1")
NAME=$2
WORK=$ROOT/work/$NAME
APT=(-qq -o "Dir::Etc::SourceList=$ROOT/apt/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$ROOT/apt/lists" -o "Dir::Cache=$ROOT/apt")

# The flags for our own code, such as -Werror, are not for these. Make's job server is.
unset CC CXX {C,CPP,CXX,LD}FLAGS MAKEOVERRIDES
export MAKEFLAGS=${MAKEFLAGS-} && MAKEFLAGS=${MAKEFLAGS%%-- *}

# keep_licence NAME VERSION ORIGIN FILE...
keep_licence() {
    mkdir -p "$ROOT/licences/$1"
    echo "$1 $2, from $3" >"$ROOT/licences/$1/VERSION.txt"
    cp -rL "${@:4}" "$ROOT/licences/$1"
}

# The source packages of this system's own archives, listed apart so that its settings stay.
get_index() {
    mkdir -p "$ROOT/apt/lists/partial"
    local origin
    for origin in Debian Ubuntu; do
        # shellcheck disable=SC2016 # apt fills these in
        apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
            'Identifier: Packages' "Origin: $origin"
    done | sort -u >"$ROOT/apt/sources.list"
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

# Debian's build has JBIG-KIT, which is under the GPL.
build_tiff() {
    unpack LICENSE.md
    : >cmake/PkgConfig.cmake # it fails on Windows's names of libraries, and nothing needs its file
    configure -Dtiff-{tools,tests,contrib,docs}=OFF -D{cxx,jbig,jpeg12}=OFF "$@"
    cmake --build out --target install
}

# With decoders alone: Debian's build has the encoder x265, which is under the GPL. It is a shared
# library, which its licence lets a user replace.
build_libheif() {
    unpack COPYING
    configure -DBUILD_SHARED_LIBS=ON -DENABLE_PLUGIN_LOADING=OFF -DWITH_{LIBDE265,DAV1D}=ON \
        -DWITH_{LIBDE265,DAV1D}_PLUGIN=OFF \
        -DWITH_{X265,AOM_ENCODER,AOM_DECODER,SvtEnc,RAV1E,EXAMPLES,GDK_PIXBUF}=OFF "$@"
    cmake --build out --target install
}

# get_once PURPOSE [TEXT]: runs get_NAME, unless its steps and TEXT are as they were the last time.
get_once() {
    local stamp=$ROOT/got/$NAME steps
    steps=$({ declare -f "get_$NAME" "build_$NAME" || true; printf %s "${2-}"; } | cksum)
    [ "$(cat "$stamp" 2>/dev/null)" != "$steps" ] || return 0

    echo "Getting $NAME for $1"
    rm -rf "$WORK"
    mkdir -p "$WORK" "$ROOT"/{bin,got,include,lib}
    cd "$WORK"
    trap 'tail -n 30 "$WORK.log" >&2' EXIT
    ("get_$NAME") >"$WORK.log" 2>&1
    trap - EXIT
    echo "$steps" >"$stamp"
    rm -rf "$WORK"
}
