#!/usr/bin/env bash
# Runs clang-format, shellcheck, ruff, mypy and clang-tidy on the given files, or on all of them.
# Usage: lint.sh BUILD_FOLDER [FILE...]
#
# clang-tidy takes sources in the units that they are compiled in, mostly batches, so that shared headers are parsed once
# for each. A unit that passed is remembered by a hash of all that the result depends on, with the checkout's own path
# left out, so clones share their results.
set -euo pipefail

root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
build=$(realpath -e "$1")
shift
peers_build=$root/build/peers
passes=${XDG_CACHE_HOME:-$HOME/.cache}/gloam/lint
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

list_files() {
    if (($# > 0)); then
        realpath -e -- "$@"
    else
        find "$root"/{.ci,run,apps,bench,demo,examples,include,lighting,src,tests,tools} -type f 2>/dev/null | sort || true
    fi
}

# Copies a build's compile commands and batches into the scratch folder, less the generated sources, which are mostly
# numbers. Prints each source with its unit.
list_units() {
    local build=$1 unit
    sed -E "s|$build/([^ \"]*/Unity/[^ \"]*\.cxx\")|$scratch/\1|" "$build/compile_commands.json" >"$scratch/compile_commands.json"
    while read -r unit; do
        if [[ $unit == "$scratch"/* ]]; then
            mkdir -p "${unit%/*}"
            sed -nE 's|^#include "[^./].*|& // NOLINT(bugprone-suspicious-include)|p' "$build${unit#"$scratch"}" >"$unit"
            sed -E "s|^#include \"([^\"]*).*|$root/\1 $unit|" "$unit"
        else
            echo "$unit $unit"
        fi
    done < <(sed -nE 's/^ *"file": "(.*)",?$/\1/p' "$scratch/compile_commands.json")
}

# Prints nothing for a unit whose includes are unknown; its result is then not remembered.
fingerprint() {
    local unit=$1 inputs
    read -ra inputs < <(grep -m1 -F ": $unit " "$scratch/includes") || return 0
    {
        clang-tidy --version | grep -F version
        grep -F -- "-c $unit\"" "$scratch/compile_commands.json"
        sha256sum "$root/.clang-tidy" "${inputs[@]:1}"
    } | sed "s|$scratch|BUILD|g; s|$build|BUILD|g; s|$root|ROOT|g" | sha256sum | cut -d' ' -f1
}

tidy() {
    local unit=$1 key report name
    key=$(fingerprint "$unit")
    [[ -z $key || ! -e $passes/$key ]] || return 0
    name=${unit#"$root"/}
    echo "clang-tidy ${name#"$scratch"/}"
    if ! report=$(clang-tidy --quiet --config-file "$root/.clang-tidy" -p "$scratch" "$unit" 2>&1); then
        echo "$report"
        return 1
    fi
    [[ -z $key ]] || touch "$passes/$key"
}

# tidy_all BUILD_FOLDER SOURCE...
tidy_all() {
    local build=$1 source status=0
    shift
    mkdir -p "$passes"
    list_units "$build" >"$scratch/units"
    for source; do
        grep -F "$source " "$scratch/units" || {
            echo "${source#"$root"/}: error: no target compiles this source" >&2
            status=1
        }
    done >"$scratch/wanted"
    # One line a unit, listing all that it includes. clang-tidy itself reports a unit that cannot be scanned.
    { clang-scan-deps -compilation-database "$scratch/compile_commands.json" -format make 2>/dev/null || true; } |
        sed -z 's/ *\\\n */ /g; s/\n/ \n/g' >"$scratch/includes"
    export root build passes scratch
    export -f fingerprint tidy
    # shellcheck disable=SC2016 # The inner shell expands it.
    cut -d' ' -f2 "$scratch/wanted" | sort -u |
        xargs -r -d'\n' -n1 -P "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" bash -c 'tidy "$1"' tidy || status=1
    return "$status"
}

# clang-tidy looks for these only in a unit's main file, which for a batch is its list of sources.
check_aliases() {
    local file line name status=0
    while IFS=: read -r file line name; do
        if (($(grep -cw -- "$name" "$file") < 2)); then
            echo "$file:$line: error: '$name' is declared and never used"
            status=1
        fi
    done < <(grep -HnoP '^\s*(namespace \K\w+(?= =)|using (\w*::)+\K\w+(?=;))' "$@")
    return "$status"
}

list_files "$@" >"$scratch/files"
formatted=() scripts=() sources=() peer_sources=() python=() typed=()
while read -r file; do
    case $file in
    "$root"/bench/peers/*.cpp) formatted+=("$file") peer_sources+=("$file") ;;
    *.cpp) formatted+=("$file") sources+=("$file") ;;
    *.h | *.glsl | *.comp | *.vert | *.frag) formatted+=("$file") ;;
    "$root"/tests/*.py) python+=("$file") ;;
    *.py) python+=("$file") typed+=("$file") ;;
    *.sh | */run) scripts+=("$file") ;;
    esac
done <"$scratch/files"

failed=()
((${#formatted[@]} == 0)) || clang-format --dry-run --Werror "${formatted[@]}" || failed+=(clang-format)
((${#scripts[@]} == 0)) || shellcheck --external-sources --source-path="$root" "${scripts[@]}" || failed+=(shellcheck)
if ((${#python[@]} > 0)); then
    ruff check --quiet --no-cache "${python[@]}" || failed+=("ruff check")
    ruff format --quiet --no-cache --diff "${python[@]}" || failed+=("ruff format")
fi
((${#typed[@]} == 0)) || mypy --config-file "$root/pyproject.toml" --cache-dir "$build/mypy" "${typed[@]}" ||
    failed+=(mypy)
((${#sources[@]} == 0)) || check_aliases "${sources[@]}" || failed+=("unused aliases")
# The environment's GCC looks there unasked, so the compile commands do not name it.
((${#sources[@]} == 0)) || CPLUS_INCLUDE_PATH=$root/.env/include tidy_all "$build" "${sources[@]}" ||
    failed+=(clang-tidy)
# The peers' headers are installed only by ./run peers.
if ((${#peer_sources[@]} > 0)) && [[ -e $peers_build/compile_commands.json && -d $root/.cache/peers/ogre ]]; then
    tidy_all "$peers_build" "${peer_sources[@]}" || failed+=("clang-tidy (peers)")
fi

if ((${#failed[@]} > 0)); then
    echo "Lint failed: ${failed[*]}"
    exit 1
fi
echo "Lint passed"
