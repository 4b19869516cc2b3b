#!/usr/bin/env bash
# Renders every model below a folder, with validation on, into OUT_FOLDER/NAME.png.
# Usage: render_models.sh GLOAM MODEL_FOLDER OUT_FOLDER [RENDER_ARGS...]
set -euo pipefail

gloam=$1 models=$2 out=$3
shift 3
mkdir -p "$out"
failed=0 count=0
while IFS= read -r -d '' model; do
    name=${model#"$models"/}
    count=$((count + 1))
    if ! messages=$("$gloam" render "$model" -o "$out/${name//\//-}.png" --validate "$@" 2>&1); then
        # KTX2 has no decoder here, and must be refused by name.
        [[ $messages == *KHR_texture_basisu* ]] && continue
        echo "$name: $messages"
        failed=$((failed + 1))
    fi
done < <(find "$models" -type f -iregex '.*\.\(gltf\|glb\|fbx\|obj\|dae\|ply\|stl\)' -print0 | sort -z)
echo "$failed of $count models failed; the pictures are in $out"
((failed == 0))
