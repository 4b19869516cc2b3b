# shellcheck shell=bash
# Shared by the checks beside it, which go on in an empty folder.

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
checkout=(-F -e "$root/" -e "$(realpath "$root/.env")/") # for grep
scratch=$(realpath "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit

fail() {
    echo "${0##*/}: $1" >&2
    exit 1
}

# Runs a program with an empty environment, and fails if it loads a library from the checkout.
alone() {
    rm -f loaded.*
    env -i LD_DEBUG=files LD_DEBUG_OUTPUT=loaded "$@" || fail "$1 failed"
    if grep "${checkout[@]}" loaded.*; then
        fail "$1 uses the checkout"
    fi
}

# build_outside CMAKE_ARGS...
build_outside() {
    cp -r "$root/tests/package" source
    cmake -S source -B outside --log-level=WARNING "$@"
    cmake --build outside --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
}

# check_outside RUNNER...: hello gets as far as it can with no display, and own_game plays, draws and ships itself.
check_outside() {
    [[ $(env -i outside/hello 2>&1) == *"there is no display"* ]] || fail "hello does not start"
    mkdir ball
    cat >ball/main.gloam <<'END'
{"format": "gloam level", "version": 1, "settings": {"quality": "low", "gi.mode": "off", "shadows.resolution": 128},
 "entities": [{"name": "Ball", "mesh": {"shape": "sphere"}, "collider": {"shape": "sphere"}, "body": {}}]}
END
    "$@" outside/own_game ball shipped | grep -E '^fell 1\.2' || fail "a user's program does not play, draw and export"
    rm -r ball outside
    mv own_game.png before.png
}

check_shipped() {
    alone shipped/own
    cmp before.png own_game.png
}
