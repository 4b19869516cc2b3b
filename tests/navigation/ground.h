#pragma once

#include "physics/yard.h"

#include <gloam/navigation.h>

namespace gloam::test {

/// A yard with navigation, whose blocks are not drawn.
template <class Base>
struct GroundOn : YardOn<Base> {
    using YardOn<Base>::YardOn;

    /// Between two corners.
    Entity solid(const glm::dvec3& low, const glm::dvec3& high) {
        return this->scene.add(Collider{.size = high - low}, {.position = (low + high) / 2.0});
    }

    /// Its top is at 0.
    Entity slab(double half_width = 10) { return solid({-half_width, -1, -half_width}, {half_width, 0, half_width}); }

    /// Across the slab at X = 0, with a gap around Z = `middle`.
    void wall_with_gap(double width, double middle = 0) {
        solid({-0.1, 0, -10}, {0.1, 3, middle - (width / 2)});
        solid({-0.1, 0, middle + (width / 2)}, {0.1, 3, 10});
    }

    /// Three storeys of 12 by 12 m within walls, each split by a wall with a door. Stairs lead to the second and a
    /// ramp to the third. The second also has a cell with no door.
    void house() {
        slab(6);
        for (const double side : {-6, 6}) {
            solid({side - 0.1, 0, -6}, {side + 0.1, 9, 6});
            solid({-6, 0, side - 0.1}, {6, 9, side + 0.1});
        }
        for (int step = 0; step < 15; ++step) {
            solid({-3 + (0.3 * step), 0, 4.2}, {1.5, 0.2 * (step + 1), 6});
        }
        solid({-6, 2.8, -6}, {6, 3, 4.2});
        solid({1.5, 2.8, 4.2}, {6, 3, 6});
        const Entity ramp = this->scene.add({{0, 4.5, -5.1}, turn(-26.565F, {0, 0, 1})});
        this->scene.add(Collider{.size = {6.708F, 0.1F, 1.8F}, .center = {0, -0.05F, 0}}).set_parent(ramp);
        solid({-6, 5.8, -4.2}, {6, 6, 6});
        solid({-6, 5.8, -6}, {-3, 6, -4.2});
        for (const double height : {0, 3, 6}) {
            solid({-6, height, -0.1}, {3, height + 2.8, 0.1});
            solid({4.4, height, -0.1}, {6, height + 2.8, 0.1});
        }
        solid({-3.1, 3, 0}, {-3, 5.8, 3});
        solid({-6, 3, 3}, {-3, 5.8, 3.1});
    }

    Entity agent(const glm::dvec3& position, bool has_character = true, const Agent& settings = {}) {
        Entity entity = this->scene.add({.position = position});
        if (has_character) {
            entity.set(Character{});
        }
        entity.set(settings);
        return entity;
    }

    PathStatus way(const glm::dvec3& from, const glm::dvec3& to, const Character& walker = {}) const {
        return navigation.find_path(from, to, walker).status;
    }

    Navigation navigation{this->scene};
};

using Ground = GroundOn<std::monostate>;

} // namespace gloam::test
