#pragma once

#include <gloam/gloam.h>

#include <glm/gtc/quaternion.hpp>
#include <gmock/gmock.h>

#include <cmath>
#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace gloam::test {

inline constexpr double step_seconds = 1.0 / 60;

inline glm::quat turn(float degrees, const glm::vec3& axis) {
    return glm::angleAxis(glm::radians(degrees), axis);
}

inline std::string text_of(const glm::dvec3& vector) {
    return std::to_string(vector.x) + ", " + std::to_string(vector.y) + ", " + std::to_string(vector.z);
}

inline testing::AssertionResult is_near(const glm::dvec3& found, const glm::dvec3& expected, double tolerance) {
    return testing::AssertionResult(glm::distance(found, expected) <= tolerance)
           << text_of(found) << " against " << text_of(expected);
}

inline auto refuses(const std::string& text) {
    return testing::ThrowsMessage<Error>(testing::HasSubstr(text));
}

inline glm::dvec3 place_of(const Entity& entity) {
    return entity.world_matrix()[3];
}

/// An empty scene, and ways to furnish it. None of this needs a device.
template <class Base>
struct YardOn : Base {
    explicit YardOn(int threads = 1)
        : engine({.cache_folder = "", .threads = threads, .on_message = [this](Severity, std::string_view text) {
                      warnings.emplace_back(text);
                  }}) {}

    /// Static, and drawn.
    Entity block(const glm::vec3& size, const Transform& transform) {
        Entity entity = scene.add(MeshInstance{Mesh(shapes::box(size), {})}, transform);
        entity.set(block_shape == ColliderShape::box ? Collider{.size = size} : Collider{.shape = block_shape});
        return entity;
    }

    /// Its top is at 0.
    Entity floor() { return block({200, 1, 200}, {.position = {0, -0.5, 0}}); }

    /// Its top passes through `middle`, and rises along +X.
    Entity ramp(float degrees, const glm::dvec3& middle = {0, 0, 0}, float length = 60) {
        const glm::quat rotation = turn(degrees, {0, 0, 1});
        return block({length, 1, length}, {middle + glm::dvec3(rotation * glm::vec3(0, -0.5F, 0)), rotation});
    }

    Entity body(const Collider& collider, const glm::dvec3& position, const Body& settings = {}) {
        Entity entity = scene.add(collider, {.position = position});
        entity.set(settings);
        return entity;
    }

    void run(double seconds, const std::function<void()>& after_each = [] {}, double frame_seconds = step_seconds) {
        for (auto frames = std::lround(seconds / frame_seconds); frames > 0; --frames) {
            scene.update(frame_seconds);
            after_each();
        }
    }

    ColliderShape block_shape = ColliderShape::box;
    std::vector<std::string> warnings;
    Engine engine;
    Scene scene = engine.create_scene();
    Physics physics{scene};
};

using Yard = YardOn<std::monostate>;

} // namespace gloam::test
