#pragma once

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <cstddef>
#include <vector>

namespace gloam::detail {

/// A dense grid of light probes, x running fastest and then y.
struct BakedProbes {
    /// For each of red, green and blue: the mean of the luminance times its direction, and then the plain mean.
    using Harmonics = std::array<glm::vec4, 3>;
    static constexpr std::size_t most_probes = std::size_t{1} << 22U;
    /// A probe that lies within a surface has this, and is not read.
    static constexpr Harmonics buried{glm::vec4(0, 0, 0, -1), glm::vec4(0), glm::vec4(0)};

    glm::dvec3 origin{}; ///< The first probe.
    double spacing = 1;
    glm::ivec3 size{};
    std::vector<Harmonics> probes{};
};

} // namespace gloam::detail
