#!/usr/bin/env bash
# Runs Gloam and its peers back to back and prints a Markdown table. See docs/benchmarks.md.
# It runs from the bundle that build.sh lays out, and needs only bash and coreutils.
set -euo pipefail

bundle=$(dirname "$(realpath "${BASH_SOURCE[0]}")")

usage() {
    cat <<'END'
Usage: compare.sh [OPTIONS] -- GLOAM_COMMAND...
  --row NAME:N     a row to run, such as lights:4096; may be repeated (default: all)
  --out FOLDER     for table.md, and each run's log and picture (default: peers-results)
  --size WxH       in pixels (default 1920x1080)
  --frames N       frames to time (default 100)
  --warm-up N      frames to draw first (default 10)
  --limit SECONDS  the longest that one run may take (default 150)
  --mesa PREFIX    draw on the CPU with the Mesa installed there: two rows, 640x360, 5 frames after 2
END
}

refuse() {
    echo "compare.sh: $1; see --help" >&2
    exit 2
}

read_arguments() {
    rows=() out=peers-results limit=150 mesa="" size="" frames="" warm_up=""
    while (($# > 0)) && [[ $1 != -- ]]; do
        [[ ${2:-} != -- || $1 =~ ^(-h|--help)$ ]] || refuse "'$1' is unknown or lacks its value"
        case $1=${2:-} in
        -h=* | --help=*) usage && exit 0 ;;
        --row=?*) rows+=("$2") ;;
        --out=?*) out=$2 ;;
        --size=?*) size=$2 ;;
        --frames=?*) frames=$2 ;;
        --warm-up=?*) warm_up=$2 ;;
        --limit=?*) limit=$2 ;;
        --mesa=?*) mesa=$(realpath -m "$2") ;;
        *) refuse "'$1' is unknown or lacks its value" ;;
        esac
        shift 2
    done
    (($# > 1)) || refuse "give the command that runs gloam after --"
    gloam=("${@:2}")
}

fill_in_defaults() {
    if [[ -n $mesa ]]; then
        : "${size:=640x360}" "${frames:=5}" "${warm_up:=2}"
        ((${#rows[@]} > 0)) || rows=(lights:4096 instances-lod:6000)
    else
        : "${size:=1920x1080}" "${frames:=100}" "${warm_up:=10}"
        ((${#rows[@]} > 0)) ||
            rows=(lights:{256,4096,12000,65536} instances:{6000,100000} instances-lod:{6000,100000,1000000})
    fi
}

check_arguments() {
    local row positive='[1-9][0-9]{0,8}'
    for row in "${rows[@]}"; do
        [[ $row =~ ^(lights|instances|instances-lod):$positive$ ]] ||
            refuse "the row '$row' is not lights:N, instances:N or instances-lod:N"
    done
    [[ $size =~ ^${positive}x$positive$ ]] || refuse "the size '$size' is not WxH"
    [[ $frames =~ ^$positive$ && $limit =~ ^$positive$ && $warm_up =~ ^(0|$positive)$ ]] ||
        refuse "--frames and --limit take a whole number from 1, and --warm-up one from 0"
    [[ -d $bundle/ogre ]] || refuse "run the copy in build/peers/bundle, or ./run peers"
}

choose_drivers() {
    # Without this, Gloam would fall back on the CPU where the GPU's driver is not found.
    gloam_device=gpu
    peer_environment=()
    [[ -n $mesa ]] || return 0
    gloam_device=cpu
    export VK_DRIVER_FILES=$mesa/share/vulkan/icd.d/lvp_icd.x86_64.json
    [[ -e $VK_DRIVER_FILES && -e $mesa/lib/libEGL_mesa.so.0 ]] || refuse "$mesa lacks lavapipe or llvmpipe"
    # Mesa's own vendor file gives no path, and so might lead to the system's Mesa.
    printf '{"file_format_version":"1.0.0","ICD":{"library_path":"%s"}}\n' "$mesa/lib/libEGL_mesa.so.0" \
        >"$out/egl.json"
    # Mesa needs a newer C++ library than the one that Filament brings.
    peer_environment=("__EGL_VENDOR_LIBRARY_FILENAMES=$(realpath "$out/egl.json")" "LD_PRELOAD=$mesa/lib/libstdc++.so.6")
}

# json_field NAME: from the line of JSON in $output.
json_field() {
    if [[ $output =~ \"$1\":(\"([^\"]*)\"|([0-9.]+)) ]]; then
        echo "${BASH_REMATCH[2]}${BASH_REMATCH[3]}"
    fi
}

three_digits() {
    local whole=${1%.*}
    printf '%.*f' $((${#whole} < 3 ? 3 - ${#whole} : 0)) "$1"
}

# time_run RUN COMMAND...: sets $cell and $output, and succeeds if the cell is a time.
time_run() {
    local log=$out/$1.log status=0
    rm -f "$out/$1.png"
    timeout --foreground --kill-after 5 "$limit" "${@:2}" >"$log" 2>&1 </dev/null || status=$?
    output=$(<"$log")
    if ((status == 0)) && [[ -n $(json_field median_ms) ]]; then
        cell=$(three_digits "$(json_field median_ms)")
        return 0
    fi
    cell=failed
    ((status != 124)) || cell="timed out"
    echo "$1: $cell; see $log" >&2
    return 1
}

# The run_ functions set $cell for the row $scene $count.

run_gloam() {
    local run=$scene-$count-gloam-$1
    if time_run "$run" "${gloam[@]}" bench "$scene" "$count" --size "$size" --frames "$frames" --warm-up "$warm_up" \
        --device "$gloam_device" --set "raster.mode=$1" -o "$out/$run.png"; then
        gloam_line="$("${gloam[@]}" --version) on $(json_field device)"
        gloam_line=${gloam_line^}
    else
        gloam_failed=true
    fi
}

# time_peer ogre|filament KEY=VALUE...
time_peer() {
    local run=$scene-$count-$1
    time_run "$run" env "${peer_environment[@]}" "LD_LIBRARY_PATH=$bundle/$1/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" \
        "$bundle/$1/$1_bench" "$scene" "$count" "width=${size%x*}" "height=${size#*x}" "frames=$frames" \
        "warm_up=$warm_up" "png=$out/$run.png" "${@:2}" || return 1
    if [[ -z $mesa && $output == *llvmpipe* ]]; then
        cell="no GPU"
        return 1
    fi
}

# The peers' tuning is what was fastest on an H100 with 16 cores.
run_ogre() {
    local tuning=()
    if [[ $scene == lights ]] && ((count > 12000)); then
        cell="wrong image"
        return
    fi
    case $scene:$count in
    lights:256 | lights:4096) tuning=(grid=24x12x1 threads=0) ;;
    instances:6000) tuning=(threads=0) ;;
    esac
    if time_peer ogre "${tuning[@]}"; then
        ogre_line="$(json_field engine) on $(json_field device)"
    fi
}

run_filament() {
    local tiles=12
    [[ $scene != lights ]] || tiles=4
    if [[ $scene == instances-lod ]]; then
        cell=unsupported
    elif [[ $scene == lights ]] && ((count > 256)); then
        cell="wrong image"
    elif ((count > 6000)); then
        cell="too large"
    elif time_peer filament "tiles=$tiles" "pipelined=$((frames < 30 ? frames : 30))"; then
        cell+=" ($(three_digits "$(json_field pipelined_ms)"))"
        filament_line=$(json_field engine)
        # Filament names its device only in its log.
        [[ ! $output =~ "Selected physical device '"([^\']*) ]] || filament_line+=" on ${BASH_REMATCH[1]}"
        [[ ! $output =~ "Vulkan device driver: "([[:print:]]*) ]] || filament_line+=", driver ${BASH_REMATCH[1]}"
        filament_line+="; in brackets, the mean of frames that are not awaited one by one"
    fi
}

# Each row is written once it is known, so a run that is cut short keeps what it has.
report() {
    echo "$1"
    echo "$1" >>"$out/table.md"
}

export LC_NUMERIC=C
read_arguments "$@"
fill_in_defaults
check_arguments
mkdir -p "$out"
choose_drivers

: >"$out/table.md"
gloam_line="" ogre_line="" filament_line="" gloam_failed=false
report "| Scene | Gloam auto | Gloam hardware | Ogre-Next | Filament |"
report "|---|--:|--:|--:|--:|"
for row in "${rows[@]}"; do
    scene=${row%:*} count=${row#*:}
    cells=()
    run_gloam auto
    cells+=("$cell")
    run_gloam hardware
    cells+=("$cell")
    run_ogre
    cells+=("$cell")
    run_filament
    cells+=("$cell")
    report "| \`$scene $count\` |$(printf ' %s |' "${cells[@]}")"
done
report ""
report "Median ms of $frames frames after $warm_up, at $size, with $(nproc) CPU cores."
report ""
for line in "$gloam_line" "$ogre_line" "$filament_line"; do
    [[ -z $line ]] || report "- $line"
done
[[ $gloam_failed == false ]]
