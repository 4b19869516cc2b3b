#!/usr/bin/env bash
# Tests ./run's set-up on copies of it, with a mock installer that is "downloaded" from a local file.
# Usage: run_test.sh PROJECT_ROOT
set -euo pipefail

project=$1
mock=$project/tests/setup/mock_installer.sh
scratch=$(realpath "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "FAILED $test: $1"
    tail -n 20 out err log
    exit 1
}

expect_text() { grep -qF -- "$2" "$1" || fail "$1 lacks '$2'"; }
expect_same() { [[ $1 == "$2" ]] || fail "'$1' is not '$2'"; }
expect_absent() { [[ ! -e $1 ]] || fail "$1 exists"; }
installer_calls() { cut -d' ' -f1,2 log | paste -sd,; }

pin() {
    sed -i "s|^micromamba_$1=.*|micromamba_$1=$2|" "$checkout/tools/environment.sh"
}

# A checkout that has never been set up, and a PATH with no installer on it.
prepare() {
    checkout=$PWD/checkout
    mkdir -p "$checkout/tools" bin
    cp "$project"/{run,environment.yml,CMakePresets.json} "$checkout"
    cp "$project/tools/environment.sh" "$checkout/tools"
    cp "$mock" download
    pin url "file://$PWD/download"
    pin sha256 "$(sha256sum <download | cut -d' ' -f1)"
    touch out err log
    ! grep -q 'https\?://' "$checkout/tools/environment.sh" || fail "the copy could still reach the network"
    for tool in bash cat chmod curl dirname flock mkdir mv realpath rm sed sha256sum touch uname; do
        ln -s "$(type -P "$tool")" bin/
    done
}

# run STATUS ARGS...: calls ./run from outside the checkout, with only the variables in `variables`.
run() {
    local status=0
    env -i PATH="$PWD/bin" MOCK_LOG="$PWD/log" "${variables[@]}" "$checkout/run" "${@:2}" >out 2>err || status=$?
    expect_same "exit $status" "exit $1"
    variables=()
}

test_fetches_micromamba_and_installs_once_from_conda_forge() {
    run 0 build
    run 0 build
    expect_same "$(installer_calls)" "micromamba create"
    expect_text log "--prefix $checkout/.env --override-channels --channel conda-forge gxx="
    expect_same "$(grep -o = log | wc -l)" "$(grep -c '^  - .*=' "$checkout/environment.yml")"
}

test_never_runs_a_download_with_the_wrong_checksum() {
    echo "# changed on the way" >>download
    run 1 build
    expect_text err "wrong checksum"
    expect_same "$(installer_calls)" ""
    expect_absent "$checkout/.cache/micromamba"
    expect_absent "$checkout/.cache/micromamba.part"
}

test_explains_a_failed_download() {
    rm download
    run 1 build
    expect_text err "put micromamba, mamba or conda on PATH"
}

test_prefers_installers_on_the_path() {
    for name in conda mamba micromamba; do
        install "$mock" "bin/$name"
        rm -rf "$checkout/.env"
        run 0 build
    done
    expect_same "$(installer_calls)" "conda create,mamba create,micromamba create"
    expect_absent "$checkout/.cache/micromamba"
}

test_starts_again_after_a_half_made_environment() {
    variables=(MOCK_FAIL=1)
    run 1 build
    touch "$checkout/.env/debris"
    run 0 build
    expect_same "$(installer_calls)" "micromamba create,micromamba create"
    expect_absent "$checkout/.env/debris"
}

test_updates_and_rebuilds_when_the_packages_change() {
    run 0 build
    touch -d '1 hour ago' "$checkout"/build/release/{build.ninja,stale.o}
    echo "  - extra=1.0  # a comment" >>"$checkout/environment.yml"
    run 0 build
    expect_same "$(installer_calls)" "micromamba create,micromamba install"
    expect_text log " extra=1.0"
    expect_absent "$checkout/build/release/stale.o"
}

test_repeats_a_failed_update_even_if_the_change_is_undone() {
    run 0 build
    echo "  - extra=1.0" >>"$checkout/environment.yml"
    variables=(MOCK_FAIL=1)
    run 1 build
    cp "$project/environment.yml" "$checkout"
    run 0 build
    expect_same "$(installer_calls)" "micromamba create,micromamba install,micromamba install"
}

test_makes_the_environment_again_in_a_moved_checkout() {
    run 0 build
    mv "$checkout" moved
    checkout=$PWD/moved
    run 0 build
    expect_same "$(installer_calls)" "micromamba create,micromamba create"
}

test_explains_that_the_path_cannot_have_spaces() {
    mv "$checkout" "my games"
    checkout="$PWD/my games"
    run 1 build
    expect_text err "path with spaces"
}

test_gloam_keeps_its_output_status_and_the_callers_folder() {
    variables=(MOCK_STATUS=2)
    run 2 gloam info --json
    expect_same "$(<out)" "gloam info --json in $PWD"
    expect_text err "installer chatter"
    expect_text err "build chatter"
}

test_shows_the_demo_in_a_window_or_else_a_file() {
    variables=(DISPLAY=:0)
    run 0
    expect_text out "gloam play $checkout/sample/demo.gloam"
    run 0
    expect_text out "sample/demo.gloam --camera shore -o demo.png"
    expect_text out "no display"
}

test_refuses_an_unknown_command_before_installing() {
    run 2 biuld
    expect_text err "unknown command 'biuld'"
    expect_absent "$checkout/.env"
}

for test in $(compgen -A function test_); do
    mkdir "$scratch/$test"
    cd "$scratch/$test"
    variables=()
    prepare
    "$test"
    echo "passed $test"
done
