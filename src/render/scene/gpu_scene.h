#pragma once

#include "render/cloth/solver.h"
#include "render/decals/decals.h"
#include "render/grass/meadows.h"
#include "render/scene/instance_table.h"
#include "render/scene/light_table.h"
#include "render/sky/panorama.h"
#include "scene/baked_probes.h"
#include "scene/wind.h"
#include "scene/world.h"

namespace gloam::render {

/// The GPU's copy of a world. It must be the only taker of that world's changes.
class GpuScene {
public:
    explicit GpuScene(Assets& assets) : assets_(&assets), instances_(assets), cloth_(assets.device()) {}

    /// Starts a new past for motion, unless another viewer has just drawn this moment.
    void begin_frame(const void* viewer, double time, Jobs& jobs);
    /// Sends what has changed, and describes the result as seen from `eye`. It has no bounds or sky yet.
    FrameScene update(graph::Graph& graph, detail::World& world, const Settings& settings, const glm::dvec3& eye,
                      Jobs& jobs);
    /// Fills in the parts about the wind, after `update`.
    void blow(graph::Graph& graph, const detail::Wind& wind, const glm::dvec3& eye, SceneRecord& record);
    void set_unseen(std::vector<uint> entities) { instances_.set_unseen(std::move(entities)); }
    [[nodiscard]] std::vector<std::shared_ptr<PosedMesh>> stale_poses() { return instances_.stale_poses(); }
    [[nodiscard]] ClothSolver& cloth() { return cloth_; }

    using SkyLoader = HdrImage (*)(const std::filesystem::path&);
    /// Null unless the sky is an image. It is loaded again only when the settings name another.
    const Panorama* panorama(const SkySettings& sky, SkyLoader load, Jobs& jobs);

    using ProbeLoader = detail::BakedProbes (*)(const std::filesystem::path&);
    /// Empty unless the mode is `baked`. They too are loaded again only when the settings name others.
    ProbeVolume baked_probes(const GiSettings& gi, ProbeLoader load, const glm::dvec3& eye);
    void forget_probes() { probes_.reset(); }

private:
    std::vector<FrameExtension> update_extensions(detail::World& world);

    Assets* assets_;
    InstanceTable instances_;
    ClothSolver cloth_;
    LightTable lights_;
    Terrains terrains_{assets_->device(), instances_};
    Meadows meadows_{assets_->device(), instances_};
    Decals decals_;
    std::vector<std::shared_ptr<MaterialTable::Entry>> extensions_;
    const void* leading_viewer_ = nullptr;
    double time_ = 0;
    std::pair<double, glm::dvec3> outline_moment_{}; ///< The clock and the eye at the last update.
    std::pair<double, glm::vec3> sway_moment_{};     ///< The clock and a sample of the wind, when plants last moved.
    std::unique_ptr<Panorama> panorama_;
    std::pair<std::filesystem::path, bool> panorama_source_;
    std::unique_ptr<gpu::Buffer> probes_;
    detail::BakedProbes probe_grid_; ///< Without its probes.
    std::filesystem::path probe_source_;
};

} // namespace gloam::render
