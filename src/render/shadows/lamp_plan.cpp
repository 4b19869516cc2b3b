#include "render/shadows/lamp_plan.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <queue>
#include <utility>

namespace gloam::render {
namespace {

constexpr int least_resolution = 32;
/// How much a lamp is favoured for what it has already.
constexpr double stickiness = 1.3;

using Planes = std::array<glm::dvec4, 5>;

/// The view's sides and its far end, facing inward, in the world.
Planes planes_of(const Viewpoint& viewpoint) {
    const glm::dmat4 rows = glm::transpose(glm::dmat4(viewpoint.view().to_clip));
    Planes planes{rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[2]};
    for (glm::dvec4& plane : planes) {
        const double length = glm::length(glm::dvec3(plane));
        plane = length > 0 ? plane / length : glm::dvec4(0, 0, 0, 1);
        plane.w -= glm::dot(glm::dvec3(plane), viewpoint.eye());
    }
    return planes;
}

struct Contender {
    const Lamp* lamp;
    double reach;
    double importance; ///< In proportion to the light that it adds to the picture.
};

/// The lamps whose light may be seen.
std::vector<Contender> find_contenders(const FrameContext& frame, const Planes& planes) {
    const Bounds& scene = frame.scene.bounds;
    const double negligible = frame.negligible_lux();
    std::vector<Contender> contenders;
    for (const Lamp& lamp : frame.scene.lamps) {
        double reach = lamp.range;
        if (reach == 0) {
            // In steps, as a map is drawn again when its reach changes.
            const double to_far_corner = glm::length(glm::max(scene.max - lamp.position, lamp.position - scene.min));
            reach = std::min(to_far_corner, negligible > 0 ? std::sqrt(lamp.candela / negligible) : to_far_corner);
            reach = std::exp2(std::ceil(std::log2(reach + 1e-9)));
        }
        const auto reaches = [&](const glm::dvec4& plane) {
            return glm::dot(plane, glm::dvec4(lamp.position, 1)) >= -reach;
        };
        if (lamp.candela > 0 && std::ranges::all_of(planes, reaches)) {
            // Once the camera is among the surfaces that a lamp lights, coming closer adds little.
            const double lit_radius = std::min(reach, glm::length(scene.size())) / 8;
            const glm::dvec3 offset = lamp.position - frame.viewpoint.eye();
            const double distance_squared = frame.viewpoint.is_orthographic() ? 1 : glm::dot(offset, offset);
            const double flux = lamp.candela * (1 - lamp.cos_outer);
            contenders.push_back({&lamp, reach, flux / (distance_squared + (lit_radius * lit_radius))});
        }
    }
    return contenders;
}

/// Halfway out to its reach, a texel is then about as large as a pixel.
int wanted_resolution(const FrameContext& frame, const LampFaces& faces, int atlas_side, int last) {
    const double distance = glm::distance(faces.position, frame.viewpoint.eye());
    const double depth = frame.viewpoint.is_orthographic() ? 1 : std::max(distance - (faces.reach / 2), 1e-30);
    const double pixels = faces.reach * faces.half_width / (depth * frame.viewpoint.view().pixel_scale.y);
    const double useful = std::min(pixels, 2.0 * std::max(frame.size.width, frame.size.height));
    const double wanted = std::clamp<double>(useful, least_resolution, atlas_side / (faces.count > 1 ? 4.0 : 2.0));
    const double doublings = std::log2(wanted);
    return last > 0 && std::abs(doublings - std::log2(last)) < 0.5 + std::log2(stickiness)
               ? last
               : static_cast<int>(std::exp2(std::round(doublings)));
}

std::int64_t area_of(const PlannedLamp& planned, int resolution) {
    return static_cast<std::int64_t>(planned.in_view.count()) * resolution * resolution;
}

} // namespace

LampPlan plan_lamps(const FrameContext& frame, int atlas_side, const std::function<int(const Lamp&)>& last_resolution) {
    const ShadowSettings& settings = frame.settings.shadows;
    const Planes planes = planes_of(frame.viewpoint);
    std::vector<Contender> contenders = find_contenders(frame, planes);
    for (Contender& contender : contenders) {
        contender.importance *= last_resolution(*contender.lamp) > 0 ? stickiness : 1;
    }
    const auto most = std::min(contenders.size(), static_cast<std::size_t>(settings.lamps));
    std::ranges::partial_sort(contenders, contenders.begin() + static_cast<std::ptrdiff_t>(most), {},
                              [](const Contender& it) { return std::pair(-it.importance, it.lamp->key); });

    LampPlan plan;
    for (const Contender& contender : std::span(contenders).subspan(most)) {
        plan.dropped.push_back(contender.lamp->slot);
    }
    const std::int64_t room = std::int64_t{atlas_side} * atlas_side;
    std::int64_t least_area = 0;
    std::int64_t area = 0;
    std::vector<double> importances;
    std::vector<int> wanted;
    for (const Contender& contender : std::span(contenders).first(most)) {
        PlannedLamp planned{contender.lamp,
                            {*contender.lamp, contender.reach, frame.has_soft_shadows(), settings.kernel}};
        for (uint face = 0; face < planned.faces.count; ++face) {
            planned.in_view[face] = planned.faces.lights_within(face, planes);
        }
        least_area += area_of(planned, least_resolution);
        if (least_area > room) {
            plan.dropped.push_back(contender.lamp->slot);
        } else if (planned.in_view.any()) {
            planned.resolution = wanted_resolution(frame, planned.faces, atlas_side, last_resolution(*planned.lamp));
            area += area_of(planned, planned.resolution);
            plan.lamps.push_back(planned);
            importances.push_back(contender.importance);
            wanted.push_back(planned.resolution);
        }
    }

    // Until all fit, halve the maps whose texels matter least. Of equals, the later lamp gives way.
    std::priority_queue<std::pair<double, std::size_t>> least_worth;
    const auto offer = [&](std::size_t index) {
        const PlannedLamp& planned = plan.lamps[index];
        const double favour = planned.resolution <= last_resolution(*planned.lamp) ? stickiness : 1;
        if (planned.resolution > least_resolution) {
            least_worth.emplace(-importances[index] * favour / planned.resolution / planned.resolution, index);
        }
    };
    for (std::size_t index = 0; index < plan.lamps.size(); ++index) {
        offer(index);
    }
    while (area > room) {
        const std::size_t index = least_worth.top().second;
        least_worth.pop();
        PlannedLamp& planned = plan.lamps[index];
        plan.stats.reduced += planned.resolution == wanted[index] ? 1 : 0;
        planned.resolution /= 2;
        area -= 3 * area_of(planned, planned.resolution);
        offer(index);
    }
    plan.stats.dropped = plan.dropped.size();
    plan.stats.shadowed = plan.lamps.size();
    std::ranges::stable_sort(plan.lamps, std::greater{}, &PlannedLamp::resolution);
    return plan;
}

} // namespace gloam::render
