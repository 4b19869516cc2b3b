#include "io/gltf/warnings.h"

#include "io/input.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace gloam::io::gltf {

void Warnings::add(const Json& where, std::string_view cause) {
    lines_.push_back(located(where.place(), cause));
}

void Warnings::add_once(const Json& where, std::string_view cause) {
    if (causes_.emplace(cause).second) {
        add(where, cause);
    }
}

float Warnings::clamp(const Json& where, double value, float min, float max) {
    const auto given = static_cast<float>(value);
    const float clamped = std::clamp(given, min, max);
    if (clamped != given) {
        add(where, fmt::format("{} is out of range; using {}", given, clamped));
    }
    return clamped;
}

float Warnings::factor(const Json& where, float fallback, float max) {
    return clamp(where, where.number_or(fallback), 0, max);
}

glm::vec3 Warnings::color(const Json& where, float fallback, float max) {
    std::array<double, 3> rgb{fallback, fallback, fallback};
    where.read_numbers(rgb);
    return {clamp(where, rgb[0], 0, max), clamp(where, rgb[1], 0, max), clamp(where, rgb[2], 0, max)};
}

} // namespace gloam::io::gltf
