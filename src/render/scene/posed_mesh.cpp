#include "render/scene/posed_mesh.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <utility>

namespace gloam::render {
namespace {

/// Where each array starts, after the record.
struct Layout {
    explicit Layout(const MeshAsset& mesh)
        : attributes(meshlets + (mesh.meshlet_count() * sizeof(Meshlet))),
          positions(attributes + (mesh.vertex_count() * sizeof(VertexAttributes))),
          end(positions + (2 * mesh.vertex_count() * sizeof(vec3))) {}

    std::size_t meshlets = sizeof(MeshRecord);
    std::size_t attributes;
    std::size_t positions;
    std::size_t end;
};

} // namespace

PosedMesh::PosedMesh(gpu::Device& device, std::shared_ptr<const MeshAsset> rest)
    : rest_(std::move(rest)), buffer_(device, "posed mesh", Layout(*rest_).end) {}

READS(vec3) PosedMesh::positions() const {
    return buffer_.address<const vec3>(Layout(*rest_).positions) + (side_ * rest_->vertex_count());
}

bool PosedMesh::set(const detail::Pose& pose, std::span<const float> morph_weights) {
    pose_ = pose;
    if (pose.drape) {
        drape_view_ = pose.drape->view({rest_->source(), morph_weights, pose.joint_matrices});
    }
    side_ ^= std::exchange(keeps_positions_, false) ? 1U : 0U;
    morphs_.clear();
    for (std::size_t target = 0; target < std::min(morph_weights.size(), rest_->morphs().size()); ++target) {
        if (morph_weights[target] != 0) {
            morphs_.emplace_back(rest_->morphs()[target]).weight = morph_weights[target];
        }
    }
    return !std::exchange(is_stale_, true);
}

MeshRecord PosedMesh::contents() const {
    const Layout layout(*rest_);
    MeshRecord posed = rest_->contents();
    posed.sphere = {pose_.bounds.center(), glm::length(pose_.bounds.size()) / 2};
    posed.stamp_level_count = 0;
    posed.meshlets = buffer_.address<const Meshlet>(layout.meshlets);
    posed.attributes = buffer_.address<const VertexAttributes>(layout.attributes);
    posed.positions = positions();
    if (pose_.is_cloth) {
        // The simpler levels suit only its shape at rest.
        posed.level_count = 1;
        posed.meshlet_count = posed.full_meshlet_count;
    }
    return posed;
}

PoseJob PosedMesh::job() const {
    return {.posed = contents(),
            .posed_place = buffer_.address<MeshRecord>(),
            .rest = rest_->record(),
            .influences = rest_->influences(),
            .joints = {},
            .morphs = {},
            .vertex_count = drape() ? 0 : static_cast<uint>(rest_->vertex_count()),
            .influence_sets = pose_.joint_matrices.empty() ? 0 : static_cast<uint>(rest_->influence_sets()),
            .morph_count = gpu::count_of(morphs_),
            .joint_count = gpu::count_of(pose_.joint_matrices)};
}

} // namespace gloam::render
