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

/// The nodes of the default scene, depth first; all nodes if there is no scene. Throws `Error` unless the file's
/// nodes form trees.
std::vector<SceneNode> default_scene_nodes(const Document& document);

} // namespace gloam::io::gltf
