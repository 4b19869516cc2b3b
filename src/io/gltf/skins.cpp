#include "io/gltf/skins.h"

#include "core/access.h"
#include "io/gltf/accessor.h"
#include "scene/mesh_state.h"

#include <fmt/format.h>

namespace gloam::io::gltf {

ModelSkin read_skin(const Document& document, const Json& skin, const Hierarchy& hierarchy) {
    ModelSkin result;
    for (const Json& joint : skin["joints"].elements()) {
        result.joints.push_back(hierarchy.places[joint.index_in(document["nodes"])].value());
    }
    result.inverse_bind_matrices.assign(result.joints.size(), glm::mat4(1));
    if (const Json reference = skin["inverseBindMatrices"]) {
        const Accessor matrices(document, reference, 16, 16);
        if (matrices.count() < result.joints.size()) {
            reference.fail(fmt::format("has {} matrices for {} joints", matrices.count(), result.joints.size()));
        }
        for (std::size_t joint = 0; joint < result.joints.size(); ++joint) {
            // The last row is always 0, 0, 0, 1, though not every exporter writes that exactly.
            for (int column = 0; column < 4; ++column) {
                for (int row = 0; row < 3; ++row) {
                    result.inverse_bind_matrices[joint][column][row] =
                        matrices.coordinate_at(joint, (4 * column) + row);
                }
            }
        }
    }
    return result;
}

void check_joints(const Json& reference, const ModelNode& node) {
    for (const MeshInstance& instance : node.meshes) {
        const std::size_t needed = detail::Access::state(instance.mesh)->joint_count;
        if (needed > node.skin->joints.size()) {
            reference.fail(
                fmt::format("the mesh uses joint {}, but the skin has {}", needed - 1, node.skin->joints.size()));
        }
    }
}

} // namespace gloam::io::gltf
