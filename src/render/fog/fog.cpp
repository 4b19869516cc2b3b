#include "render/fog/fog.h"

#include "generated/render_shaders.h"
#include "render/common/quality.h"
#include "render/fog/params.h"

#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

namespace gloam::render {
namespace {

/// Those that have any thickness, and may be ahead.
std::vector<FogVolumeRecord> place_volumes(const FrameContext& frame) {
    std::vector<FogVolumeRecord> records;
    for (const Placed<FogVolume>& placed : frame.scene.fog_volumes) {
        const FogVolume& volume = placed.component;
        const glm::dmat3 axes(glm::scale(placed.matrix, glm::dvec3(volume.size) / 2.0));
        const glm::dvec3 center = glm::dvec3(placed.matrix[3]) - frame.viewpoint.eye();
        const double radius = glm::length(glm::abs(axes[0]) + glm::abs(axes[1]) + glm::abs(axes[2]));
        const bool is_ahead = glm::dot(center, frame.viewpoint.ahead()) + radius > frame.viewpoint.near_plane();
        if (volume.extinction > 0 && is_ahead && std::isnormal(static_cast<float>(glm::determinant(axes)))) {
            records.push_back({.to_unit = glm::inverse(axes),
                               .center = center,
                               .albedo = volume.albedo,
                               .extinction = volume.extinction,
                               .emission = volume.emission,
                               .inverse_softness = 1 / std::max(volume.softness, 1e-6F),
                               .radius = static_cast<float>(radius),
                               .is_sphere = volume.shape == FogShape::sphere ? 1U : 0U});
        }
    }
    return records;
}

/// How far ahead the grid ends.
double grid_end(const FrameContext& frame, std::span<const FogVolumeRecord> volumes) {
    const Viewpoint& viewpoint = frame.viewpoint;
    // Lamps and shadows reach somewhat beyond the meshes, but ground that runs to the horizon must not take all slices.
    const double most = std::max({500.0, 8 * viewpoint.nearest(frame.scene.bounds), 8 * viewpoint.half_diagonal(0)});
    double end = std::clamp(1.5 * viewpoint.farthest(frame.scene.bounds), 50.0, most);
    for (const FogVolumeRecord& volume : volumes) {
        end = std::max(end, double{glm::length(volume.center) + volume.radius});
    }
    const std::optional<float> chosen = frame.settings.fog.distance;
    return std::min(chosen ? double{*chosen} : end, viewpoint.far_plane());
}

FogGrid make_fog_grid(const FrameContext& frame, std::span<const FogVolumeRecord> volumes) {
    // Columns along the side of a square picture. A still that takes many frames has time for more.
    const double across = by_quality(frame.settings, 60, 90, 120) * (frame.samples > 1 ? 1.5 : 1);
    constexpr int most_across = 500;
    const int stride = std::max({static_cast<int>(std::lround(std::sqrt(frame.pixel_count()) / across)), 2,
                                 (std::max(frame.size.width, frame.size.height) / most_across) + 1});
    const int slices = by_quality(frame.settings, 32, 48, most_fog_slices);

    const Viewpoint& viewpoint = frame.viewpoint;
    const Bounds& scene = frame.scene.bounds;
    const double start = viewpoint.near_plane();
    const double length = std::max(grid_end(frame, volumes) - start, 1e-3);
    // Slices are about even as far as this, and from there on grow with their distance.
    constexpr double usual_base = 3;
    const double farthest = scene.empty() ? length : viewpoint.farthest(scene) - start;
    const double base = viewpoint.is_orthographic()
                            ? farthest
                            : std::max(std::min(farthest / 8, usual_base), viewpoint.nearest(scene) - start);
    const double bounded_base = std::clamp(base, length / 4096, length);
    return {.size = graph::groups(frame.size, static_cast<uint>(stride)),
            .stride = stride,
            .slices = slices,
            .start = static_cast<float>(start),
            .base = static_cast<float>(bounded_base),
            .growth = static_cast<float>(std::log2((length / bounded_base) + 1) / slices)};
}

const gpu::Shader& light_shader(const Lighting& lighting) {
    if (!lighting.lamps) {
        return shaders::light_air;
    }
    return lighting.lamps->traced.empty() ? shaders::light_air_lamp_shadows
                                          : shaders::light_air_lamp_shadows_traced_lamps;
}

/// The passes that fill a grid, in their order.
class Froxels {
public:
    Froxels(const FrameContext& frame, const Lighting& lighting)
        : frame_(&frame), lighting_(&lighting), grid_(lighting.fog->record.grid),
          columns_(frame.graph.image("fog columns", {{grid_.size.x, grid_.size.y}, gpu::Format::rgba32f})),
          bundles_(frame.graph.image("fog bundles",
                                     {size_of(graph::groups(columns_.size, fog_bundle_side)), gpu::Format::rgba32f})) {}

    void measure() const {
        graph::Pass& pass = frame_->graph.add_pass("fog columns");
        pass.dispatch(shaders::measure_columns,
                      MeasureColumnsParams{frame_->viewpoint.view(), lighting_->read(*frame_, pass),
                                           pass.read(lighting_->visibility.depth), pass.write(columns_),
                                           pass.write(bundles_)},
                      graph::groups(bundles_.size, 1));
    }

