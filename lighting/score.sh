#!/usr/bin/env bash
# Holds Gloam's images against the path-traced references. See docs/lighting-references.md.
# It needs only bash, coreutils and the gloam program.
set -euo pipefail
export LC_NUMERIC=C

scenes=$(dirname "$(realpath "${BASH_SOURCE[0]}")")/scenes

usage() {
    cat <<'END'
Usage: lighting/score.sh [OPTIONS...] MODE [NAME...] -- GLOAM_COMMAND...
       ./run score [OPTIONS...] [MODE...] [NAME...]

Renders the scenes NAME, or all that have a limit for MODE, and prints each score beside its limit.
MODE is a value of gi.mode: off, traced, lpv or baked. ./run score takes traced if none is given.

  --frames N   frames drawn for each image (default 64)
  --size WxH   256x144 or a whole multiple (default 512x288)
  --keep DIR   leave the images, the pictures of their errors and baked probes there

Exit status: 0 all within their limits, 1 a scene is over or could not be scored, 2 bad usage.
END
}

refuse() {
    echo "score.sh: $1; see --help" >&2
    exit 2
}

frames=64 size=512x288 out='' words=()
while (($# > 0)) && [[ $1 != -- ]]; do
    case $1 in
    -h | --help) usage && exit ;;
    --frames | --size | --keep)
        [[ -n ${2:-} && $2 != -- ]] || refuse "$1 needs a value"
        case $1 in
        --frames) frames=$2 ;;
        --size) size=$2 ;;
        --keep) out=$2 ;;
        esac
        shift
        ;;
    -*) refuse "unknown option '$1'" ;;
    *) words+=("$1") ;;
    esac
    shift
done
((${#words[@]} > 0)) || refuse "a mode is needed"
(($# > 1)) || refuse "the gloam command is needed after --"
[[ $frames =~ ^[1-9][0-9]*$ ]] || refuse "--frames takes a whole number from 1, not '$frames'"
if ! [[ $size =~ ^([1-9][0-9]{2,4})x([1-9][0-9]{2,4})$ ]] ||
    ((BASH_REMATCH[1] % 256 != 0 || BASH_REMATCH[1] * 9 != BASH_REMATCH[2] * 16)); then
    refuse "--size takes 256x144 or a whole multiple, not '$size'"
fi
mode=${words[0]} names=("${words[@]:1}") gloam=("${@:2}")

# Fills `limits` and `limited` from the mode's column.
read_limits() {
    local heading row column
    read -ra heading
    for column in "${!heading[@]}"; do
        [[ $column != 0 && ${heading[column]} == "$mode" ]] || continue
        while read -ra row; do
            [[ ${row[column]} != - ]] || continue
            limits[${row[0]}]=${row[column]%\%}
            limited+=("${row[0]}")
        done
        return
    done
    refuse "the mode is one of ${heading[*]:1}, not '$mode'"
}

# measure NAME: the last line printed is the score, or on failure the reason.
measure() {
    local name reference sky relative_to
    while read -r name reference sky relative_to _ && [[ $name != "$1" ]]; do :; done <"$scenes/manifest.txt"
    [[ $name == "$1" ]] || { echo "it is not in the manifest" && return 1; }

    local scene=$scenes/$name.glb stem=$out/$name.$mode scale=()
    # The references' rough surfaces scatter once.
    local settings=(--set sky.mode=uniform --set "sky.color=$sky" --set material.multiscatter=false)
    if [[ $mode == baked ]]; then
        "${gloam[@]}" bake "$scene" -o "$out/$name.probes" "${settings[@]}" 2>&1 || return
        settings+=(--set "gi.probes=$out/$name.probes")
    fi
    "${gloam[@]}" render "$scene" -o "$stem.pfm" --size "$size" --frames "$frames" --set "gi.mode=$mode" \
        "${settings[@]}" 2>&1 || return
    [[ $relative_to == - ]] || scale=(--relative-to "$scenes/$relative_to.exr")
    "${gloam[@]}" compare "$scenes/$reference.exr" "$stem.pfm" -o "$stem.png" "${scale[@]}" 2>&1
}

# scaled DECIMAL POWER: bash has only integers, so this prints DECIMAL x 10^POWER as one.
scaled() {
    printf '%.0f' "${1}e$2"
}

declare -A limits=()
limited=()
read_limits <"$scenes/limits.txt"
((${#names[@]} > 0)) || names=("${limited[@]}")
for name in "${names[@]}"; do
    [[ -n $name && -n ${limits[$name]:-} ]] || refuse "'$name' has no limit for $mode; these have: ${limited[*]}"
done

if [[ -n $out ]]; then
    mkdir -p -- "$out"
else
    out=$(mktemp -d)
    trap 'rm -rf "$out"' EXIT
fi

failed=()
for name in "${names[@]}"; do
    status=0
    report=$(measure "$name") || status=$?
    score=${report##*$'\n'}
    if ((status != 0)) || ! [[ $score =~ ^[0-9]+\.[0-9]+$ ]]; then
        printf '%-16s no score (exit %d): %s\n' "$name" "$status" "$score"
        failed+=("$name")
        continue
    fi
    verdict=''
    if (($(scaled "$score" 6) > $(scaled "${limits[$name]}" 4))); then
        verdict='   OVER'
        failed+=("$name")
    fi
    printf '%-16s %7.3f%%   limit %4.1f%%%s\n' "$name" "${score}e2" "${limits[$name]}" "$verdict"
done

if ((${#failed[@]} > 0)); then
    echo "$mode: not within their limits: ${failed[*]}"
    exit 1
fi
echo "$mode: all within their limits"
