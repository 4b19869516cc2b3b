#!/usr/bin/env bash
# Builds a user's project that takes the checkout's last commit with FetchContent. It compiles the whole library.
# Usage: check_git.sh [CMAKE_ARGS...]
set -euo pipefail

# shellcheck source=tests/package/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

export PATH=$root/.env/bin:$PATH
build_outside -G Ninja -DCMAKE_CXX_COMPILER="$root/.env/bin/g++" -DCMAKE_PREFIX_PATH="$root/.env" \
    -DGLOAM_GIT_URL="file://$root" -DGLOAM_GIT_TAG="$(git -C "$root" rev-parse HEAD)" "$@"
check_outside env -i
check_shipped
echo "FetchContent works"
