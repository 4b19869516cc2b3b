#pragma once

// The voxels and probes, as the passes that trace through them receive them.

#include "graph/graph.h"
#include "render/common/probes.h"
#include "render/common/queue.h"

#include <glm/ext/vector_int3_sized.hpp>

#include <array>
#include <optional>

namespace gloam::render {

struct Faces {
    graph::Buffer<uint> slots;
    graph::Buffer<Face> faces;
    graph::Buffer<FaceGlow> glows;
    graph::Buffer<Queue> queue; ///< Covers every face that has ever been in use.
};

struct Voxels {
    VoxelScene record; ///< Without its addresses.
    graph::Buffer<uvec2> blocks;
    graph::Buffer<uvec2> bricks;
    graph::Buffer<uvec2> voxels;
    std::optional<Faces> faces{};
    std::array<glm::i64vec3, max_voxel_cascades> first_voxels{}; ///< Of each window, in the endless grid.
    bool is_new = false;                                         ///< Nothing of an earlier frame is left.
    bool has_changed = false;
    bool has_edits = false; ///< The scene has changed, not just the windows.

    [[nodiscard]] VoxelScene read(graph::Pass& pass) const {
        VoxelScene scene = record;
        scene.blocks = pass.read(blocks);
        scene.bricks = pass.read(bricks);
        scene.voxels = pass.read(voxels);
        if (faces) {
            scene.face_slots = pass.read(faces->slots);
            scene.faces = pass.read(faces->faces);
            scene.glows = pass.read(faces->glows);
        }
        return scene;
    }
};

struct Probes {
    ProbeVolume record;
    std::optional<graph::Buffer<Probe>> buffer{}; ///< Unset if the record has its address already.

    [[nodiscard]] ProbeVolume read(graph::Pass& pass) const {
        ProbeVolume volume = record;
        volume.probes = buffer ? pass.read(*buffer) : record.probes;
        return volume;
    }
};

} // namespace gloam::render