    void gather() {
        indirect_ = slices_of("fog indirect light", bundles_);
        graph::Pass& pass = frame_->graph.add_pass("fog indirect");
        pass.dispatch(shaders::gather_air,
                      GatherAirParams{frame_->viewpoint.view(), lighting_->read(*frame_, pass), pass.read(bundles_),
                                      pass.write(*indirect_)},
                      groups_of(bundles_, fog_gather_side, 1));
    }

    void light(std::span<const FogVolumeRecord> volumes) {
        colors_ = slices_of("fog colours", columns_);
        if (!volumes.empty()) {
            volume_depths_ = slices_of("fog volumes", columns_);
        }
        graph::Pass& pass = frame_->graph.add_pass("fog light");
        pass.dispatch(light_shader(*lighting_),
                      LightAirParams{.view = frame_->viewpoint.view(),
                                     .lighting = lighting_->read(*frame_, pass),
                                     .volumes = frame_->graph.constants(volumes),
                                     .volume_count = gpu::count_of(volumes),
                                     .steps = by_quality(frame_->settings, 2, 3, 4),
                                     .columns = pass.read(columns_),
                                     .indirect = indirect_ ? pass.read(*indirect_) : SampledImage{},
                                     .colors = pass.write(colors_),
                                     .volume_depths = volume_depths_ ? pass.write(*volume_depths_) : StorageImage{}},
                      groups_of(columns_, fog_group_side, fog_group_slices));
    }

    [[nodiscard]] Fog sum() const {
        const Fog fog{lighting_->fog->record, slices_of("fog sums", columns_),
                      volume_depths_ ? std::optional(slices_of("fog volume sums", columns_)) : std::nullopt};
        graph::Pass& pass = frame_->graph.add_pass("fog sum");
        pass.dispatch(shaders::sum_air,
                      SumAirParams{.view = frame_->viewpoint.view(),
                                   .lighting = lighting_->read(*frame_, pass),
                                   .colors = pass.read(colors_),
                                   .volume_depths = volume_depths_ ? pass.read(*volume_depths_) : SampledImage{},
                                   .sums = pass.write(*fog.sums),
                                   .volume_sums = fog.volume_sums ? pass.write(*fog.volume_sums) : StorageImage{}},
                      graph::groups(columns_.size, fog_gather_side));
        return fog;
    }

private:
    static Size size_of(ivec2 sides) { return {sides.x, sides.y}; }

    [[nodiscard]] graph::Image slices_of(std::string_view name, const graph::Image& slice) const {
        const Size size{slice.size.width * fog_slices_per_row, slice.size.height * grid_.slices / fog_slices_per_row};
        return frame_->graph.image(name, {size, gpu::Format::rgba32f});
    }

    [[nodiscard]] uvec3 groups_of(const graph::Image& slice, uint side, uint slices_per_group) const {
        return {uvec2(graph::groups(slice.size, side)), static_cast<uint>(grid_.slices) / slices_per_group};
    }

    const FrameContext* frame_;
    const Lighting* lighting_;
    FogGrid grid_;
    graph::Image columns_;
    graph::Image bundles_;
    std::optional<graph::Image> indirect_;
    graph::Image colors_;
    std::optional<graph::Image> volume_depths_;
};

} // namespace

FogRecord describe_fog(const FrameContext& frame) {
    const FogSettings& fog = frame.settings.fog;
    return {.grid = {.start = static_cast<float>(frame.viewpoint.near_plane())},
            .albedo = fog.albedo,
            .extinction = fog.extinction,
            .emission = fog.emission,
            .anisotropy = fog.anisotropy,
            .height = static_cast<float>(fog.height - frame.viewpoint.eye().y),
            .inverse_falloff = fog.falloff ? 1 / *fog.falloff : 0,
            .is_on = fog.mode != FogMode::off ? 1U : 0U};
}

void add_fog(const FrameContext& frame, Lighting& lighting, const Radiance& radiance) {
    Fog& fog = lighting.fog.emplace(describe_fog(frame));
    if (frame.settings.fog.mode == FogMode::volumetric) {
        const std::vector<FogVolumeRecord> volumes = place_volumes(frame);
        fog.record.grid = make_fog_grid(frame, volumes);
        Froxels froxels(frame, lighting);
        froxels.measure();
        if (lighting.probes) {
            froxels.gather();
        }
        froxels.light(volumes);
        fog = froxels.sum();
    }
    graph::Pass& pass = frame.graph.add_pass("fog apply");
    pass.dispatch(shaders::apply_fog,
                  ApplyFogParams{.view = frame.viewpoint.view(),
                                 .lighting = lighting.read(frame, pass),
                                 .pre_exposure = radiance.pre_exposure.read(frame.graph, pass),
                                 .depth = pass.read(lighting.visibility.depth),
                                 .clear = pass.read(radiance.image),
                                 .color = pass.write(radiance.image),
                                 .brightest = radiance.brightest},
                  frame.screen_tiles());
}

} // namespace gloam::render
