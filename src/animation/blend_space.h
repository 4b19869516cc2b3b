#pragma once

#include <gloam/animation_graph.h>

#include <glm/vec2.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace gloam::animation {

/// Turns a point into weights for the clips that are placed around it. They are continuous everywhere.
class BlendSpace {
public:
    BlendSpace(std::span<const glm::vec2> places, BlendAxes axes);

    /// One for each place, summing to 1. A point outside the hull is taken to the nearest on it.
    void weigh(glm::vec2 point, std::span<float> weights) const;
    [[nodiscard]] std::vector<std::array<glm::vec2, 2>> edges() const;

private:
    /// The clips at one place, which share its weight evenly.
    struct Site {
        glm::dvec2 place;
        glm::dvec2 flat; ///< Where it is triangulated.
        std::vector<std::size_t> clips;
    };

    void add_plain_sites(std::span<const glm::vec2> places);
    void add_wrapped_sites(std::span<const glm::vec2> places);
    void find_ceiling(std::span<const glm::vec2> places);
    void add_site(glm::dvec2 place, std::size_t clip);
    [[nodiscard]] bool join_in_line();
    void triangulate();

    [[nodiscard]] double ceiling_at(double direction) const;
    [[nodiscard]] glm::dvec2 flatten(glm::dvec2 place) const;
    void give(std::size_t site, double weight, std::span<float> weights) const;

    bool wraps_;
    glm::dvec2 origin_{0};
    glm::dvec2 size_{1};
    std::vector<glm::dvec2> ceiling_; ///< The top speeds, in order of direction.
    std::vector<Site> sites_;
    std::vector<std::array<std::size_t, 3>> triangles_;
    std::vector<std::array<std::size_t, 2>> edges_;
};

} // namespace gloam::animation
