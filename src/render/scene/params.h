#ifndef GLOAM_SCENE_PARAMS_H
#define GLOAM_SCENE_PARAMS_H

#include "render/common/shared.h"

SHARED_BEGIN

const uint patched_per_group = 128;

struct PatchParams {
    WRITES(uint) target;
    READS(uint) indices;
    READS(uint) words;
    uint word_count;
    uint words_per_item;
};

SHARED_END

#endif
