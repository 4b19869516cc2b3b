#pragma once

#include "support/scratch_folder.h"

#include <gloam/gloam.h>

#include <functional>
#include <string_view>
#include <vector>

namespace gloam::test {

/// A kind of thing that a scene can hold. Each that is added has meshes, textures and shaders of its own.
struct Role {
    std::string_view name;
    /// To an entity that stands a metre or so above y = 0.
    std::function<void(Scene&, Entity)> give;

    Entity add_to(Scene& scene, const glm::dvec3& position) const;
};

/// One of every kind, with their files in `folder`. The short form of the tests leaves out those with dear shaders.
std::vector<Role> whole_cast(const Engine& engine, const ScratchFolder& folder);
/// One of each, in rows around the origin.
void assemble(Scene& scene, const std::vector<Role>& cast);

} // namespace gloam::test
