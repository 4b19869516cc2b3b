#include <gloam/vegetation.h>

#include "core/access.h"
#include "scene/subdivision.h"
#include "scene/vegetation/plant_levels.h"
#include "scene/vertices.h"

#include <gloam/error.h>

#include <fmt/format.h>
#include <glm/matrix.hpp>

#include <algorithm>
#include <utility>

namespace gloam {
namespace {

/// The meshes that can be drawn as one.
struct Batch {
    MeshInstance instance;
    std::vector<bool> arrays;
    MeshData mesh;
};

MeshData transformed(MeshData mesh, const glm::dmat4& matrix) {
    const glm::dmat3 axes(matrix);
    const glm::dmat3 for_normals = glm::transpose(glm::inverse(axes));
    const bool is_mirrored = glm::determinant(axes) < 0;
    for (glm::vec3& position : mesh.positions) {
        position = matrix * glm::dvec4(position, 1);
    }
    for (glm::vec3& normal : mesh.normals) {
        normal = glm::normalize(for_normals * glm::dvec3(normal));
    }
    for (glm::vec4& tangent : mesh.tangents) {
        tangent = {glm::normalize(axes * glm::dvec3(tangent)), is_mirrored ? -tangent.w : tangent.w};
    }
    if (is_mirrored) {
        std::ranges::reverse(mesh.indices);
    }
    return mesh;
}

void add_to_batch(const MeshInstance& instance, const MeshData& mesh, std::vector<Batch>& batches) {
    std::vector<bool> arrays;
    detail::for_each_attribute(mesh, [&](std::string_view, const auto& values) { arrays.push_back(values.empty()); });
    const auto batch = std::ranges::find_if(batches, [&](const Batch& it) {
        return it.arrays == arrays && it.instance.material == instance.material &&
               it.instance.casts_shadows == instance.casts_shadows && it.instance.values == instance.values;
    });
    if (batch == batches.end()) {
        batches.push_back({instance, std::move(arrays), mesh});
        return;
    }
    for (const std::uint32_t vertex : mesh.indices) {
        batch->mesh.indices.push_back(vertex + static_cast<std::uint32_t>(batch->mesh.positions.size()));
    }
    detail::append_vertices(batch->mesh, mesh);
}

std::vector<Batch> batches_of(const Model& model) {
    std::vector<glm::dmat4> matrices;
    for (const ModelNode& node : model.nodes) {
        if (node.parent && *node.parent >= matrices.size()) {
            throw Error(fmt::format("node {}: parent: must be an earlier node, not {}", matrices.size(), *node.parent));
        }
        matrices.push_back((node.parent ? matrices[*node.parent] : glm::dmat4(1)) * node.transform.matrix());
    }
    std::vector<Batch> batches;
    for (std::size_t index = 0; const ModelNode& node : model.nodes) {
        glm::dmat4 matrix = matrices[index++];
        if (node.skin && !node.skin->joints.empty() && !node.skin->inverse_bind_matrices.empty() &&
            node.skin->joints[0] < matrices.size()) {
            // In the bind pose all joints agree.
            matrix = matrices[node.skin->joints[0]] * glm::dmat4(node.skin->inverse_bind_matrices[0]);
        }
        for (const MeshInstance& instance : node.meshes) {
            if (!instance.mesh.level_triangle_counts().empty() && glm::determinant(matrix) != 0) {
                add_to_batch(instance, transformed(detail::unpack(*detail::Access::state(instance.mesh)), matrix),
                             batches);
            }
        }
    }
    return batches;
}

/// Some tools mark bark as cut out too.
bool has_holes(const MaterialData& material) {
    const Texture& texture = material.base_color_map.texture;
    return material.alpha_mode != AlphaMode::opaque && texture &&
           std::ranges::any_of(texture.image().pixels, [](glm::u8vec4 texel) { return texel.a < 128; });
}

} // namespace

Model make_plant(const Model& model, const PlantSettings& settings) {
    PlantSettings checked = settings;
    Fields(checked).check();
    Model plant{.name = model.name, .files = model.files, .extras = model.extras};
    for (auto& [instance, arrays, mesh] : batches_of(model)) {
        MaterialData material = instance.material.data();
        material.sway = settings.sway;
        const bool is_foliage = material.subsurface > 0 || has_holes(material) || detail::is_of_sheets(mesh);
        instance.mesh = is_foliage ? detail::foliage_mesh(std::move(mesh)) : detail::wood_mesh(std::move(mesh));
        instance.material = Material(is_foliage ? detail::as_leaves(material, settings) : material);
        plant.nodes.push_back({.name = is_foliage ? "leaves" : "wood", .meshes = {instance}});
    }
    return plant;
}

} // namespace gloam
