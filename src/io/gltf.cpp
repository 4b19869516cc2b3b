// The JSON is read and checked on one thread, which fixes the order of warnings. Then the meshes and images, which
// take nearly all the time, are built in parallel.

#include "io/gltf.h"

#include "core/files.h"
#include "io/gltf/animations.h"
#include "io/gltf/container.h"
#include "io/gltf/features.h"
#include "io/gltf/uri.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

namespace gloam::io {
namespace gltf {
namespace {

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

std::vector<std::filesystem::path> named_files(const Document& document) {
    std::vector<std::filesystem::path> files;
    for (const std::string_view array : {"buffers", "images"}) {
        for (const Json& element : document[array].elements()) {
            // An image that nothing uses may be malformed.
            const bool has_uri = element.is_object() && element["uri"].is_text();
            if (auto file = file_of_uri(has_uri ? element["uri"].text() : "", document.folder()); !file.empty()) {
                files.push_back(std::move(file));
            }
        }
    }
    return files;
}

Model read_model(const Document& document, const ImportSettings& settings, Jobs& jobs, const Cache& cache,
                 Warnings& warnings) {
    warn_of_ignored_extensions(document, warnings);
    Model model{.scenes = read_names(document["scenes"]),
                .variants = read_names(document["extensions"]["KHR_materials_variants"]["variants"]),
                .files = named_files(document),
                .extras = document["extras"].dump()};
    const Hierarchy hierarchy = read_hierarchy(document, choose("scene", model.scenes, settings.scene));
    Assets assets(document, choose("variant", model.variants, settings.variant), warnings);
    Nodes nodes(document, hierarchy, assets, warnings);
    model.clips = Animations(document, hierarchy, nodes, warnings).build(nodes);
    model.first_camera = nodes.first_camera();
    assets.build(jobs, cache);
    model.nodes = std::move(nodes).finish(assets);
    return model;
}

} // namespace
} // namespace gltf

Model load_gltf(const std::filesystem::path& path, const ImportSettings& settings, Jobs& jobs, Log& log,
                const Cache& cache) {
    const Bytes file = read_input(path);
    gltf::Warnings warnings;
    Model model = at_place(display(path), [&] {
        const gltf::Document document(gltf::open_container(file), path.parent_path());
        return gltf::read_model(document, settings, jobs, cache, warnings);
    });
    model.name = display(path.stem());
    model.files.insert(model.files.begin(), path);
    for (const std::string& line : warnings.lines()) {
        log.warn(located(display(path), line));
    }
    return model;
}

} // namespace gloam::io
