#pragma once

#include "scene/mesh_state.h"

#include <cstdint>
#include <span>
#include <vector>

namespace gloam::detail {

/// A link has 24 bits for its spring, and a mass has about six of those to itself.
inline constexpr std::size_t max_cloth_masses = std::size_t{1} << 20U;

/// Keeps its first mass at `length` from the point that is `share` of the way from its second to its third.
/// Only a bend spring has a share.
struct Spring {
    glm::uvec3 masses;
    float share;
    float length;
    float strength; ///< The share of its error that it may correct in a step, with no risk of overshooting.
};

/// A list for each mass.
template <class T>
struct MassLists {
    std::vector<std::uint32_t> firsts; ///< And one more for the end.
    std::vector<T> items;

    [[nodiscard]] std::span<const T> of(std::size_t mass) const {
        return std::span(items).subspan(firsts[mass], firsts[mass + 1] - firsts[mass]);
    }
};

/// A mesh as masses and springs.
struct Weave {
    std::vector<std::uint32_t> mass_of_vertex; ///< 0 for those that the full mesh does not use.
    std::vector<std::uint32_t> vertex_of_mass;
    std::vector<glm::vec3> places; ///< Of the masses at rest, in metres.
    /// The other two corners of each triangle at a mass.
    MassLists<glm::uvec2> fans;

    std::vector<Spring> springs; ///< Those against stretch, then shear, then bending.
    glm::uvec2 kind_ends{0};
    /// A spring, above a signed byte for the 64ths of its pull that the mass takes. Padded with zeros to fours.
    MassLists<std::uint32_t> links;
};

/// Fills in all but the springs, for the mesh as `axes` scale it. Throws `Error` if it has too many vertices.
Weave weld_masses(const MeshState& mesh, const glm::mat3& axes);
/// `pins` are masses. Throws `Error` if there would be too many springs.
void add_springs(Weave& weave, std::span<const std::uint32_t> pins);

} // namespace gloam::detail
