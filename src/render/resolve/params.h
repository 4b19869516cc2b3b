#ifndef GLOAM_RESOLVE_PARAMS_H
#define GLOAM_RESOLVE_PARAMS_H

#include "render/common/gbuffer.h"
#include "render/common/queue.h"
#include "render/common/records.h"
#include "render/common/view.h"
#include "render/common/visibility.h"

SHARED_BEGIN

/// A tile is resolved in quarters, as a group holds its registers until its slowest thread ends.
const uint resolved_side = tile_side / 2;
const uint groups_per_tile = 4;

struct ClassifyParams {
    SceneRecord scene;
    READS(Candidate) candidates;
    WRITES(uint) tiles; ///< For each bin, room for all the screen's tiles.
    WRITES(Queue) tile_queues;
    SampledImage depth;
    SampledImage ids;
    ivec2 size;
};

struct ResolveParams {
    View view;
    SceneRecord scene;
    READS(Candidate) candidates;
    READS(uint) tiles;
    READS(Queue) tile_queue;
    SampledImage depth;
    SampledImage ids;
    GBufferWriter gbuffer;
    InstanceRange instances;
    float footprint; ///< The width, in pixels, that textures are filtered over.
};

SHARED_END

#endif
