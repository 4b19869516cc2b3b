#pragma once

// Where a `Scatter`'s copies stand. Sites depend on its rules alone, and what stands on one only on the ground there.

#include <gloam/scatter.h>

#include <array>
#include <compare>
#include <functional>
#include <optional>

namespace gloam::detail {

/// Throws `Error` for the faults that a check of the component's own fields does not find.
void check_parts(const Scatter& scatter);

struct Site {
    using Key = std::array<int, 3>;

    Key key; ///< Its cell's row and column, and its number there.
    glm::vec2 position;
    float rank; ///< Of two that are too near, the lower gives way.
};

/// On a whole terrain, on average.
double site_count(const Scatter& scatter, glm::vec2 extent);

/// Visits those between two corners of a terrain. Throws `Error` if the whole terrain has too many.
void for_each_site(const Scatter& scatter, glm::vec2 extent, glm::vec2 low, glm::vec2 high,
                   const std::function<void(const Site&)>& visit);

struct Planting {
    std::size_t model = 0;
    Transform transform{};
};

/// Unset if the site is empty.
std::optional<Planting> planting_at(const Scatter& scatter, const HeightField& ground, const Site& site);

} // namespace gloam::detail
