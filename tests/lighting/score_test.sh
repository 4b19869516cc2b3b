#!/usr/bin/env bash
# Tests the scorer against a stand-in for gloam. Usage: score_test.sh PATH/TO/score.sh
set -euo pipefail

scorer=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cat >gloam <<'END'
echo "$*" >>calls
[[ $1 != "${FAIL:-}" ]] || { echo "error: it broke" >&2; exit 3; }
for word; do
    [[ $word != *.glb && $word != *.exr || -f $word ]] || { echo "error: no $word" >&2; exit 2; }
done
[[ $1 != compare ]] || printf 'pixels scored: 100%%\n%s\n' "${SCORE:-0.000000}"
END

fail() {
    echo "line ${BASH_LINENO[1]}: $1"
    exit 1
}

# expect STATUS PATTERN ARGUMENTS...
expect() {
    local status=0 output
    rm -f calls
    output=$(bash "$scorer" "${@:3}" -- bash gloam 2>&1) || status=$?
    [[ $status == "$1" && $output =~ $2 ]] || fail "exit $status: $output"
}

expect_call() {
    grep -qE -- "$1" calls || fail "no call like '$1' in: $(<calls)"
}

# Every scene that has a limit has its files.
for mode in off traced lpv baked; do
    expect 0 "$mode: all within" "$mode"
done

SCORE=0.001000 expect 0 'leak +0.100% +limit +0.1%' traced leak
expect_call '^compare .*/leak.exr .* --relative-to .*/leak_lit.exr$'
SCORE=0.001001 expect 1 'OVER.*not within their limits: leak$' traced leak cornell
SCORE=inf expect 1 'no score' traced cornell
FAIL=render expect 1 'no score \(exit 3\): error: it broke' traced cornell
FAIL=bake expect 1 'no score \(exit 3\)' baked cornell

expect 0 '' --frames 3 --size 768x432 --keep 'a folder' baked courtyard
expect_call '^bake .*/courtyard.glb -o a folder/courtyard.probes .*sky.color=0.5,0.7,1 '
expect_call '^render .* --size 768x432 --frames 3 --set gi.mode=baked .*gi.probes=a folder/courtyard.probes$'
expect 0 '' traced sunroom_far
expect_call '^render .*/sunroom_far.glb '
expect_call '^compare .*/sunroom.exr '

expect 2 'a mode is needed'
expect 2 'one of off traced lpv baked' name
expect 2 "'spheres' has no limit for lpv" lpv spheres
expect 2 'whole multiple' --size 640x360 traced
expect 2 'whole number' --frames 0 traced
expect 2 'needs a value' traced --keep
expect 2 'unknown option' --fast traced
