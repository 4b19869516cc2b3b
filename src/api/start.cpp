// Tries places that are spread evenly over a level's floors, and looks around from each.

#include <gloam/physics.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace gloam {
namespace {

using Triangle = std::array<glm::dvec3, 3>;

constexpr glm::dvec3 up(0, 1, 0);
const QueryFilter level{.kinematic = false, .dynamic = false, .characters = false};

/// Twice its area, or 0 unless it is nearly level and faces up.
double floor_area(const Triangle& triangle) {
    const glm::dvec3 area = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    return area.y > 0.9 * glm::length(area) ? area.y : 0;
}

std::vector<glm::dvec3> spread_over_floors(const std::vector<Triangle>& triangles) {
    constexpr double count = 2000;
    double total = 0;
    for (const Triangle& triangle : triangles) {
        total += floor_area(triangle);
    }
    std::vector<glm::dvec3> places;
    for (double due = 0.5; const Triangle& triangle : triangles) {
        due += total > 0 ? count * floor_area(triangle) / total : 0;
        while (places.size() < static_cast<std::size_t>(due)) {
            const auto number = static_cast<double>(places.size());
            glm::dvec2 at = glm::fract((number + 0.5) * glm::dvec2(std::numbers::phi, std::numbers::sqrt2));
            at = at.x + at.y > 1 ? 1.0 - at : at;
            places.push_back(triangle[0] + ((triangle[1] - triangle[0]) * at.x) + ((triangle[2] - triangle[0]) * at.y));
        }
    }
    return places;
}

struct Outlook {
    double merit = 0;
    double heading = 0; ///< Radians.
};

Outlook look_around(const Physics& physics, const glm::dvec3& feet, double height, double reach) {
    constexpr int ways = 16;
    const double enough_room = 2 * height;
    const glm::dvec3 eye = feet + (up * (height / 2));
    Outlook outlook;
    double longest = 0;
    for (int way = 0; way < ways; ++way) {
        const double heading = 2 * std::numbers::pi * way / ways;
        const glm::dvec3 ahead(std::sin(heading), 0, std::cos(heading));
        const std::optional<Hit> wall = physics.cast_ray(eye, eye + (ahead * reach), level);
        const double distance = wall ? wall->distance : reach;
        const double room = std::min(distance, enough_room);
        const glm::dvec3 beyond = eye + (ahead * (0.9 * room));
        const bool has_floor = physics.cast_ray(beyond, beyond - (up * height), level).has_value();
        outlook.merit += ((wall ? 1 : 0) + (has_floor ? room / enough_room : 0)) / ways;
        if (wall && distance > longest) {
            longest = distance;
            outlook.heading = heading;
        }
    }
    const std::optional<Hit> ceiling = physics.cast_ray(eye, eye + (up * enough_room), level);
    outlook.merit += 0.5 * (ceiling ? ceiling->distance / enough_room : 1);
    return outlook;
}

} // namespace

Transform find_start(const Scene& scene, const Character& character) {
    const Physics physics(scene);
    const std::vector<glm::dvec3> places =
        spread_over_floors(physics.triangles({glm::dvec3(-1e7), glm::dvec3(1e7)}, level));
    Bounds floors;
    std::ranges::for_each(places, [&floors](const glm::dvec3& place) { floors.include(place); });
    const glm::dvec3 size = floors.size() + double{character.height};
    const glm::dvec3 low_middle(floors.center().x, floors.min.y, floors.center().z);
    const Collider capsule{.shape = ColliderShape::capsule, .radius = character.radius, .height = character.height};

    std::optional<Transform> best;
    double most = 0;
    for (const glm::dvec3& place : places) {
        const glm::dvec3 feet = place + (up * (0.2 * character.radius));
        if (!physics.overlaps(capsule, {.position = feet + (up * (character.height / 2.0))}, level).empty()) {
            continue;
        }
        const Outlook outlook = look_around(physics, place, character.height, 2 * glm::length(size));
        const double merit = outlook.merit - (0.25 * glm::length((place - low_middle) / size));
        if (!best || merit > most) {
            most = merit;
            best = {feet, glm::angleAxis(outlook.heading, up)};
        }
    }
    if (!best) {
        throw Error("the scene's colliders have no level floor with room for the character to stand");
    }
    return *best;
}

} // namespace gloam
