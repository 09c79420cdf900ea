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

# source_versions PACKAGE: those that the mirror has, the newest first.
source_versions() {
    apt-cache "${APT[@]}" showsrc --only-source "$1" | sed -n 's/^Version: //p' | sort -rV
}

upstream_version() {
    local version=${1#*:}
    echo "${version%-*}"
}

# unpack [LICENCE_FILE...]: goes into the newest version that the mirror has. PIN, if set, names a
# package, its upstream version and the SHA-256 of that release's archive. Debian's revision is
# never pinned, since the mirror drops it when a security patch comes out.
unpack() {
    local package upstream checksum version
    read -r package upstream checksum <<<"${PIN:-$NAME}"
    for version in $(source_versions "$package"); do
        [ -z "$upstream" ] || [ "$(upstream_version "$version")" = "$upstream" ] || continue
        apt-get "${APT[@]}" source --download-only --only-source "$package=$version" || continue
        [ -z "$checksum" ] || sha256sum ./*.orig.tar.* | grep "^$checksum " ||
            { echo "$package $upstream does not have the checksum that is pinned." >&2 && exit 1; }
        dpkg-source -q -x "$package"_"${version#*:}".dsc source
        cd source
        [ $# -eq 0 ] || keep_licence "$NAME" "$version" "Debian's source package" debian/copyright "$@"
        return
    done
    echo "Debian's source package $package${upstream:+ $upstream} cannot be fetched." >&2
    exit 1
}

# These two run in the unpacked source.

# Debian's build has JBIG-KIT, which is under the GPL.
build_tiff() {
    : >cmake/PkgConfig.cmake # it fails on Windows's names of libraries, and nothing needs its file
    configure -Dtiff-{tools,tests,contrib,docs}=OFF -D{cxx,jbig,jpeg12}=OFF "$@"
    cmake --build out --target install
}

# With decoders alone: Debian's build has the encoder x265, which is under the GPL. It is a shared
# library, which its licence lets a user replace.
build_libheif() {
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
