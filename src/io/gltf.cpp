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

#include <algorithm>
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

/// The names of an array's elements. One with no name goes by its index.
std::vector<std::string> read_names(const Json& array) {
    std::vector<std::string> names;
    for (const Json& element : array.elements()) {
        const std::string_view name = element["name"].text_or("");
        names.push_back(name.empty() ? std::to_string(names.size()) : std::string(name));
    }
    return names;
}

/// The index of what the user asked for by name or by index, if anything.
std::optional<std::size_t> choose(std::string_view kind, const std::vector<std::string>& names,
                                  const std::string& wanted) {
    if (wanted.empty()) {
        return std::nullopt;
    }
    if (const auto named = std::ranges::find(names, wanted); named != names.end()) {
        return static_cast<std::size_t>(named - names.begin());
    }
    constexpr std::size_t max_listed = 32;
    std::string list;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (std::to_string(index) == wanted) {
            return index;
        }
        if (index < max_listed) {
            list += (index == 0 ? "" : ", ") + excerpt(names[index]);
        }
    }
    throw Error(fmt::format("there is no {} {}; the file has {}{}", kind, excerpt(wanted),
                            names.empty() ? "none" : list, names.size() > max_listed ? " and more" : ""));
}

Model read_model(const Document& document, const ImportSettings& settings, Jobs& jobs, Warnings& warnings) {
    warn_of_ignored_features(document, warnings);
    Model model{.scenes = read_names(document["scenes"]),
                .variants = read_names(document["extensions"]["KHR_materials_variants"]["variants"]),
                .extras = document["extras"].dump()};
    const std::vector<SceneNode> sources = scene_nodes(document, choose("scene", model.scenes, settings.scene));
    Assets assets(document, choose("variant", model.variants, settings.variant), warnings);
    model.first_camera = find_first_camera(sources);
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
        return gltf::read_model(document, settings, jobs, warnings);
    });
    model.name = display(path.stem());
    for (const std::string& line : warnings.lines()) {
        log.warn(located(display(path), line));
    }
    return model;
}

} // namespace gloam::io
