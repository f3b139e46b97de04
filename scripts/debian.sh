# shellcheck shell=bash
# For the scripts that fetch from Debian's archive. None of this changes the system's own sources or lists.

# Holds what is slow to fetch, for all checkouts.
# shellcheck disable=SC2034 # the scripts that source this use it
cache=${WEIR_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/weir}

# Prints the address of the Debian mirror that apt is set to use.
debian_mirror() {
    # shellcheck disable=SC2016 # apt expands this
    apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p | grep . || {
        echo "apt knows no Debian mirror: this needs a Debian system, on which apt-get update has run" >&2
        return 1
    }
}

# Usage: private_apt apt-get|apt-cache ARGUMENT...
# Runs it on the sources.list of the current folder, and keeps its lists there.
private_apt() {
    mkdir -p lists/partial
    "$1" -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" -o Acquire::Languages=none \
        -o APT::Sandbox::User="$(id -un)" "${@:2}"
}
