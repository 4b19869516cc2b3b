#include "io/gltf/nodes.h"

#include "io/gltf/cameras.h"
#include "io/gltf/instancing.h"
#include "io/gltf/lights.h"
#include "io/gltf/skins.h"
#include "io/gltf/transform.h"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <utility>

namespace gloam::io::gltf {
namespace {

ModelNode read_node(const Document& document, const SceneNode& source, Warnings& warnings) {
    const Json& json = source.json;
    ModelNode node{.name = std::string(json["name"].text_or("")),
                   .parent = source.parent,
                   .transform = read_transform(json, warnings),
                   .extras = json["extras"].dump()};
    if (!source.is_in_scene) {
        return node;
    }
    if (const Json reference = json["camera"]) {
        const Json camera = reference.lookup_in(document["cameras"]);
        node.lens = read_lens(camera, warnings);
        if (node.name.empty()) {
            node.name = camera["name"].text_or("");
        }
        if (node.name.empty()) {
            node.name = std::to_string(reference.index_in(document["cameras"])); // so that it can be chosen
        }
    }
    if (const Json reference = json["extensions"]["KHR_lights_punctual"]["light"]) {
        read_light(reference.lookup_in(document["extensions"]["KHR_lights_punctual"]["lights"]), warnings, node);
    }
    return node;
}

std::vector<float> read_morph_weights(const Json& json, std::size_t target_count, Warnings& warnings) {
    if (target_count > 0 && json && json.size() != target_count) {
        warnings.add_once(json, fmt::format("has {} weights for {} morph targets", json.size(), target_count));
    }
    std::vector<float> weights(target_count);
    for (std::size_t target = 0; target < std::min(target_count, json.size()); ++target) {
        weights[target] = warnings.clamp(json, json.at(target).number(), -max_coordinate, max_coordinate);
    }
    return weights;
}

Json instance_attributes(const Json& node) {
    return node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
}

} // namespace

Nodes::Nodes(const Document& document, const Hierarchy& hierarchy, Assets& assets, Warnings& warnings)
    : document_(&document), hierarchy_(&hierarchy), node_count_(hierarchy.nodes.size()) {
    for (const SceneNode& source : hierarchy.nodes) {
        const std::size_t index = nodes_.size();
        nodes_.push_back(read_node(document, source, warnings));
        placements_.push_back(source.is_in_scene && source.json["mesh"]
                                  ? std::optional(place_mesh(index, assets, warnings))
                                  : std::nullopt);
    }
}

Placement Nodes::place_mesh(std::size_t index, Assets& assets, Warnings& warnings) {
    const Json& json = hierarchy_->nodes[index].json;
    const Json reference = json["mesh"];
    const Json mesh = reference.lookup_in((*document_)["meshes"]);
    const MeshSummary summary = assets.request_mesh(reference);
    Placement placement{.mesh = reference.whole(), .target_count = summary.target_count, .first_node = index};

    if (const Json skin = json["skin"]; skin && summary.has_joints) {
        placement.is_skinned = true;
        joint_budget_.spend(skin, skin.lookup_in((*document_)["skins"])["joints"].size());
    } else if (skin) {
        warnings.add_once(skin, "the mesh has no JOINTS_0 and WEIGHTS_0; the skin is left out");
    }
    if (const Json attributes = instance_attributes(json); attributes && placement.is_skinned) {
        warnings.add_once(attributes, "a skinned mesh is placed by its joints, so it is drawn once");
    } else if (attributes) {
        placement.node_count = Instancing(*document_, attributes).count();
        instance_budget_.spend(attributes, placement.node_count);
        placement.first_node = std::exchange(node_count_, node_count_ + placement.node_count);
    }

    primitive_budget_.spend(reference, summary.primitive_count, placement.node_count);
    weight_budget_.spend(reference, summary.primitive_count * summary.target_count,
                         std::max<std::size_t>(placement.node_count, 1));
    placement.morph_weights =
        read_morph_weights(json["weights"] ? json["weights"] : mesh["weights"], summary.target_count, warnings);
    if (!json["extras"] && mesh["extras"]) {
        std::string& extras = mesh_extras_[placement.mesh];
        if (extras.empty()) {
            extras = mesh["extras"].dump();
        }
        extras_budget_.spend(reference, extras.size());
    }
    return placement;
}

std::string_view Nodes::name(std::size_t node) const {
    return node < nodes_.size() ? nodes_[node].name : std::string_view();
}

std::optional<std::size_t> Nodes::first_camera() const {
    const auto camera_of = [&](std::size_t node) { return hierarchy_->nodes[node].json["camera"].whole(); };
    std::optional<std::size_t> first;
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
        if (nodes_[index].lens && (!first || camera_of(index) < camera_of(*first))) {
            first = index;
        }
    }
    return first;
}

void Nodes::attach_mesh(std::size_t index, const Assets& assets) {
    const Placement& placement = *placements_[index];
    const Json& json = hierarchy_->nodes[index].json;
    std::vector<MeshInstance> meshes = assets.instances(placement.mesh, placement.morph_weights);
    ModelNode& node = nodes_[index];
    if (node.extras.empty() && mesh_extras_.contains(placement.mesh)) {
        node.extras = mesh_extras_.at(placement.mesh);
    }

    if (placement.first_node != index) {
        const Instancing instancing(*document_, instance_attributes(json));
        for (std::size_t copy = 0; copy < placement.node_count; ++copy) {
            nodes_[placement.first_node + copy] = {.parent = index, .transform = instancing.at(copy), .meshes = meshes};
        }
        return;
    }
    node.meshes = std::move(meshes);
    if (placement.is_skinned) {
        const auto [entry, is_new] = skins_.try_emplace(json["skin"].whole());
        if (is_new) {
            entry->second = read_skin(*document_, json["skin"].lookup_in((*document_)["skins"]), *hierarchy_);
        }
        node.skin = entry->second;
        check_joints(json["skin"], node);
    }
}

/// Finite transforms can still multiply up to infinity.
void Nodes::check_world_matrices() const {
    std::vector<glm::dmat4> matrices(hierarchy_->nodes.size());
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
        const ModelNode& node = nodes_[index];
        const glm::dmat4 matrix =
            node.parent ? matrices[*node.parent] * node.transform.matrix() : node.transform.matrix();
        const bool is_instance = index >= matrices.size();
        for (int column = 0; column < 4; ++column) {
            if (!glm::all(glm::lessThanEqual(glm::abs(matrix[column]), glm::dvec4(max_coordinate)))) {
                hierarchy_->nodes[is_instance ? *node.parent : index].json.fail(
                    fmt::format("its position or scale in the world is beyond the limit of {:g}", max_coordinate));
            }
        }
        if (!is_instance) {
            matrices[index] = matrix;
        }
    }
}

std::vector<ModelNode> Nodes::finish(const Assets& assets) && {
    nodes_.resize(node_count_);
    for (std::size_t index = 0; index < placements_.size(); ++index) {
        if (placements_[index]) {
            attach_mesh(index, assets);
        }
    }
    check_world_matrices();
    return std::move(nodes_);
}

} // namespace gloam::io::gltf
