#include "render/scene/gpu_scene.h"

#include "core/access.h"
#include "render/common/quality.h"
#include "render/scene/split_position.h"

#include <gloam/error.h>

#include <glm/geometric.hpp>

namespace gloam::render {
namespace {

template <Component T>
std::vector<Placed<T>> all_placed(detail::World& world) {
    std::vector<Placed<T>> all;
    for (const detail::EntityId id : world.holders<T>()) {
        all.push_back({*world.find<T>(id), static_cast<std::uint64_t>(id), world.world_matrix(id)});
    }
    return all;
}

} // namespace

void GpuScene::begin_frame(const void* viewer, double time, Jobs& jobs) {
    if (time != time_ || leading_viewer_ == nullptr || viewer == leading_viewer_) {
        instances_.begin_frame(jobs);
        leading_viewer_ = viewer;
        time_ = time;
    }
}

FrameScene GpuScene::update(graph::Graph& graph, detail::World& world, const Settings& settings, const glm::dvec3& eye,
                            Jobs& jobs) {
    const gpu::Transfer& transfer = assets_->device().transfer();
    const std::uint64_t uploaded_before = transfer.uploaded_bytes();
    instances_.refresh_materials(settings.material.texture_anisotropy.value_or(by_quality(settings, 2, 8, 16)));
    instances_.take_poses(world, jobs);
    world.take_changes(
        [this](const detail::EntityChange& change) {
            if (change.mesh != nullptr && change.mesh->mesh) {
                instances_.set(change.index, *change.mesh, *change.matrix, change.pose);
            } else {
                instances_.remove(change.index);
            }
            lights_.apply(change);
        },
        [this](std::uint32_t index, const glm::dmat4& matrix) { return lights_.follow(index, matrix); });
    if (const std::pair moment(time_, eye); std::exchange(outline_moment_, moment) != moment) {
        instances_.note_restless_casters();
    }

    FrameScene scene;
    scene.record.eye = split(eye);
    scene.extensions = update_extensions(world);
    scene.reflection_probes = all_placed<ReflectionProbe>(world);
    scene.fog_volumes = all_placed<FogVolume>(world);
    terrains_.update(graph, world, settings.terrain);
    meadows_.update(graph, world, terrains_, settings);
    scene.terrains = terrains_.empty() ? nullptr : &terrains_;
    scene.meadows = meadows_.empty() ? nullptr : &meadows_;
    scene.decals = decals_.update(world, instances_.materials(), settings.decals, time_) ? &decals_ : nullptr;
    Patcher patcher(graph);
    instances_.upload(patcher, scene);
    scene.reach = std::max(scene.reach, meadows_.reach());
    lights_.upload(assets_->device(), patcher, scene);
    scene.uploaded_bytes += transfer.uploaded_bytes() - uploaded_before + patcher.finish();
    return scene;
}

void GpuScene::blow(graph::Graph& graph, const detail::Wind& wind, const glm::dvec3& eye, SceneRecord& record) {
    constexpr float strongest_gust = 1.6F; // of the mean
    const detail::LocalWind local = wind.around(eye, glm::dvec3(0));
    record.wind = {graph.constants(std::span(&local, 1)).value};
    if (!instances_.has_swaying()) {
        return;
    }
    record.sway_limit = std::min(strongest_gust * glm::length(local.mean) / sway_wind, most_sway);
    record.sway_time = static_cast<float>(std::fmod(time_, sway_period));
    const std::pair moment(record.sway_limit > 0 ? time_ : 0, wind.at(glm::dvec3(0)));
    if (std::exchange(sway_moment_, moment) != moment) {
        instances_.note_sway();
    }
}

std::vector<FrameExtension> GpuScene::update_extensions(detail::World& world) {
    // The old entries live until the new are made, so that what both use stays on the GPU.
    const auto before = std::exchange(extensions_, {});
    std::vector<FrameExtension> all;
    for (const detail::EntityId id : world.holders<Extension>()) {
        const MaterialTable::Entry& entry =
            *extensions_.emplace_back(instances_.materials().get(detail::Access::state(*world.find<Extension>(id))));
        all.push_back({entry.traits.program, entry.index, entry.version});
    }
    return all;
}

const Panorama* GpuScene::panorama(const SkySettings& sky, SkyLoader load, Jobs& jobs) {
    if (sky.mode != SkyMode::hdri) {
        panorama_.reset();
        return nullptr;
    }
    if (sky.hdri.empty()) {
        throw Error("sky.hdri: the mode hdri needs the path of an image");
    }
    if (std::pair source(sky.hdri, sky.hdri_sun); !panorama_ || panorama_source_ != source) {
        panorama_ = std::make_unique<Panorama>(assets_->device(), load(sky.hdri), sky.hdri_sun, jobs,
                                               assets_->textures().cache());
        panorama_source_ = std::move(source);
    }
    return panorama_.get();
}

ProbeVolume GpuScene::baked_probes(const GiSettings& gi, ProbeLoader load, const glm::dvec3& eye) {
    static_assert(sizeof(Probe) == sizeof(detail::BakedProbes::Harmonics));
    if (gi.mode != GiMode::baked) {
        forget_probes();
        return {};
    }
    if (gi.probes.empty()) {
        throw Error("gi.probes: the mode baked needs the folder that gloam bake wrote");
    }
    if (!probes_ || probe_source_ != gi.probes) {
        probe_grid_ = load(gi.probes);
        const auto probes = std::exchange(probe_grid_.probes, {});
        probes_ = std::make_unique<gpu::Buffer>(assets_->device(), "baked probes", std::span(probes).size_bytes());
        assets_->device().transfer().upload(*probes_, 0, std::as_bytes(std::span(probes)));
        probe_source_ = gi.probes;
    }
    ProbeVolume volume{.probes = probes_->address<const Probe>(), .grid_count = 1};
    volume.grids[0] = {.origin = probe_grid_.origin - eye,
                       .spacing = static_cast<float>(probe_grid_.spacing),
                       .size = probe_grid_.size};
    return volume;
}

} // namespace gloam::render
