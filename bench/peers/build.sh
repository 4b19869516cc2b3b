#!/usr/bin/env bash
# Builds the peers' drivers and lays out build/peers/bundle, a relocatable folder that runs them.
# Usage: build.sh [--cpu]    (--cpu also installs the CPU drivers of Gloam's Mesa in .cache/peers/mesa)
set -euo pipefail

sources=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
root=$(realpath "$sources/../..")
packages=$root/.cache/peers
build=$root/build/peers
bundle=$build/bundle

fail() {
    echo "peers: $1" >&2
    exit 1
}

# conda-forge has no Filament.
install_debian_packages() {
    local package missing=()
    type -P dpkg-query >/dev/null || fail "Filament comes from Debian 12's packages, and this system has no dpkg"
    for package in g++ libfilament-dev libfilament-tools libstb-dev libgl-dev libegl1 libxext6 libvulkan1; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    ((EUID == 0)) || fail "first run, as root: apt-get install --no-install-recommends ${missing[*]}"
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
}

# install_environment NAME INSTALLER_ARGS...: makes $packages/NAME, unless it was made there with the same arguments.
install_environment() {
    local prefix=$packages/$1 installer
    shift
    [[ $(cat "$prefix/.installed" 2>/dev/null) != "$prefix $*" ]] || return 0
    if ! installer=$(type -P micromamba || type -P mamba || type -P conda); then
        installer=$root/.cache/micromamba
        [[ -x $installer ]] || fail "put micromamba, mamba or conda on PATH"
        export MAMBA_ROOT_PREFIX=${MAMBA_ROOT_PREFIX:-$root/.cache/mamba}
    fi
    echo "Installing $prefix"
    rm -rf "$prefix"
    "$installer" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
    echo "$prefix $*" >"$prefix/.installed"
}

install_mesa() {
    local records=("$root"/.env/conda-meta/mesa-lavapipe-*.json)
    [[ ${records[0]} =~ mesa-lavapipe-([0-9.]+)- ]] || fail "there is no lavapipe in .env/; run ./run build"
    install_environment mesa "mesa-lavapipe=${BASH_REMATCH[1]}" "mesa-llvmpipe=${BASH_REMATCH[1]}"
}

# copy_libraries FOLDER SEARCH_PATH FILE...: all that the files need, but for glibc.
copy_libraries() {
    mkdir -p "$1"
    LD_LIBRARY_PATH=$2 ldd "${@:3}" | awk '$2 == "=>" && !seen[$1]++ {print $3}' |
        grep -Ev '/lib(c|m|dl|rt|pthread)\.so' | xargs cp -L -t "$1"
}

bundle_ogre() {
    local folder=$bundle/ogre plugin=$packages/ogre/lib/OGRE-Next/RenderSystem_GL3Plus.so
    copy_libraries "$folder/lib" "$packages/ogre/lib" "$build/ogre_bench" "$plugin"
    strip --strip-debug "$folder"/lib/lib{stdc++,gcc_s,gomp}.so.*
    install -D -t "$folder/lib/OGRE-Next" "$plugin"
    cp "$build/ogre_bench" "$folder"
    mkdir "$folder/Hlms"
    cp -r "$packages"/gazebo/share/gz/gz-rendering8/ogre2/media/Hlms/{Common,Pbs} "$folder/Hlms"
}

bundle_filament() {
    # Opened at run time, by Filament or by NVIDIA's driver.
    local folder=$bundle/filament loaders=(/usr/lib/x86_64-linux-gnu/lib{vulkan.so.1,EGL.so.1,Xext.so.6})
    copy_libraries "$folder/lib" "" "$build/filament_bench" "${loaders[@]}"
    cp -L "${loaders[@]}" "$folder/lib"
    cp "$build/filament_bench" "$build/lit.filamat" "$folder"
}

mkdir -p "$packages"
exec 9>"$packages/lock"
flock 9

install_debian_packages
install_environment ogre ogre-next=2.3.3
# That package lacks Ogre's shader templates; Gazebo's carries a copy.
install_environment gazebo --no-deps libgz-rendering8=8.2.2
[[ ${1:-} != --cpu ]] || install_mesa

# The system's compiler must find the system's linker.
cmake=$(type -P cmake) ninja=$(type -P ninja)
export PATH=/usr/bin:$PATH
[[ -e $build/build.ninja ]] ||
    "$cmake" -S "$sources" -B "$build" -G Ninja -DCMAKE_MAKE_PROGRAM="$ninja" -DCMAKE_CXX_COMPILER=/usr/bin/g++ \
        -DCMAKE_BUILD_TYPE=Release -DOGRE_PREFIX="$packages/ogre"
"$cmake" --build "$build"

rm -rf "$bundle"
bundle_ogre
bundle_filament
cp "$sources/compare.sh" "$bundle"
