#pragma once

#include "io/gltf/document.h"

#include <cstddef>
#include <optional>
#include <vector>

namespace gloam::io::gltf {

struct SceneNode {
    Json json;
    std::optional<std::size_t> parent; ///< An earlier element of the same list.
};

/// The nodes of a scene, or else of the default one, depth first; all nodes if there is no scene. Throws `Error`
/// unless the file's nodes form trees.
std::vector<SceneNode> scene_nodes(const Document& document, std::optional<std::size_t> scene);

} // namespace gloam::io::gltf
