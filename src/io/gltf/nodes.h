#pragma once

#include "io/gltf/assets.h"
#include "io/gltf/budget.h"
#include "io/gltf/hierarchy.h"

#include <gloam/model.h>

#include <map>
#include <optional>
#include <vector>

namespace gloam::io::gltf {

/// Where a node's mesh is drawn: at the node itself, or at the children that instancing gives it.
struct Placement {
    std::size_t mesh = 0; ///< An index of the file's `meshes`.
    std::size_t target_count = 0;
    std::size_t first_node = 0; ///< An index of the model's nodes.
    std::size_t node_count = 1;
    bool is_skinned = false;
    std::vector<float> morph_weights{};
};

/// A model's nodes: those of the hierarchy, in its order, and then the instances. Making this requests their meshes
/// and checks the limits; what multiplies in memory is made only by `finish`.
class Nodes {
public:
    Nodes(const Document& document, const Hierarchy& hierarchy, Assets& assets, Warnings& warnings);

    /// For one of the hierarchy's nodes.
    [[nodiscard]] const std::optional<Placement>& placement(std::size_t node) const { return placements_[node]; }
    [[nodiscard]] std::string_view name(std::size_t node) const;
    [[nodiscard]] std::optional<std::size_t> first_camera() const;
    /// Once the assets are built.
    [[nodiscard]] std::vector<ModelNode> finish(const Assets& assets) &&;

private:
    Placement place_mesh(std::size_t index, Assets& assets, Warnings& warnings);
    void attach_mesh(std::size_t index, const Assets& assets);
    void check_world_matrices() const;

    const Document* document_;
    const Hierarchy* hierarchy_;
    std::vector<ModelNode> nodes_;
    std::vector<std::optional<Placement>> placements_;
    std::size_t node_count_;
    std::map<std::size_t, std::string> mesh_extras_;
    std::map<std::size_t, ModelSkin> skins_;

    Budget primitive_budget_{std::uint64_t{1} << 24U, "placed primitives"};
    Budget instance_budget_{std::uint64_t{1} << 22U, "instances"};
    Budget joint_budget_{std::uint64_t{1} << 24U, "joints of skinned nodes"};
    Budget weight_budget_{std::uint64_t{1} << 24U, "morph weights"};
    Budget extras_budget_{std::uint64_t{1} << 30U, "bytes of meshes' extras on nodes"};
};

} // namespace gloam::io::gltf
