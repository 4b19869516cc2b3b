#include "builtin/mannequin.h"

#include <gloam/builtin.h>

#include <string>

namespace gloam {

Model make_figure() {
    namespace rig = builtin::rig;
    Model model{.name = "mannequin", .nodes = std::vector<ModelNode>(rig::node_count)};
    ModelSkin skin{std::vector<std::size_t>(rig::node_count), std::vector<glm::mat4>(rig::node_count)};
    for (const float side : {1.0F, -1.0F}) {
        for (std::size_t bone = side > 0 ? rig::root : rig::arm; bone < rig::bones.size(); ++bone) {
            const auto& [name, parent, place] = rig::bones[bone];
            const std::size_t node = rig::node_of(static_cast<rig::Bone>(bone), side);
            const glm::vec3 mirror(side, 1, 1);
            const std::string suffix = side > 0 ? ".l" : ".r";
            model.nodes[node] = {.name = std::string(name) + (bone >= rig::arm ? suffix : ""),
                                 .parent = node > 0 ? std::optional(rig::node_of(parent, side)) : std::nullopt,
                                 .transform = {.position = (place - rig::bones[parent].place) * mirror}};
            skin.joints[node] = node;
            skin.inverse_bind_matrices[node] = rig::moved(-place * mirror);
        }
    }
    model.clips = rig::clips(model.nodes);
    const Material flesh({.name = "skin",
                          .base_color = {0.56, 0.31, 0.2},
                          .roughness = 0.5F,
                          .ior = 1.4F,
                          .subsurface = 0.6F,
                          .thickness = 0.03F});
    const Material fabric({.name = "clothes", .base_color = glm::vec3(1), .roughness = 0.75F, .specular = 0.5F});
    model.nodes.push_back(
        {.name = "body", .meshes = {{Mesh(rig::flesh()), flesh}, {Mesh(rig::clothes()), fabric}}, .skin = skin});
    return model;
}

} // namespace gloam
