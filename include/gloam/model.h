#pragma once

#include <gloam/animation.h>
#include <gloam/camera.h>
#include <gloam/geometry.h>
#include <gloam/lights.h>
#include <gloam/mesh.h>

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace gloam {

/// Makes a node's meshes follow other nodes. The node's own transform then has no effect on them.
struct ModelSkin {
    std::vector<std::size_t> joints{}; ///< Indices of nodes.
    /// For each joint, from the mesh's space to the joint's own.
    std::vector<glm::mat4> inverse_bind_matrices{};
};

/// What becomes one entity. If it has several meshes, each goes to a child.
struct ModelNode {
    std::string name{};
    std::optional<std::size_t> parent{}; ///< An earlier node.
    Transform transform{};
    std::vector<MeshInstance> meshes{};
    std::optional<Sun> sun{};
    std::optional<PointLight> point_light{};
    std::optional<SpotLight> spot_light{};
    std::optional<Lens> lens{};
    std::optional<ModelSkin> skin{};
    std::string extras{}; ///< The file's own data about it, as JSON; empty if there is none.
};

/// A file's contents. Adding it to a scene many times shares its meshes and materials.
struct Model {
    std::string name{};
    std::vector<ModelNode> nodes{};
    std::optional<std::size_t> first_camera{}; ///< The node that holds the file's first camera.
    std::vector<Clip> clips{};
    /// What `ImportSettings` can choose from.
    std::vector<std::string> scenes{};
    std::vector<std::string> variants{};
    /// The file itself, then the buffers, images and material libraries that it names.
    std::vector<std::filesystem::path> files{};
    std::string extras{}; ///< As a node's.
};

/// Which part of a model file is read.
struct ImportSettings {
    /// One of the file's scenes, by name or index. Empty is its default one.
    std::string scene{};
    /// One of the file's sets of materials, by name. Empty is its default one.
    std::string variant{};
};

} // namespace gloam
