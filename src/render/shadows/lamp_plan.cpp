#include "render/shadows/lamp_plan.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <queue>
#include <span>
#include <utility>

namespace gloam::render {
namespace {

constexpr int least_resolution = 32;
/// How much a lamp is favoured for what it has already.
constexpr double stickiness = 1.3;

using ViewPlanes = std::array<glm::dvec4, 5>;

/// The view's sides and its far end, facing inward, in the world.
ViewPlanes planes_of(const Viewpoint& viewpoint) {
    const glm::dmat4 rows = glm::transpose(glm::dmat4(viewpoint.view().to_clip));
    ViewPlanes planes{rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[2]};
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
std::vector<Contender> find_contenders(const FrameContext& frame, const ViewPlanes& planes) {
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

/// A planned lamp's claim to its texels.
struct Claim {
    std::size_t index;
    double importance;
    int last_resolution;
    bool has_moved;
};

/// Until these lamps fit, halves the maps whose texels matter least. Of equals, the later lamp gives way.
void shrink(std::vector<PlannedLamp>& lamps, std::span<const Claim> claims, std::int64_t room) {
    std::priority_queue<std::pair<double, const Claim*>> least_worth;
    const auto offer = [&](const Claim& claim) {
        const int resolution = lamps[claim.index].resolution;
        const double favour = resolution <= claim.last_resolution ? stickiness : 1;
        if (resolution > least_resolution) {
            least_worth.emplace(-claim.importance * favour / resolution / resolution, &claim);
        }
    };
    std::int64_t area = 0;
    for (const Claim& claim : claims) {
        area += area_of(lamps[claim.index], lamps[claim.index].resolution);
        offer(claim);
    }
    while (area > room && !least_worth.empty()) {
        const Claim& claim = *least_worth.top().second;
        least_worth.pop();
        PlannedLamp& planned = lamps[claim.index];
        planned.resolution /= 2;
        area -= 3 * area_of(planned, planned.resolution);
        offer(claim);
    }
}

} // namespace

LampPlan plan_lamps(const FrameContext& frame, int atlas_side, const std::function<PastMaps(const Lamp&)>& past_of) {
    const ShadowSettings& settings = frame.settings.shadows;
    const ViewPlanes planes = planes_of(frame.viewpoint);
    std::vector<Contender> contenders = find_contenders(frame, planes);
    for (Contender& contender : contenders) {
        contender.importance *= past_of(*contender.lamp).resolution > 0 ? stickiness : 1;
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
    std::vector<Claim> claims;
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
            const PastMaps past = past_of(*planned.lamp);
            planned.resolution = wanted_resolution(frame, planned.faces, atlas_side, past.resolution);
            claims.push_back({plan.lamps.size(), contender.importance, past.resolution,
                              past.has_moved || (past.faces != nullptr && *past.faces != planned.faces)});
            plan.lamps.push_back(planned);
            wanted.push_back(planned.resolution);
        }
    }

    // The maps of lamps that move are drawn in every frame, so together they get less room.
    std::vector<Claim> of_moving;
    std::ranges::copy_if(claims, std::back_inserter(of_moving), &Claim::has_moved);
    shrink(plan.lamps, of_moving, room / 4);
    shrink(plan.lamps, claims, room);
    for (const Claim& claim : claims) {
        plan.stats.reduced += plan.lamps[claim.index].resolution < wanted[claim.index] ? 1 : 0;
    }
    plan.stats.dropped = plan.dropped.size();
    plan.stats.shadowed = plan.lamps.size();
    std::ranges::stable_sort(plan.lamps, std::greater{}, &PlannedLamp::resolution);
    return plan;
}

} // namespace gloam::render
