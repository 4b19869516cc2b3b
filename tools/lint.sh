#!/usr/bin/env bash
# Runs clang-format, shellcheck, ruff, mypy and clang-tidy on the given files, or on all of them.
# Usage: lint.sh BUILD_FOLDER [FILE...]
#
# A source that passed clang-tidy is remembered by a hash of all that the result depends on, with
# the checkout's own path left out, so clones share their results.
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

# Prints nothing for a source whose includes are unknown; its result is then not remembered.
fingerprint() {
    local file=$1 inputs
    read -ra inputs < <(grep -m1 -F ": $file " "$scratch/includes") || return 0
    {
        clang-tidy --version | grep -F version
        clang-tidy --dump-config "$file" --
        grep -F -- "-c $file\"" "$build/compile_commands.json"
        sha256sum "${inputs[@]:1}"
    } | sed "s|$build|BUILD|g; s|$root|ROOT|g" | sha256sum | cut -d' ' -f1
}

# Parsing other people's headers is most of clang-tidy's time, so those that most sources share are parsed once.
# Prints the arguments that use them, or nothing for a source that is compiled in another way.
precompiled_headers() {
    local file=$1 header name=common headers=(algorithm array chrono cmath filesystem functional map memory numeric
        optional random ranges set span string unordered_map variant vector fmt/format.h glm/glm.hpp
        glm/gtc/quaternion.hpp glm/ext/matrix_transform.hpp)
    grep -F -- "-c $file\"" "$build/compile_commands.json" | grep -E -- " -O2 .* -std=c\+\+20 " | grep -qvE -- " -(O3|[mf][a-zP])" || return 0
    for header in gmock/gmock.h nlohmann/json.hpp vulkan/vulkan.h; do
        if grep -m1 -F ": $file " "$scratch/includes" | grep -qF "/$header "; then
            headers+=("$header") name+=-${header%/*}
        fi
    done
    (
        flock 9
        [[ -e $scratch/$name.pch ]] || {
            printf '#include <%s>\n' "${headers[@]}" >"$scratch/$name.h"
            clang++-22 -std=c++20 -O2 -DNDEBUG -DFMT_SHARED -fpch-instantiate-templates -x c++-header "$scratch/$name.h" \
                -o "$scratch/$name.pch"
        }
    ) 9>"$scratch/$name.lock"
    printf -- '--extra-arg=%s\n' -include-pch "$scratch/$name.pch"
}

tidy() {
    local file=$1 key report options
    key=$(fingerprint "$file")
    [[ -z $key || ! -e $passes/$key ]] || return 0
    echo "clang-tidy ${file#"$root"/}"
    mapfile -t options < <(precompiled_headers "$file")
    if ! report=$(clang-tidy --quiet -p "$build" "${options[@]}" "$file" 2>&1); then
        echo "$report"
        return 1
    fi
    [[ -z $key ]] || touch "$passes/$key"
}

# tidy_all BUILD_FOLDER SOURCE...
tidy_all() {
    local build=$1
    shift
    mkdir -p "$passes"
    # One line a source, listing all that it includes. clang-tidy itself reports a source that cannot be scanned.
    { clang-scan-deps -compilation-database "$build/compile_commands.json" -format make 2>/dev/null || true; } |
        sed -z 's/ *\\\n */ /g; s/\n/ \n/g' >"$scratch/includes"
    export root build passes scratch
    export -f fingerprint precompiled_headers tidy
    # shellcheck disable=SC2016 # The inner shell expands it.
    printf '%s\0' "$@" | xargs -0 -n1 -P "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" bash -c 'tidy "$1"' tidy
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
((${#scripts[@]} == 0)) || shellcheck "${scripts[@]}" || failed+=(shellcheck)
if ((${#python[@]} > 0)); then
    ruff check --quiet --no-cache "${python[@]}" || failed+=("ruff check")
    ruff format --quiet --no-cache --diff "${python[@]}" || failed+=("ruff format")
fi
((${#typed[@]} == 0)) || mypy --config-file "$root/pyproject.toml" --cache-dir "$build/mypy" "${typed[@]}" ||
    failed+=(mypy)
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
