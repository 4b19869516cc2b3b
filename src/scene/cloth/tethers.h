#pragma once

#include "scene/cloth/weave.h"

namespace gloam::detail {

inline constexpr float untethered = 1e30F;

/// How far a mass is, along the cloth, from its nearest pin and from the two outermost of its piece. A pinned mass
/// has a first length of 0, and in a piece with no pin all are `untethered`.
struct Tether {
    glm::uvec3 pins{0};
    glm::vec3 lengths{untethered};
};

/// `pins` are masses, and a tether names each by its place among them.
std::vector<Tether> make_tethers(const Weave& weave, std::span<const std::uint32_t> pins);

} // namespace gloam::detail
