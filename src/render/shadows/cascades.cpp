#include "render/shadows/cascades.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace gloam::render {
namespace {

/// Automatic distances move in steps, as any change of size makes the shadows shimmer.
constexpr double steps_per_doubling = 2;

double step_up(double value) {
    return std::exp2(std::ceil(std::log2(value) * steps_per_doubling) / steps_per_doubling);
}

double step_down(double value) {
    return value > 0 ? 1 / step_up(1 / value) : 0;
}

struct DepthRange {
    double start;       ///< Nothing nearer can be seen.
    double split_start; ///< Where the spacing of the cascades counts from.
    double end;
};

DepthRange depth_range(const Viewpoint& viewpoint, const Bounds& scene, const ShadowSettings& settings) {
    const double near = viewpoint.near_plane();
    if (settings.distance) {
        const double end = std::max(std::min(double{*settings.distance}, viewpoint.far_plane()), near * 1.01);
        return {near, viewpoint.is_orthographic() ? std::max(near, end / 4) : near, end};
    }
    // A ground plane that runs to the horizon must not take all the texels.
    constexpr double usual_reach = 250;
    const double nearest = viewpoint.nearest(scene);
    const double reach = std::max({usual_reach, 1e4 * near, 8 * nearest, 8 * viewpoint.half_diagonal(0)});
    const double start = std::max(near, step_down(nearest));
    // Beyond the scene's far side, so that the fade at the end shows only where the reach cuts it short.
    const double end = step_up(std::max(std::min(viewpoint.farthest(scene) * 1.06, reach), start * 1.01));
    return {start, std::max(start, end / (viewpoint.is_orthographic() ? 4 : 128)), end};
}

struct Sphere {
    double depth;
    double radius;
};

/// The smallest sphere around the part of the view between two depths.
Sphere enclose(const Viewpoint& viewpoint, double start, double end) {
    const double near_corner = viewpoint.half_diagonal(start);
    const double far_corner = viewpoint.half_diagonal(end);
    const double widening = (far_corner * far_corner) - (near_corner * near_corner);
    const double depth = std::min(((start + end) / 2) + (widening / (2 * (end - start))), end);
    return {depth, std::hypot(end - depth, far_corner)};
}

} // namespace

Cascades fit_cascades(const Viewpoint& viewpoint, const Bounds& scene, const glm::dvec3& sun_direction,
                      const ShadowSettings& settings, int resolution) {
    Cascades cascades{.to_sun = glm::transpose(eye_axes(sun_direction, {0, 0, -1}))};
    const Bounds casters = scene.transformed(glm::dmat4(cascades.to_sun));
    const glm::dvec3 eye = cascades.to_sun * viewpoint.eye();
    const double scene_width = step_up(std::max({casters.size().x, casters.size().y, 1e-9}));
    const DepthRange range = depth_range(viewpoint, scene, settings);

    // Texels at each side of a map that are left for snapping, the normal offset and the filter.
    const double margin = (settings.kernel / 2.0) + 2.5;
    double start = range.start;
    double last_end = 0;
    for (int index = 1; index <= settings.cascades; ++index) {
        const double share = static_cast<double>(index) / settings.cascades;
        const double end =
            glm::mix(glm::mix(range.split_start, range.end, share),
                     range.split_start * std::pow(range.end / range.split_start, share), double{settings.split});
        const Sphere sphere = enclose(viewpoint, start, end);
        const glm::dvec3 center = eye + (cascades.to_sun * viewpoint.ahead() * sphere.depth);
        const bool holds_scene = scene_width <= 2 * sphere.radius;

        const double texel = (holds_scene ? scene_width : 2 * sphere.radius) / (resolution - (2 * margin));
        const glm::dvec2 middle = glm::round(glm::dvec2(holds_scene ? casters.center() : center) / texel) * texel;
        const double half_width = texel * resolution / 2;
        // From the first caster, wherever it is, to the last receiver.
        const double front = casters.min.z - (margin * texel);
        const double back = std::clamp(center.z + sphere.radius, casters.min.z, casters.max.z) + (margin * texel);
        cascades.maps.push_back({.start = start,
                                 .end = end,
                                 .min = glm::dvec3(middle - half_width, front) - eye,
                                 .max = glm::dvec3(middle + half_width, back) - eye});
        start = std::max(glm::mix(end, last_end, double{settings.blend}), range.start);
        last_end = end;
    }
    return cascades;
}

} // namespace gloam::render
