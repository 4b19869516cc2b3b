#pragma once

#include <gloam/animation_graph.h>

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gloam {
struct Movement;
} // namespace gloam

namespace gloam::animation {

/// The values of a graph's parameters and triggers.
class Parameters {
public:
    /// Throws `Error` for a name that comes twice or a value that is not finite.
    explicit Parameters(const AnimationGraph& graph);

    /// Throws `Error`, listing the names, if there is none such.
    [[nodiscard]] std::size_t index(std::string_view name) const;
    [[nodiscard]] float operator[](std::size_t index) const { return values_[index]; }
    void set(std::string_view name, double value);
    /// Skips those that the graph lacks.
    void follow(const Movement& movement);
    void clear_triggers();

private:
    std::vector<std::string> names_;
    std::vector<float> values_;
    std::size_t first_trigger_;
    std::array<std::optional<std::size_t>, 6> followed_{}; ///< Where those of a `Movement` are.
};

} // namespace gloam::animation
