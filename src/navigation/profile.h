#pragma once

#include <gloam/navigation.h>

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <compare>

namespace gloam::navigation {

inline constexpr int tile_cells = 64;

/// All that one surface is made for. Lengths are in metres.
struct Profile {
    Profile(const Character& walker, const NavigationSettings& settings)
        // Sizes are rounded up, so that walkers that are much alike share a surface.
        : radius(std::ceil((walker.radius * 40.0) - 1e-3) / 40), height(std::ceil((walker.height * 20.0) - 1e-3) / 20),
          cell(std::max({settings.cell_size ? double{*settings.cell_size} : radius / 3, radius / 16, 0.02})),
          slope(std::tan(glm::radians(double{walker.max_slope}))),
          climb(std::min(std::max(double{walker.step_height}, cell * slope) + 0.005, 0.49 * height)),
          wading_depth(settings.wading_depth), layer(walker.layer),
          ignored_layers(static_cast<unsigned>(walker.ignored_layers) |
                         static_cast<unsigned>(settings.ignored_layers)) {}

    [[nodiscard]] bool is_stopped_by(const Collider& collider) const {
        return ((ignored_layers >> collider.layer) & 1U) == 0 &&
               ((static_cast<unsigned>(collider.ignored_layers) >> layer) & 1U) == 0;
    }
    /// How many cells around a tile have a say in it.
    [[nodiscard]] int border() const { return static_cast<int>(std::ceil((radius / cell) - 1e-6)) + 1; }
    /// Those cells and the tile's own, with no height.
    [[nodiscard]] Bounds reach_of(const glm::ivec2& tile) const {
        const glm::dvec2 low = glm::dvec2((tile * tile_cells) - border()) * cell;
        const glm::dvec2 high = glm::dvec2(((tile + 1) * tile_cells) + border()) * cell;
        return {{low.x, 0, low.y}, {high.x, 0, high.y}};
    }

    auto operator<=>(const Profile&) const = default;

    double radius;
    double height;
    double cell;
    double slope; ///< Rise over run.
    /// The most that one cell may lie above the next. It is below half the height, so no cell has two such neighbours.
    double climb;
    double wading_depth;
    int layer;
    unsigned ignored_layers;
};

} // namespace gloam::navigation
