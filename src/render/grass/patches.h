#pragma once

#include "render/common/frame_context.h"
#include "render/grass/params.h"
#include "render/terrain/terrain_asset.h"

#include <gloam/grass.h>

#include <vector>

namespace gloam::render {

/// How a meadow is cut into patches. Lengths are in the terrain's space.
struct PatchGrid {
    PatchGrid() = default;
    PatchGrid(const Settings& settings, const Grass& grass, const TerrainAsset& terrain);

    int layers = 0;
    float distance = 0;
    float thinning_start = 0;
    float patch_side = 0;         ///< In the first layer.
    float width = 0;              ///< Of a blade.
    std::size_t most_patches = 0; ///< Around any camera.
};

/// Those that the camera may see.
struct PatchPlan : PatchGrid {
    PatchPlan(const PatchGrid& grid, const FrameContext& frame, const Grass& grass, const TerrainAsset& terrain);

    glm::dvec3 eye;
    vec2 blade_pixels{0};
    std::vector<GrassPatch> patches;
    uint meshlet_count = 0;
};

} // namespace gloam::render
