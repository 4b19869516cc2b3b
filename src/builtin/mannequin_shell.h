#pragma once

#include "builtin/mannequin.h"

#include <span>

namespace gloam::builtin::rig {

/// An ellipse: its height, half its width, half its depth, and how far forward its middle is.
using Section = glm::vec4;

/// A closed surface, lofted through a few cross-sections.
struct Shell {
    /// Each is the parent of the next. It bends where they meet.
    std::vector<Bone> bones;
    std::vector<Section> sections; ///< From the bottom up. The first and the last close it, with no size.
    glm::vec3 color{1};
    int around = 14;
    int rings_per_section = 2;
    glm::mat4 place{1};     ///< Relative to the first bone's X, at the model's origin.
    bool is_paired = false; ///< It is on both sides, as those of limbs always are.
};

Shell blob(Bone bone, const glm::vec3& middle, const glm::vec3& radii, const glm::vec3& color, int around = 12);

/// With normals, colours and joint weights.
MeshData loft(std::span<const Shell> shells);

} // namespace gloam::builtin::rig
