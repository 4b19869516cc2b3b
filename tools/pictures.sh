#!/usr/bin/env bash
# Redraws the manual's pictures. See docs/documentation.md.
set -euo pipefail

root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")

usage() {
    cat <<'END'
Usage:
  pictures.sh [OPTIONS] [-- GLOAM]                       both steps, and then the editor's pictures
  pictures.sh draw FOLDER [OPTIONS] [-- GLOAM_COMMAND...]  write PNGs; it needs no display, but is slow without a GPU
  pictures.sh compose FOLDER                             turn those into docs/*.jpg, with ImageMagick

  --sponza FILE   Sponza's .gltf file. Without it, shafts.jpg is left as it is
  --only NAME     Just docs/NAME.jpg, of those that draw writes
  --jobs N        Pictures that are drawn at once (default: one for each core)
END
}

refuse() {
    echo "pictures.sh: $1; see --help" >&2
    exit 2
}

wanted=()

# start FILE SIZE GLOAM_ARGS...: the files NAME.1, NAME.2 and so on are the tiles of one picture.
start() {
    local file=$1 size=$2
    shift 2
    [[ ${file%.*} == "${only:-${file%.*}}" ]] || return 0
    while (($(jobs -rp | wc -l) >= jobs)); do wait -n || true; done
    wanted+=("$folder/$file.png")
    rm -f "$folder/$file.png"
    "${gloam[@]}" "$@" --size "$size" -o "$folder/$file.png" &
}

picture() { start "$1" 1280x720 render "${@:2}" --frames 32; }
tile() { start "$1" 800x450 render "${@:2}" --frames 32; }
# replay FILE LEVEL RECORDING FRAME
replay() { start "$1" 800x450 play "$root/sample/$2" --headless --replay "$root/sample/$3" --frames "$4"; }

draw() {
    local demo=$root/sample/demo.gloam file status=0
    mkdir -p "$folder"

    # The slowest come first.
    replay game.3 main.gloam game/win.txt 2223
    replay demo.5 demo.gloam demo/tour.txt 1590
    picture forest demo:forest
    picture island demo:island --time 7
    picture shore "$demo" --camera shore
    picture terrain demo:terrain

    tile demo.1 "$demo" --camera above
    replay demo.2 demo.gloam demo/tour.txt 280
    tile demo.3 "$demo" --camera yard
    tile demo.4 "$demo" --camera 'great hall'
    tile demo.6 "$demo" --camera lights
    replay game.1 main.gloam game/win.txt 20
    replay game.2 main.gloam game/win.txt 485

    tile sky.1 demo:sky --set day.hour=5.82
    tile sky.2 demo:sky --set day.hour=12
    tile sky.3 demo:sky --set day.hour=17.9
    tile sky.4 demo:sky --set day.hour=20.4 --set day.moon_phase=0.14 --set clouds.seed=4

    picture character demo:character --time 1.9
    picture courtyard demo:courtyard
    picture flag demo:cloth --time 6 --set wind.gusts=0.5
    picture mannequin "$root/tools/pictures/mannequin.gloam"
    picture particles demo:particles --time 0.15
    if [[ -n $sponza ]]; then
        picture shafts "$sponza" --eye -11,5.3,4 --target -8.6,5.3,0 --set fog.mode=volumetric --set fog.extinction=0.07 \
            --set day.hour=7.6 --set day.latitude=0 --set day.date=80 --set day.north=-2 \
            --set post.tone_mapper=neutral --set post.exposure_compensation=-0.3
    elif [[ ${only:-shafts} == shafts ]]; then
        echo "shafts is left out: it needs --sponza" >&2
    fi

    ((${#wanted[@]} > 0)) || refuse "there is nothing to draw"
    wait
    for file in "${wanted[@]}"; do
        [[ -e $file ]] || { echo "$file was not drawn" >&2 && status=1; }
    done
    return "$status"
}

compose() {
    local first name tiles jpeg=(-alpha off -strip -quality 90 -define jpeg:extent=240KB)
    shopt -s nullglob
    for first in "$folder"/*.png; do
        name=$(basename "$first" .png)
        case $name in
        *.1)
            name=${name%.1} tiles=("$folder/$name".*.png)
            montage "${tiles[@]}" -tile $((${#tiles[@]} % 3 ? 2 : 3))x -geometry 640x360+0+0 miff:- |
                convert miff:- "${jpeg[@]}" "$root/docs/$name.jpg"
            ;;
        *.*) continue ;;
        *) convert "$first" "${jpeg[@]}" "$root/docs/$name.jpg" ;;
        esac
        echo "docs/$name.jpg"
    done
    [[ -n ${name:-} ]] || refuse "$folder holds no PNG"
}

step=all folder='' sponza='' only='' jobs=$(nproc) gloam=("$root/build/release/bin/gloam")
if [[ ${1:-} =~ ^(draw|compose)$ ]]; then
    (($# > 1)) || refuse "$1 takes a folder"
    step=$1 folder=$2
    shift 2
fi
while (($# > 0)); do
    case $1 in
    -h | --help) usage && exit ;;
    --sponza | --only | --jobs)
        (($# > 1)) || refuse "$1 takes a value"
        declare "${1#--}=$2"
        shift 2
        ;;
    --)
        (($# > 1)) || refuse "a command must follow --"
        gloam=("${@:2}")
        break
        ;;
    *) refuse "unknown argument '$1'" ;;
    esac
done
[[ $jobs =~ ^[1-9][0-9]*$ ]] || refuse "--jobs takes a number from 1"

if [[ $step == all ]]; then
    ((${#gloam[@]} == 1)) || refuse "the editor's pictures need the program itself, not a command"
    folder=$(mktemp -d)
    trap 'rm -rf "$folder"' EXIT
    draw
    compose
    [[ -n $only ]] || bash "$root/tools/pictures/editor.sh" "${gloam[0]}"
else
    "$step"
fi
