#include "render/water/waters.h"

#include "generated/render_shaders.h"

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace gloam::render {
namespace {

using detail::Basin;

/// From its own space.
glm::dmat3 axes_of(const Basin& basin) {
    const glm::dvec2 x = basin.axes()[0];
    return {x.x, 0, x.y, 0, 1, 0, -x.y, 0, x.x};
}

/// In its own space, relative to `eye`. A side with no end is as far from that as any can be.
Bounds box_of(const Basin& basin, const glm::dvec3& eye) {
    const glm::dvec3 center = (basin.center() - eye) * axes_of(basin);
    const glm::dvec3& extent = basin.extent();
    // Flat water must be crossed before its box is left.
    const glm::dvec3 above(extent.x, basin.reach() + 1e-4 + (1e-5 * std::abs(center.y)), extent.z);
    const glm::dvec3 far(endless_water);
    return {glm::clamp(center - extent, -far, far), glm::clamp(center + above, -far, far)};
}

bool is_in_view(const Basin& basin, const Viewpoint& viewpoint) {
    const Bounds box = box_of(basin, viewpoint.eye());
    const glm::dmat4 rows = glm::transpose(glm::dmat4(viewpoint.view().to_clip) * glm::dmat4(axes_of(basin)));
    const std::array planes{rows[3] - rows[2], rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1],
                            rows[3] - rows[1]};
    return std::ranges::all_of(planes, [&](const glm::dvec4& plane) {
        const glm::dvec3 corner = glm::mix(box.min, box.max, glm::greaterThan(glm::dvec3(plane), glm::dvec3(0)));
        return glm::dot(plane, glm::dvec4(corner, 1)) >= 0;
    });
}

/// Cox and Munk found that the variance of the sea's slopes rises in step with the wind. This is the ripples' part.
double ripple_slope(const Water& water, const WindSettings& wind) {
    return water.ripple_slope.value_or(std::sqrt(0.002F + (0.003F * std::min(glm::length(wind.velocity), 30.0F))));
}

WaterRecord record_of(const FrameContext& frame, const Basin& basin) {
    const Water& water = basin.water();
    const glm::dvec3& eye = frame.viewpoint.eye();
    const Bounds box = box_of(basin, eye);
    const std::vector<Wave> waves = basin.waves_around(eye, ripple_slope(water, frame.settings.wind));
    const glm::dvec2 drifted = glm::dvec2(eye.x, eye.z) - (basin.current() * frame.time);
    const double period = pattern_period;
    return {.waves = frame.graph.constants<Wave>(waves),
            .turn = basin.axes()[0],
            .low = box.min,
            .level = static_cast<float>(basin.center().y - eye.y),
            .high = box.max,
            .reach = basin.reach(),
            .color = water.color,
            .foam = water.foam,
            .absorption = water.absorption,
            .whitecaps = water.whitecaps,
            .pattern_origin = drifted - (period * glm::round(drifted / period)),
            .caustics = water.caustics,
            .padding = 0};
}

} // namespace

Waters::Waters(detail::World& world, const detail::Rings& rings, const Settings& settings, double time)
    : basins_(settings.water.enabled ? detail::find_basins(world, time) : std::vector<Basin>()), rings_(&rings),
      time_(time) {}

void Waters::add_to(FrameScene& scene) {
    scene.waters = basins_.empty() ? nullptr : this;
    const Bounds& meshes = scene.solid_bounds;
    for (const Basin& basin : meshes.empty() ? std::span<const Basin>() : basins_) {
        // Of a sun that is ten degrees high.
        constexpr double longest_shadow = 6;
        const double level = basin.center().y;
        const double margin = longest_shadow * std::max(meshes.max.y - level, 0.0);
        const Bounds whole = box_of(basin, meshes.center()).transformed(glm::dmat4(axes_of(basin)));
        Bounds part{glm::max(whole.min + meshes.center(), meshes.min - margin),
                    glm::min(whole.max + meshes.center(), meshes.max + margin)};
        part.min.y = level - basin.reach() - 1e-3;
        part.max.y = level + basin.reach() + 1e-3;
        if (part.min.x <= part.max.x && part.min.z <= part.max.z) {
            scene.bounds.include(part);
        }
    }
}

std::vector<const Basin*> Waters::in_view(const Viewpoint& viewpoint) const {
    std::vector<const Basin*> seen;
    for (const Basin& basin : basins_) {
        if (is_in_view(basin, viewpoint)) {
            seen.push_back(&basin);
        }
    }
    return seen;
}

std::vector<RingRecord> Waters::rings(const glm::dvec3& eye) const {
    std::vector<RingRecord> records;
    for (const detail::Ring& ring : rings_->all()) {
        const auto age = static_cast<float>(time_ - ring.start);
        const auto left = static_cast<float>((ring.end() - time_) / (ring.end() - ring.start));
        const auto [size, strength] = ring.ripple;
        const float front = size + (ring.speed() * age);
        if (age >= 0 && left > 0) {
            records.push_back({.center = ring.center - eye,
                               .front = front,
                               .spacing = (0.7F * size) + (0.1F * front),
                               .slope = 0.9F * strength * left * std::sqrt(size / front) * std::min(10 * age, 1.0F),
                               .foam = std::max((2 * strength) - 1, 0.0F) * left * left,
                               .size = size});
        }
    }
    return records;
}

void Waters::cover(const FrameContext& frame, Covering& covering) const {
    std::vector<const Basin*> all;
    for (const Basin& basin : basins_) {
        all.push_back(&basin);
        covering.note(basin.center(), basin.axes(), basin.extent(), basin.water().color, basin.water().absorption);
    }
    covering.layers.emplace_back([&frame, all](FaceCovers& covers) {
        covers.lay(shaders::cover_with_water, CoverWithWaterParams{.waters = list_waters(frame, all)});
    });
}

WaterList list_waters(const FrameContext& frame, std::span<const Basin* const> basins) {
    std::vector<WaterRecord> records(basins.size());
    std::ranges::transform(basins, records.begin(), [&](const Basin* basin) { return record_of(frame, *basin); });
    constexpr double beats_per_second = 0.07;
    return {.records = frame.graph.constants<WaterRecord>(records),
            .count = gpu::count_of(records),
            .beat = static_cast<float>(2 * std::numbers::pi * glm::fract(frame.time * beats_per_second))};
}

} // namespace gloam::render
