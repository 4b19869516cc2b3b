#include "level/placement.h"

#include "io/input.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

namespace gloam::level {
namespace {

std::optional<glm::dvec3> read_vector(const Json& record, const char* key, bool may_be_one_number = false) {
    const Json* value = member(record, key);
    if (value == nullptr) {
        return std::nullopt;
    }
    if (may_be_one_number && value->is_number()) {
        return glm::dvec3(value->get<double>());
    }
    io::at_place(key, [=] {
        expect(value->is_array() && value->size() == 3 && std::ranges::all_of(*value, &Json::is_number), *value,
               "three numbers");
    });
    return glm::dvec3((*value)[0].get<double>(), (*value)[1].get<double>(), (*value)[2].get<double>());
}

Json rounded(const glm::dvec3& vector, double steps_per_unit) {
    const glm::dvec3 near = (glm::round(vector * steps_per_unit) / steps_per_unit) + 0.0; // never -0
    return {near.x, near.y, near.z};
}

} // namespace

glm::quat rotation_from(const glm::dvec3& degrees) {
    const glm::dvec3 angles = glm::radians(degrees);
    return glm::angleAxis(angles.y, glm::dvec3(0, 1, 0)) * glm::angleAxis(angles.x, glm::dvec3(1, 0, 0)) *
           glm::angleAxis(angles.z, glm::dvec3(0, 0, 1));
}

glm::dvec3 degrees_of(const glm::quat& rotation) {
    const glm::dmat3 axes = glm::mat3_cast(glm::normalize(glm::dquat(rotation)));
    const double level = std::hypot(axes[2].x, axes[2].z);
    const double pitch = std::atan2(-axes[2].y, level);
    // Looking straight up or down, roll and yaw are one.
    if (level < 1e-6) {
        return glm::degrees(glm::dvec3(pitch, std::atan2(-axes[0].z, axes[0].x), 0));
    }
    return glm::degrees(glm::dvec3(pitch, std::atan2(axes[2].x, axes[2].z), std::atan2(axes[0].y, axes[1].y)));
}

void read_placement(const Json& record, Transform& transform) {
    transform.position = read_vector(record, "position").value_or(transform.position);
    if (const auto degrees = read_vector(record, "rotation")) {
        transform.rotation = rotation_from(*degrees);
    }
    transform.scale = read_vector(record, "scale", true).value_or(transform.scale);
}

void write_placement(Json& record, const Transform& before, const Transform& after) {
    if (after.position != before.position) {
        record["position"] = rounded(after.position, 1e5);
    }
    if (after.rotation != before.rotation) {
        record["rotation"] = rounded(degrees_of(after.rotation), 1e3);
    }
    if (after.scale != before.scale) {
        record["scale"] = rounded(after.scale, 1e5);
    }
}

} // namespace gloam::level
