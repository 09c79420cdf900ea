# shellcheck shell=bash
# Reads and writes libraries.lock, for libraries.sh.

LOCK=$HERE/libraries.lock

# locked TARGET: the package, version and checksum of all that this target fetches.
locked() {
    awk -v target="$1" '$1 == target { print $2, $3, $4 }' "$LOCK"
}

# conda_forge FOLDER WORDS...
conda_forge() {
    command -v micromamba >/dev/null || {
        echo "The Windows build needs micromamba, to fetch libraries from conda-forge." >&2
        exit 1
    }
    CONDA_OVERRIDE_WIN=10 micromamba create -y --override-channels -c conda-forge --platform win-64 -p "$@"
}

# from_conda_forge FOLDER: installs this target's packages there. micromamba checks each download
# against the checksum that it records.
from_conda_forge() {
    local specs package version checksum
    mapfile -t specs < <(locked "$NAME" | awk '{ print $1 "=" $2 }')
    conda_forge "$1" --no-deps "${specs[@]}"
    while read -r package version checksum; do
        grep -qF "\"sha256\": \"$checksum\"" "$1/conda-meta/$package-${version/=/-}.json" ||
            { echo "$package $version does not have the checksum in $LOCK." >&2 && exit 1; }
    done < <(locked "$NAME")
}

# from_debian [LICENCE_FILE...]: goes into this target's source.
from_debian() {
    local pin
    pin=$(locked "$NAME")
    [ -n "$pin" ] || { echo "$LOCK lacks $NAME; run 'make windows-lock'." >&2 && exit 1; }
    PIN=$pin unpack "$@"
}

# lock_conda_forge TARGET PACKAGE...: prints lines for the newest of these and all that they need.
lock_conda_forge() {
    conda_forge "$WORK" --dry-run --json "${@:2}" | python3 -c '
import json, sys
for package in json.load(sys.stdin)["actions"]["LINK"]:
    print(sys.argv[1], "{name} {version}={build} {sha256}".format(**package))' "$1" | LC_ALL=C sort
}

# lock_debian TARGET PACKAGE
lock_debian() {
    local version
    version=$(source_versions "$2" | sed -n 1p)
    apt-cache "${APT[@]}" showsrc --only-source "$2" |
        awk -v target="$1" -v package="$2" -v version="$(upstream_version "$version")" '
            length($1) == 64 && index($3, package "_" version ".orig.tar.") == 1 && $3 !~ /asc$/ {
                print target, package, version, $1
            }' | sort -u | grep .
}
