#include <gloam/camera.h>

#include <gloam/error.h>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace gloam {
namespace {

/// Narrower than a lens for walking about, which would distort an object that fills the picture.
constexpr float framing_fov = 40;
/// The share of the picture's width or height that the box may reach.
constexpr double framing_fill = 0.95;
/// Reversed depth keeps its precision with a near plane close enough for flying into the model.
constexpr double near_plane_per_radius = 1e-3;

} // namespace

Camera Camera::framing(const Bounds& bounds, double aspect) {
    if (!std::isfinite(aspect) || aspect <= 0) {
        throw Error(fmt::format("aspect: must be above 0, not {}", aspect));
    }
    const glm::dvec3 center = bounds.empty() ? glm::dvec3(0) : bounds.center();
    const bool has_size = !bounds.empty() && bounds.min != bounds.max;
    const glm::dvec3 half_size = has_size ? bounds.size() * 0.5 : glm::dvec3(0.5);
    const double near_plane = glm::length(half_size) * near_plane_per_radius;
    if (!std::isfinite(near_plane)) {
        throw Error("bounds: cannot frame a box that is not finite");
    }

    const glm::dvec3 back = glm::normalize(glm::dvec3(0.5, 0.4, 1));
    const glm::dvec3 right = glm::normalize(glm::cross(glm::dvec3(0, 1, 0), back));
    const glm::dvec3 up = glm::cross(back, right);
    const double slope = std::tan(glm::radians(double{framing_fov}) / 2) * framing_fill;

    // Back away until the box is inside each plane of the frustum.
    const auto reach = [&](const glm::dvec3& direction) { return glm::dot(glm::abs(direction), half_size); };
    const double distance =
        std::max({reach(back + (up / slope)), reach(back - (up / slope)), reach(back + (right / (slope * aspect))),
                  reach(back - (right / (slope * aspect))), reach(back) + (2 * near_plane)});

    return {.eye = center + (back * distance),
            .target = center,
            .lens = {.fov = framing_fov, .near_plane = static_cast<float>(near_plane)}};
}

} // namespace gloam
