// Damaged files can crash assimp or make it loop, so it runs in a child process that sends back plain data. The
// meshes and images are then built here, in parallel.

#include "io/assimp.h"

#include "core/archive.h"
#include "core/files.h"
#include "io/assimp/isolate.h"
#include "io/assimp/names.h"
#include "io/assimp/parse.h"
#include "io/assimp/textures.h"
#include "scene/mesh_cache.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

namespace gloam::io {
namespace assimp {
namespace {

Draft parse_in_isolation(const Source& source) {
    constexpr std::size_t mebibyte = std::size_t{1} << 20U;
    const std::size_t size = source.model.size() + source.material_library.size();
    // Compressed, sparse blend shapes grow several hundred times as they are read.
    const Allowance allowance{.bytes = (128 * mebibyte) + (512 * size), .seconds = 5 + (5 * size / mebibyte)};
    const auto parse_and_pack = [&] {
        Draft draft = parse(source);
        return serialize(draft);
    };
    return at_place(fmt::format("cannot be read as {}", name_of(source.format)),
                    [&] { return deserialize<Draft>(run_isolated(parse_and_pack, allowance)); });
}

std::vector<Mesh> build_meshes(std::vector<MeshDraft>& drafts, Jobs& jobs, const Cache& cache) {
    // With the largest first, the threads finish together.
    std::vector<std::size_t> order(drafts.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::size_t index) { return drafts[index].data.indices.size(); });
    std::vector<Mesh> meshes(drafts.size());
    jobs.parallel_for(order.size(), [&](std::size_t rank) {
        MeshDraft& draft = drafts[order[rank]];
        meshes[order[rank]] =
            at_place("mesh " + excerpt(draft.name), [&] { return detail::cached_mesh(std::move(draft.data), cache); });
    });
    return meshes;
}

Model build_model(Draft& draft, const std::filesystem::path& folder, Jobs& jobs, const Cache& cache) {
    std::vector<Mesh> meshes;
    std::vector<Material> materials;
    jobs.parallel_for(2, [&](std::size_t half) {
        if (half == 0) {
            meshes = build_meshes(draft.meshes, jobs, cache);
        } else {
            materials = build_materials(draft, folder, jobs);
        }
    });

    Model model{.first_camera = draft.first_camera};
    for (NodeDraft& source : draft.nodes) {
        ModelNode& node = model.nodes.emplace_back(std::move(source.node));
        for (const std::size_t index : source.meshes) {
            const MeshDraft& mesh = draft.meshes.at(index);
            node.meshes.push_back({.mesh = meshes[index],
                                   .material = materials.at(mesh.material),
                                   .morph_weights = std::vector<float>(meshes[index].morph_target_names().size())});
        }
    }
    for (ClipData& clip : draft.clips) {
        model.clips.push_back(at_place("clip " + excerpt(clip.name), [&] { return Clip(std::move(clip)); }));
    }
    return model;
}

std::vector<std::filesystem::path> files_of(const std::filesystem::path& path, const Source& source,
                                            const Draft& draft) {
    std::vector files{path};
    files.insert(files.end(), source.libraries.begin(), source.libraries.end());
    for (const ImageDraft& image : draft.images) {
        if (const auto file = image.embedded.empty() ? find_file(image.name, path.parent_path()) : std::nullopt) {
            files.push_back(*file);
        }
    }
    return files;
}

} // namespace
} // namespace assimp

Model load_with_assimp(const std::filesystem::path& path, assimp::Format format, Jobs& jobs, Log& log,
                       const Cache& cache) {
    Bytes file = read_input(path);
    assimp::Draft draft;
    Model model = at_place(display(path), [&] {
        const assimp::Source source = assimp::prepare_source(std::exchange(file, {}), format, path);
        draft = assimp::parse_in_isolation(source);
        Model built = assimp::build_model(draft, path.parent_path(), jobs, cache);
        built.files = assimp::files_of(path, source, draft);
        return built;
    });
    model.name = display(path.stem());
    for (const std::string& warning : draft.warnings) {
        log.warn(located(display(path), warning));
    }
    return model;
}

} // namespace gloam::io
