#pragma once

// The second half of making a tile: its cells are gathered into rectangles, between which paths are found. Level
// positions are in cells, as X and Z, and heights in metres.

#include "navigation/floors.h"

#include <glm/common.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace gloam::navigation {

struct Patch;

/// A stretch of a patch's side that leads to another.
struct Link {
    Patch* to = nullptr;
    int side = 0;
    int first = 0;
    int last = 0; ///< One beyond the last cell.

    [[nodiscard]] int axis() const { return side / 2; }
};

/// A rectangle of cells, all of which can be walked between.
struct Patch {
    /// What the latest search knows of it.
    struct Visit {
        std::uint64_t search = 0;
        std::uint64_t flood = 0;
        glm::dvec2 entry{0};
        double height = 0;
        double cost = 0;
        double estimate = 0;
        Patch* from = nullptr;
        bool is_closed = false;
    };

    glm::ivec2 low{0};
    glm::ivec2 high{0}; ///< One beyond the last cell.
    double bottom = 0;
    double unit = 0;
    std::vector<std::uint16_t> heights{}; ///< Units above the bottom, row by row; empty if it is flat.
    std::vector<Link> links{};            ///< In an order that does not depend on when they were made.
    unsigned unjoined_sides = 0;          ///< A bit for each that lies against a tile whose links it lacks.
    Visit visit{};

    [[nodiscard]] int edge(int side) const { return (side % 2 == 0 ? low : high)[side / 2]; }
    [[nodiscard]] int area() const { return (high.x - low.x) * (high.y - low.y); }
    [[nodiscard]] glm::dvec2 nearest(const glm::dvec2& point) const {
        return glm::clamp(point, glm::dvec2(low), glm::dvec2(high));
    }
    [[nodiscard]] double height_of(const glm::ivec2& cell) const {
        return heights.empty() ? bottom
                               : bottom + (unit * heights[((cell.y - low.y) * (high.x - low.x)) + cell.x - low.x]);
    }
    /// Blended between the cells' middles.
    [[nodiscard]] double height_at(const glm::dvec2& point) const;
};

struct Tile {
    Tile() = default;
    Tile(const Profile& profile, const glm::ivec2& key, const std::vector<Floor>& floors);

    std::vector<Patch> patches;
    std::optional<Mesh> picture; ///< Made when it is first drawn.
    bool is_wanted = false;      ///< Otherwise it was built on a guess, which depends on the threads.
};

/// Links them both ways wherever `first` has `second` against that side, within a step.
void join(Patch& first, Patch& second, int side, double climb);

} // namespace gloam::navigation
