#!/usr/bin/env bash
# Follows docs/first-level.md by mouse and keys, and redraws its pictures, navigation.jpg and menu.jpg. Then it opens the
# demo for editor.jpg. It draws on the CPU, and needs Xvfb, xdotool, xwd and ImageMagick.
# Usage: editor.sh GLOAM [first-level | demo]
set -euo pipefail

root=$(dirname "$(realpath "${BASH_SOURCE[0]}")")/../..
gloam=$(realpath -e "$1") part=${2:-}
scratch=$(mktemp -d)
editor='' server='' window=''
trap 'kill $editor $server 2>/dev/null; wait; rm -rf "$scratch"' EXIT

mkfifo "$scratch/display"
Xvfb -displayfd 3 -screen 0 1440x900x24 -nolisten tcp -noreset 3>"$scratch/display" 2>/dev/null &
server=$!
read -r number <"$scratch/display"
export DISPLAY=:$number XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch ALSOFT_DRIVERS=null
mkdir "$scratch/gloam"

# Waits until the picture has changed so many times, which temporal anti-aliasing makes it do in every frame.
frames() {
    local left=$1 old new
    old=$(xwd -silent -id "$window" | cksum)
    while ((left > 0)); do
        sleep 0.4
        new=$(xwd -silent -id "$window" | cksum)
        [[ $new == "$old" ]] || left=$((left - 1))
        old=$new
    done
}

# open_editor PREFERENCES ARGS...
open_editor() {
    tr ' ' '\n' <<<"$1" >"$scratch/gloam/editor.txt"
    "$gloam" edit "${@:2}" --device cpu --strict --set post.anti_aliasing=taa &
    editor=$!
    window=$(timeout 600 xdotool search --sync --onlyvisible --name ' - Gloam$')
    xdotool windowmove "$window" 0 0 windowfocus "$window"
    frames 2
}

quit_editor() {
    xdotool key ctrl+q
    wait "$editor"
    editor=''
}

# The editor takes the press and the release of a key or button in frames of their own.
press() {
    for key in "$@"; do
        xdotool key "$key"
        frames 2
    done
}
point() { xdotool mousemove "$1" "$2" && frames 1; }
click() { xdotool mousemove "$1" "$2" click 1 && frames 3; }
enter() { xdotool type "$1" && xdotool key Return && frames $((${#1} + 3)); }

# drag X Y TO_X TO_Y [FRAMES [BUTTON]]
drag() {
    xdotool mousemove "$1" "$2" mousedown "${6:-1}"
    frames 2
    xdotool mousemove "$3" "$4"
    frames "${5:-2}"
    xdotool mouseup "${6:-1}"
    frames 1
}

# picture NAME [IMAGEMAGICK_OPTIONS...]
picture() {
    frames 8
    import -window "$window" "${@:2}" -sampling-factor 1x1 -define jpeg:extent=145KB "$root/docs/$1.jpg"
    echo "docs/$1.jpg"
}

draw_first_level() {
    local garden=$scratch/garden
    "$gloam" new "$garden"
    open_editor 'outliner_width=190 inspector_width=300 shelf_height=150' "$garden" --size 1200x720 \
        --set quality=low --set post.render_scale=1

    press b
    drag 443 254 451 300
    press 4
    click 492 261
    press 5
    click 432 281
    click 368 262
    point 477 215
    press shift+a
    enter lamp
    picture first-level-room

    press b Page_Up 2
    drag 443 254 451 300
    press Page_Down v bracketright bracketright
    drag 800 350 802 352 8
    picture first-level-hill

    press w
    drag 240 620 630 290
    drag 1068 19 1093 19
    click 472 217
    press F3
    enter script
    enter flicker
    awk '/^```$/ { exit } is_code; /^```lua$/ { is_code = 1 }' "$root/docs/first-level.md" >"$garden/flicker.lua"
    press ctrl+s
    picture first-level-script

    press F5
    picture first-level-play
    press Escape Down Down Return
    picture menu -crop 704x462+193+79 +repage
    press F5 alt+a n
    frames 12
    picture navigation
    quit_editor
}

draw_demo() {
    cp -r "$root/sample" "$scratch/sample"
    open_editor 'shows_grid=false' "$scratch/sample/demo.gloam" --set quality=low --set post.render_scale=1
    drag 660 400 820 340 2 2
    click 70 113
    frames 6
    picture editor
    quit_editor
}

[[ $part == demo ]] || draw_first_level
[[ $part == first-level ]] || draw_demo
