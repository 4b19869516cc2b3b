#pragma once

#include "render/stage.h"

#include <array>
#include <vector>

namespace gloam::test {

/// Makes cloth, and reads its masses back from the GPU.
class Tailor : public Stage {
public:
    using Points = std::vector<glm::dvec3>;

    Entity add_cloth(const MeshData& mesh, const Cloth& cloth = {}, const Transform& transform = {});
    void pin(const Entity& cloth, const glm::dvec3& center, const glm::vec3& box);
    /// A square metre about the origin, pinned along its top.
    Entity add_curtain(int side = 12, const Cloth& cloth = {});

    /// `before` is called with the time that each update is to reach.
    void run(double seconds, double frame_rate = 60, const std::function<void(double)>& before = {});

    /// In the world.
    Points masses(const Entity& cloth);
    /// The same masses in the mesh's own space, at rest.
    [[nodiscard]] Points rest(const Entity& cloth) const;
    /// In the world, each three times over.
    std::vector<std::array<glm::dvec3, 3>> triangles(const Entity& cloth);
    /// The largest share by which any edge has grown, the diagonals of quads aside. NaN if any is.
    double worst_stretch(const Entity& cloth);
};

Bounds box_around(const Tailor::Points& points);

} // namespace gloam::test
