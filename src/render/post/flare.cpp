#include "render/post/flare.h"

#include "generated/render_shaders.h"
#include "render/post/exposure.h"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>

namespace gloam::render {
namespace {

/// The share of a change that each frame takes, which steadies a sun behind leaves.
constexpr float responsiveness = 0.3F;
/// It fades over this much of the way from the picture's edge to its middle.
constexpr double flare_margin = 0.1;
/// To an eye at night, a light that is much fainter than this is a moon, and does not dazzle.
constexpr float dazzling_lux = 20;

struct Sighting {
    const Sun* sun;
    glm::dvec2 place; ///< From -1 to 1.
    double cosine;    ///< To the view's axis.
};

std::optional<Sighting> brightest_in_view(const FrameContext& frame) {
    const View& view = frame.viewpoint.view();
    const glm::dvec2 half_size = glm::dvec2(view.pixel_scale) * glm::dvec2(view.size) / 2.0;
    std::optional<Sighting> best;
    for (const Sun& sun : frame.scene.suns) {
        const glm::dvec3 seen = -sun.direction * view.to_world;
        const glm::dvec2 place = glm::dvec2(seen) / (half_size * seen.z);
        if (seen.z > 0 && std::abs(place.x) < 1 && std::abs(place.y) < 1 && sun.lux > (best ? best->sun->lux : 0)) {
            best = {&sun, place, seen.z};
        }
    }
    return best;
}

} // namespace

std::optional<Flare> measure_flare(const FrameContext& frame, const ExposedImage& picture, const graph::Image& depth) {
    const std::optional<Sighting> sighting =
        frame.viewpoint.is_orthographic() ? std::nullopt : brightest_in_view(frame);
    if (!sighting) {
        return std::nullopt;
    }
    const auto [sun, place, cosine] = *sighting;
    const glm::dvec2 size = picture.size();
    const double focal_pixels = size.y / 2 / std::tan(frame.viewpoint.fov() / 2);
    const double radius = focal_pixels * std::tan(glm::radians(sun->angular_diameter) / 2) / (cosine * cosine);
    const double framed = glm::smoothstep(0.0, flare_margin, 1 - std::max(std::abs(place.x), std::abs(place.y)));
    const float dazzle = glm::mix(1.0F, glm::smoothstep(0.0F, dazzling_lux, sun->lux), night_strength(frame.settings));

    const auto glare = frame.graph.buffer_history<vec4>("glare", 1);
    graph::Pass& pass = frame.graph.add_pass("flare");
    pass.dispatch(shaders::measure_sun,
                  MeasureSunParams{.picture = picture.read(frame.graph, pass),
                                   .previous = pass.read(glare.previous),
                                   .glare = pass.write(glare.current),
                                   .center = (place + 1.0) * size / 2.0,
                                   .depth_scale = glm::dvec2(size_of(depth)) / size,
                                   .radius = static_cast<float>(radius),
                                   .adaptation = frame.past && !glare.is_new ? responsiveness : 1,
                                   .strength = frame.settings.post.flare.strength * static_cast<float>(framed) * dazzle,
                                   .depth = pass.read(depth)},
                  uvec3(1));
    return Flare{glare.current, place * size / (2 * size.y)};
}

} // namespace gloam::render
