#pragma once

#include "io/json.h"

#include <glm/vec3.hpp>

#include <limits>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace gloam::io::gltf {

/// The faults that were worked around. They are held back, so that a file that fails gives its error alone.
class Warnings {
public:
    void add(const Json& where, std::string_view cause);
    /// Does nothing if the same cause was given before, at any place.
    void add_once(const Json& where, std::string_view cause);

    /// `value`, which was read at `where`, brought into its range with a warning if it lies outside.
    float clamp(const Json& where, double value, float min, float max = std::numeric_limits<float>::max());
    /// The number at `where`, or else `fallback`, clamped likewise from 0 to `max`.
    float factor(const Json& where, float fallback, float max = 1);
    /// The same for three numbers.
    glm::vec3 color(const Json& where, float fallback, float max = 1);

    /// Each is "place: cause", in the order they were added.
    [[nodiscard]] const std::vector<std::string>& lines() const { return lines_; }

private:
    std::vector<std::string> lines_;
    std::set<std::string> causes_;
};

} // namespace gloam::io::gltf
