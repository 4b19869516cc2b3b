#version 460

#include "render/scene/params.h"
PARAMS(PatchParams);

#include "render/common/queue.glsl"

layout(local_size_x = patched_per_group) in;

void main() {
    uint word = group_index() * patched_per_group + gl_LocalInvocationIndex;
    if (word < params.word_count) {
        uint item = params.indices.at[word / params.words_per_item];
        params.target.at[item * params.words_per_item + word % params.words_per_item] = params.words.at[word];
    }
}
