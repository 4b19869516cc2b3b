// The JSON is read and checked on one thread, which fixes the order of warnings. Then the meshes and images, which
// take nearly all the time, are built in parallel.

#include "io/gltf.h"

#include "core/files.h"
#include "io/gltf/assets.h"
#include "io/gltf/cameras.h"
#include "io/gltf/container.h"
#include "io/gltf/features.h"
#include "io/gltf/hierarchy.h"
#include "io/gltf/lights.h"
#include "io/gltf/transform.h"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <optional>
#include <utility>

namespace gloam::io {
namespace gltf {
namespace {

constexpr double max_world_magnitude = 1e15;

ModelNode read_node(const Document& document, const SceneNode& source, Warnings& warnings) {
    const Json& json = source.json;
    ModelNode node{.name = std::string(json["name"].text_or("")),
                   .parent = source.parent,
                   .transform = read_transform(json, warnings)};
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

/// Finite transforms can still multiply up to infinity.
void check_world_matrices(const std::vector<SceneNode>& sources, const std::vector<ModelNode>& nodes) {
    std::vector<glm::dmat4> matrices(nodes.size());
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const ModelNode& node = nodes[index];
        matrices[index] = node.parent ? matrices[*node.parent] * node.transform.matrix() : node.transform.matrix();
        for (int column = 0; column < 4; ++column) {
            if (!glm::all(glm::lessThanEqual(glm::abs(matrices[index][column]), glm::dvec4(max_world_magnitude)))) {
                sources[index].json.fail(
                    fmt::format("its position or scale in the world is beyond the limit of {:g}", max_world_magnitude));
            }
        }
    }
}

std::optional<std::size_t> find_first_camera(const std::vector<SceneNode>& sources) {
    std::optional<std::size_t> first;
    for (std::size_t index = 0; index < sources.size(); ++index) {
        const Json camera = sources[index].json["camera"];
        if (camera && (!first || camera.whole() < sources[*first].json["camera"].whole())) {
            first = index;
        }
    }
    return first;
}

Model read_model(const Document& document, Jobs& jobs, Warnings& warnings) {
    warn_of_ignored_features(document, warnings);
    const std::vector<SceneNode> sources = default_scene_nodes(document);
    Assets assets(document, warnings);
    Model model{.first_camera = find_first_camera(sources)};
    std::vector<std::pair<std::size_t, std::size_t>> placed_meshes;
    for (const SceneNode& source : sources) {
        if (const Json mesh = source.json["mesh"]) {
            placed_meshes.emplace_back(model.nodes.size(), assets.request_mesh(mesh));
        }
        model.nodes.push_back(read_node(document, source, warnings));
    }
    check_world_matrices(sources, model.nodes);

    assets.build(jobs);
    for (const auto& [node, mesh] : placed_meshes) {
        model.nodes[node].meshes = assets.instances(mesh);
    }
    return model;
}

} // namespace
} // namespace gltf

Model load_gltf(const std::filesystem::path& path, const ImportSettings& settings, Jobs& jobs, Log& log) {
    const Bytes file = read_input(path);
    gltf::Warnings warnings;
    Model model = at_place(display(path), [&] {
        const gltf::Document document(gltf::open_container(file), path.parent_path());
        return gltf::read_model(document, jobs, warnings);
    });
    model.name = display(path.stem());
    for (const std::string& line : warnings.lines()) {
        log.warn(located(display(path), line));
    }
    return model;
}

} // namespace gloam::io
