#pragma once

#include "graph/graph.h"
#include "render/common/decals.h"

namespace gloam::render {

struct BinnedDecals {
    DecalReader reader; ///< Without its buffers.
    graph::Buffer<uint> masks;
    graph::Buffer<uvec2> spans;

    [[nodiscard]] DecalReader read(graph::Pass& pass) const {
        return {reader.records, pass.read(masks), pass.read(spans), reader.words, reader.tiles_across};
    }
};

} // namespace gloam::render
