#pragma once

// Optimal reciprocal collision avoidance, after van den Berg, Guy, Lin and Manocha, "Reciprocal n-body collision
// avoidance" (2011). Level vectors are X and Z, in metres.

#include <glm/vec2.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace gloam::navigation {

/// An agent or another character.
struct Mover {
    glm::dvec2 position{0};
    glm::dvec2 velocity{0};
    double bottom = 0;
    double top = 0;
    double radius = 0;
    bool gives_way = false;
};

/// Finds the movers around each one.
class Neighbourhood {
public:
    /// They must outlive it.
    explicit Neighbourhood(std::span<const Mover> movers);

    /// The nearest few on its storey, nearest first.
    void find(std::size_t index, std::vector<std::size_t>& found) const;

private:
    struct Entry {
        double row;
        double x;
        std::size_t index;

        auto operator<=>(const Entry&) const = default;
    };

    std::span<const Mover> movers_;
    double reach_ = 0;
    std::vector<Entry> entries_;
};

/// The velocity nearest to `wish` that keeps clear of the others. If none does, the nearer ones count first.
glm::dvec2 avoid(const Mover& own, std::span<const Mover> others, const glm::dvec2& wish, double most_speed);

/// Seen from above, with Z down the page, it turns clockwise: to a walker's right.
glm::dvec2 turned(const glm::dvec2& vector, double radians);

} // namespace gloam::navigation
