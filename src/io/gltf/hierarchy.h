#pragma once

#include "io/gltf/document.h"

#include <cstddef>
#include <optional>
#include <vector>

namespace gloam::io::gltf {

struct SceneNode {
    Json json;
    std::optional<std::size_t> parent; ///< An earlier element of the same list.
    bool is_in_scene = true;           ///< If not, it only carries a joint.
};

struct Hierarchy {
    std::vector<SceneNode> nodes{};
    /// For each of the file's nodes, its index in `nodes`, if it is there.
    std::vector<std::optional<std::size_t>> places{};
};

/// The nodes of a scene, or else of the default one, depth first; all nodes if there is no scene. After them come
/// the joints that their skins use from outside it. Throws `Error` unless the file's nodes form trees.
Hierarchy read_hierarchy(const Document& document, std::optional<std::size_t> scene);

} // namespace gloam::io::gltf
