#include "physics/floating.h"

#include "scene/water/basin.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace gloam::physics {
namespace {

using detail::Basin;

/// The plane that fits the waves under a box, so that a ship does not follow those that are short beside it.
Fluid fluid_around(const Basin& basin, const Bounds& box) {
    // Gauss's three points along each side, with their weights.
    const glm::dvec3 spacing = glm::max(box.size(), 1e-3) * (std::sqrt(0.6) / 2);
    const auto weight = [](int side) { return side == 0 ? 4.0 / 9 : 5.0 / 18; };
    double height = 0;
    glm::dvec3 normal(0, 1, 0);
    for (int x = -1; x <= 1; ++x) {
        for (int z = -1; z <= 1; ++z) {
            const glm::dvec3 side(x, 0, z);
            const double part = weight(x) * weight(z) * basin.height_at(box.center() + (side * spacing));
            height += part;
            normal -= side * part / (2 * weight(1) * spacing);
        }
    }
    const Water& water = basin.water();
    // Short waves cancel out over a wide body, as they do with depth.
    const double calm_depth = std::max(box.size().x, box.size().z) / 4;
    const Fluid usual;
    return {.surface = {box.center().x, height, box.center().z},
            .normal = glm::normalize(normal),
            .velocity = basin.velocity_at(box.center() - glm::dvec3(0, calm_depth, 0)),
            .density = water.density,
            .linear_drag = usual.linear_drag * water.drag,
            .angular_drag = usual.angular_drag * water.drag};
}

/// A body that bobs makes waves, which take its energy far sooner than drag does.
void damp_bobbing(Backend& backend, BodyHandle body, const Bounds& box, const Fluid& fluid, double share) {
    constexpr double damping = 1.6; // in roots of m/s2
    const auto lost = static_cast<float>(1 - std::exp(-damping * share / std::sqrt(std::max(box.size().y, 1e-3))));
    Velocity velocity = backend.velocity(body);
    velocity.linear += (fluid.velocity - velocity.linear) * glm::vec3(0.1F, 1, 0.1F) * lost;
    velocity.angular -= velocity.angular * glm::vec3(0.7F, 0.2F, 0.7F) * lost;
    backend.set_velocity(body, velocity);
}

/// `turn` counts steps, from a number that differs between bodies.
std::optional<Ripple> ripple_of(const Bounds& box, const glm::vec3& velocity, double level, double seconds,
                                std::uint64_t turn) {
    constexpr float slowest = 0.12F;
    const float speed = glm::length(velocity);
    const double size = std::clamp(std::min(box.size().x, box.size().z) / 2, 0.02, 100.0);
    // A wake has a ring for each of its body's radii.
    const double interval = std::clamp(size / std::max(speed, slowest), 0.1, 0.7);
    const auto period = static_cast<std::uint64_t>(std::exp2(std::max(std::round(std::log2(interval / seconds)), 0.0)));
    const bool has_just_entered = box.min.y - (velocity.y * seconds) > level;
    if (speed < slowest || (turn % period != 0 && !has_just_entered)) {
        return std::nullopt;
    }
    return Ripple{.size = static_cast<float>(size), .strength = std::min(0.35F * std::sqrt(speed), 1.0F)};
}

} // namespace

void float_bodies(detail::World& world, const Actors& actors, detail::Rings& rings, double time,
                  const PhysicsStep& step) {
    // A step's impulses act at its start.
    const std::vector<Basin> basins = detail::find_basins(world, time - step.seconds);
    if (basins.empty()) {
        return;
    }
    Backend& backend = *actors.backend();
    for (std::uint64_t turn = step.number; const auto& [key, actor] : actors.all()) {
        if (key.is_alone || actor.type == BodyType::stationary) {
            continue;
        }
        turn += 7;
        const Bounds box = backend.bounds(actor.handle);
        const Basin* basin = detail::basin_at(basins, box.center());
        if (basin == nullptr || box.min.y > basin->center().y + basin->reach()) {
            continue;
        }
        const Fluid fluid = fluid_around(*basin, box);
        const bool is_afloat = box.min.y < fluid.surface.y && box.max.y > fluid.surface.y;
        const glm::vec3 velocity = backend.velocity(actor.handle).linear - fluid.velocity;
        if (const auto ripple = ripple_of(box, velocity, fluid.surface.y, step.seconds, turn); ripple && is_afloat) {
            rings.add({*ripple, {box.center().x, basin->center().y, box.center().z}, time - step.seconds});
        }
        if (actor.type != BodyType::dynamic || actor.is_character || fluid.density == 0) {
            continue;
        }
        if (is_afloat) {
            damp_bobbing(backend, actor.handle, box, fluid, step.seconds * basin->water().drag);
        }
        backend.add_buoyancy(actor.handle, fluid, static_cast<float>(step.seconds));
    }
}

} // namespace gloam::physics
