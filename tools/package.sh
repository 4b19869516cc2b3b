#!/usr/bin/env bash
# Installs a finished build into an archive, and prints the archive's path.
# Usage: package.sh BUILD_FOLDER OUT_FOLDER
set -euo pipefail

build=$1 out=$2
version=$("$build/bin/gloam" --version)
name=${version// /-}-linux-x86_64
mkdir -p "$out"
scratch=$(mktemp -d "$out/.draft-XXXXXX")
trap 'rm -rf "$scratch"' EXIT

cmake --install "$build" --prefix "$scratch/$name" >/dev/null
tar --create --sort=name --owner=0 --group=0 --numeric-owner --mode=u+rw,go=rX -C "$scratch" "$name" | gzip -4 >"$scratch/archive"
mv "$scratch/archive" "$out/$name.tar.gz"
echo "$out/$name.tar.gz"
