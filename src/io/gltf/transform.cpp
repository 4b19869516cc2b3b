#include "io/gltf/transform.h"

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace gloam::io::gltf {
namespace {

/// The direction of the first of `candidates` that has one across the unit or zero vector `axis`.
glm::dvec3 first_direction(std::initializer_list<glm::dvec3> candidates, const glm::dvec3& axis) {
    for (const glm::dvec3& candidate : candidates) {
        const glm::dvec3 across = candidate - (axis * glm::dot(axis, candidate));
        if (glm::length(across) > 1e-9 * glm::length(candidate)) {
            return glm::normalize(across);
        }
    }
    return {0, 0, 1};
}

/// Finds a rotation from the two longest axes, so that axes scaled to nothing do no harm. The third follows from
/// them, and its scale comes out negative if the matrix mirrors.
Transform decompose(const glm::dmat4& matrix) {
    const glm::dmat3 axes(matrix);
    std::array order{0, 1, 2};
    std::ranges::stable_sort(order, {}, [&](int axis) { return -glm::length(axes[axis]); });
    const auto [first, second, third] = order;

    const glm::dmat3 identity(1);
    glm::dmat3 rotation(1);
    rotation[first] = first_direction({axes[first], identity[first]}, glm::dvec3(0));
    rotation[second] = first_direction({axes[second], identity[second], identity[third]}, rotation[first]);
    rotation[third] = glm::cross(rotation[(third + 1) % 3], rotation[(third + 2) % 3]);
    return {.position = matrix[3],
            .rotation = glm::quat(glm::quat_cast(rotation)),
            .scale = {glm::dot(axes[0], rotation[0]), glm::dot(axes[1], rotation[1]), glm::dot(axes[2], rotation[2])}};
}

/// Allows for matrices that were written with few digits.
bool nearly_equal(const glm::dmat4& given, const glm::dmat4& rebuilt) {
    return std::ranges::all_of(std::array{0, 1, 2, 3}, [&](int column) {
        return glm::distance(given[column], rebuilt[column]) <= 2e-3 * glm::length(given[column]);
    });
}

} // namespace

Transform read_transform(const Json& node, Warnings& warnings) {
    if (const Json json = node["matrix"]) {
        std::array<double, 16> numbers{};
        json.read_numbers(numbers);
        const glm::dmat4 matrix = glm::make_mat4(numbers.data());
        const Transform transform = decompose(matrix);
        if (!nearly_equal(matrix, transform.matrix())) {
            warnings.add(json, "has shear or perspective, which is left out");
        }
        return transform;
    }

    std::array<double, 3> translation{0, 0, 0};
    std::array<double, 4> xyzw{0, 0, 0, 1};
    std::array<double, 3> scale{1, 1, 1};
    node["translation"].read_numbers(translation);
    node["rotation"].read_numbers(xyzw);
    node["scale"].read_numbers(scale);
    const glm::dquat rotation(xyzw[3], xyzw[0], xyzw[1], xyzw[2]);
    if (glm::length(rotation) == 0) {
        node["rotation"].fail("a quaternion of no length is not a rotation");
    }
    return {.position = glm::make_vec3(translation.data()),
            .rotation = glm::quat(glm::normalize(rotation)),
            .scale = glm::make_vec3(scale.data())};
}

} // namespace gloam::io::gltf
