#include "io/gltf/lights.h"

#include "io/input.h"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <limits>
#include <numbers>

namespace gloam::io::gltf {
namespace {

constexpr glm::vec3 forward(0, 0, -1);
constexpr float right_angle = std::numbers::pi_v<float> / 2;

std::optional<float> read_range(const Json& json, Warnings& warnings) {
    if (json && json.number() <= 0) {
        warnings.add(json, fmt::format("{} is not above 0; the light has no range", json.number()));
        return std::nullopt;
    }
    return json ? std::optional(static_cast<float>(json.number())) : std::nullopt;
}

/// A right angle in radians rounds up as a float.
float cone_degrees(float radians) {
    return std::min(glm::degrees(radians), 90.0F);
}

template <class Light>
Light checked(const Json& json, Light light) {
    at_place(json.place(), [&] { Fields(light).check(); });
    return light;
}

} // namespace

void read_light(const Json& light, Warnings& warnings, ModelNode& node) {
    const std::string_view type = light["type"].text();
    const glm::vec3 color = warnings.color(light["color"], 1);
    const float intensity = warnings.factor(light["intensity"], 1, std::numeric_limits<float>::max());
    if (type == "directional") {
        node.sun = checked(light, Sun{.direction = forward, .color = color, .lux = intensity, .angular_diameter = 0});
    } else if (type == "point") {
        node.point_light = checked(
            light, PointLight{.color = color, .candela = intensity, .range = read_range(light["range"], warnings)});
    } else if (type == "spot") {
        const float outer = warnings.factor(light["spot"]["outerConeAngle"], right_angle / 2, right_angle);
        const float inner = warnings.factor(light["spot"]["innerConeAngle"], 0, outer);
        node.spot_light = checked(light, SpotLight{.direction = forward,
                                                   .color = color,
                                                   .candela = intensity,
                                                   .range = read_range(light["range"], warnings),
                                                   .inner_angle = cone_degrees(inner),
                                                   .outer_angle = cone_degrees(outer)});
    } else {
        light["type"].fail(fmt::format("expected directional, point or spot, not {}", excerpt(type)));
    }
}

} // namespace gloam::io::gltf
