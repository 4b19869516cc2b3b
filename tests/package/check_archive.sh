#!/usr/bin/env bash
# Uses a package as someone would who has no checkout.
# Usage: check_archive.sh ARCHIVE
set -euo pipefail

archive=$(realpath -e "$1")
# shellcheck source=tests/package/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

package="$scratch/far away"
mkdir "$package"
tar -xf "$archive" -C "$package" --strip-components=1
gloam=$package/bin/gloam

if grep -rIl "${checkout[@]}" "$package" || grep -l "${checkout[@]}" "$package"/lib/*.so*; then
    fail "these files name a folder of this machine"
fi

alone "$gloam" render "$package/sample/demo.gloam" -o demo.png --device cpu --size 64x36 --frames 1 --set quality=low
[[ -s demo.png ]] || fail "the demo was not drawn"
alone "$gloam" new project
# Being strict, it fails for a library with no licence.
alone "$gloam" export project -o game --strict
alone game/project --headless --strict
rm -r game

# The environment's compiler would find its own libraries unasked, so the system's is preferred.
compiler=$(PATH=/usr/local/bin:/usr/bin type -P c++ || echo "$root/.env/bin/g++")
PATH=/usr/bin:$PATH:$root/.env/bin build_outside -G Ninja -DCMAKE_CXX_COMPILER="$compiler" -DCMAKE_PREFIX_PATH="$package"
if [[ $compiler == "$root"/* ]]; then
    check_outside env -i
else
    check_outside alone
fi
rm -r "$package"
check_shipped
echo "The package works, with $("$compiler" --version | sed -n 1p)"
