#include "io/assimp/normals.h"

#include <glm/geometric.hpp>
#include <meshoptimizer.h>

#include <algorithm>

namespace gloam::io::assimp {

bool mend_posed_normals(MeshData& mesh) {
    const std::size_t count = mesh.positions.size();
    if (mesh.normals.empty() ||
        std::ranges::any_of(mesh.indices, [count](std::uint32_t index) { return index >= count; })) {
        return false;
    }
    std::vector<std::uint32_t> twins(count);
    meshopt_generatePositionRemap(twins.data(), &mesh.positions[0].x, count, sizeof(glm::vec3));
    std::vector<glm::dvec3> sums(count);
    std::size_t averted = 0;
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        const auto at = [&](std::size_t step) {
            return glm::dvec3(mesh.positions[mesh.indices[corner - (corner % 3) + step]]);
        };
        const glm::dvec3 area = glm::cross(at(1) - at(0), at(2) - at(0));
        sums[twins[mesh.indices[corner]]] += area;
        averted += glm::dot(area, glm::dvec3(mesh.normals[mesh.indices[corner]])) < 0 ? 1 : 0;
    }
    // A few are usual at sharp folds. Over a third tell of a mirrored winding, or of cards that were bent on purpose.
    if (averted * 16 <= mesh.indices.size() || averted * 3 > mesh.indices.size()) {
        return false;
    }
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
        const glm::dvec3& sum = sums[twins[vertex]];
        mesh.normals[vertex] = glm::length(sum) > 0 ? glm::vec3(glm::normalize(sum)) : mesh.normals[vertex];
    }
    return true;
}

} // namespace gloam::io::assimp
