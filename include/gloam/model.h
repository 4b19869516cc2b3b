#pragma once

#include <gloam/camera.h>
#include <gloam/geometry.h>
#include <gloam/lights.h>
#include <gloam/mesh.h>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace gloam {

struct ModelNode {
    std::string name{};
    std::optional<std::size_t> parent{}; ///< An earlier node.
    Transform transform{};
    std::vector<MeshInstance> meshes{};
    std::optional<Sun> sun{};
    std::optional<PointLight> point_light{};
    std::optional<SpotLight> spot_light{};
    std::optional<Lens> lens{};
};

/// A file's contents. Adding it to a scene many times shares its meshes and materials.
struct Model {
    std::string name{};
    std::vector<ModelNode> nodes{};
    std::optional<std::size_t> first_camera{}; ///< The node that holds the file's first camera.
};

} // namespace gloam
