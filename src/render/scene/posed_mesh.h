#pragma once

#include "graph/graph.h"
#include "render/scene/mesh_asset.h"
#include "scene/cloth/drape.h"
#include "scene/world.h"

#include <memory>
#include <span>
#include <vector>

namespace gloam::render {

/// One instance's own vertices and meshlet bounds, for a mesh that is skinned, morphed or cloth.
class PosedMesh {
public:
    PosedMesh(gpu::Device& device, std::shared_ptr<const MeshAsset> rest);

    [[nodiscard]] READS(MeshRecord) record() const { return buffer_.address<const MeshRecord>(); }

    /// What its job leaves at `record`, which also measures `joint_stretch`.
    [[nodiscard]] MeshRecord contents() const;
    [[nodiscard]] const MeshAsset& rest() const { return *rest_; }

    /// Unless it is null, the cloth's solver writes the vertices, and its job only measures them.
    [[nodiscard]] const std::shared_ptr<const detail::Drape>& drape() const { return pose_.drape; }
    [[nodiscard]] const detail::DrapeView& drape_view() const { return drape_view_; }

    [[nodiscard]] READS(vec3) positions() const;
    /// Around the last pose.
    [[nodiscard]] const Bounds& bounds() const { return pose_.bounds; }
    /// Keeps these positions whole through the next change of pose, as its past.
    void keep_positions() { keeps_positions_ = true; }

    /// True if it was not stale before.
    bool set(const detail::Pose& pose, std::span<const float> morph_weights);
    /// The GPU has yet to be given a job for the last pose.
    [[nodiscard]] bool is_stale() const { return is_stale_; }
    void mark_fresh() { is_stale_ = false; }
    /// Without the addresses of these two.
    [[nodiscard]] PoseJob job() const;
    [[nodiscard]] std::span<const mat4> joints() const { return pose_.joint_matrices; }
    [[nodiscard]] std::span<const Morph> morphs() const { return morphs_; }

private:
    std::shared_ptr<const MeshAsset> rest_;
    gpu::Buffer buffer_;
    detail::Pose pose_;
    detail::DrapeView drape_view_{};
    std::vector<Morph> morphs_; ///< Those with a weight.
    bool is_stale_ = false;
    bool keeps_positions_ = false;
    std::size_t side_ = 0; ///< Which of two arrays holds the positions.
};

} // namespace gloam::render
