#!/usr/bin/env bash
# Makes .env/ hold the packages of environment.yml, from conda-forge alone.
#
# .env/.installed is written last. Its first line is the environment's place, which packages build
# into their files; the rest lists the packages, and is cut off while they are being changed.
set -euo pipefail

micromamba_url=https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0/micromamba-linux-64
micromamba_sha256=366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3

root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
prefix=$root/.env
record=$prefix/.installed

fail() {
    echo "run: $1" >&2
    exit 1
}

list_packages() {
    sed -n '/^dependencies:/,$ s/^ *- *\([^ #]*\).*/\1/p' "$root/environment.yml"
}

fetch_micromamba() {
    local target=$1
    echo "Fetching $micromamba_url"
    curl --fail --location --silent --show-error --output "$target.part" "$micromamba_url" ||
        fail "could not fetch micromamba with curl; put micromamba, mamba or conda on PATH and try again"
    if [[ $(sha256sum <"$target.part") != "$micromamba_sha256 "* ]]; then
        rm "$target.part"
        fail "the micromamba that was fetched has the wrong checksum, and was deleted"
    fi
    chmod +x "$target.part"
    mv "$target.part" "$target"
}

# run_installer create|install: micromamba, mamba and conda all take these arguments.
run_installer() {
    local installer
    if ! installer=$(type -P micromamba || type -P mamba || type -P conda); then
        installer=$root/.cache/micromamba
        [[ -x $installer ]] || fetch_micromamba "$installer"
        export MAMBA_ROOT_PREFIX=${MAMBA_ROOT_PREFIX:-$root/.cache/mamba}
    fi
    "$installer" "$1" --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "${packages[@]}" ||
        fail "could not install the packages of environment.yml; run again to retry"
}

[[ $(uname -sm) == "Linux x86_64" ]] || fail "the pinned toolchain is for Linux on x86-64, not $(uname -sm)"
[[ $root != *[[:space:]]* ]] || fail "the compiler cannot work from a path with spaces; move '$root' to one without"

mkdir -p "$root/.cache"
exec 9>"$root/.cache/environment.lock"
flock 9

mapfile -t packages < <(list_packages)
wanted=$(printf '%s\n' "$prefix" "${packages[@]}")
installed=$(cat "$record" 2>/dev/null || true)

if [[ $installed == "$wanted" ]]; then
    exit 0
elif [[ ${installed%%$'\n'*} == "$prefix" ]]; then
    echo "Updating the toolchain and libraries in $prefix"
    echo "$prefix" >"$record"
    run_installer install
else
    echo "Installing the toolchain and libraries in $prefix (2.5 GB)"
    rm -rf "$prefix"
    run_installer create
fi
echo "$wanted" >"$record"
