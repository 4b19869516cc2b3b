#include "io/gltf/assets.h"

#include "core/jobs.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

namespace gloam::io::gltf {
namespace {

// Accessors and meshes can be reused without end, so the size of a file bounds neither of these.
constexpr std::size_t max_triangles = std::size_t{1} << 28U;
constexpr std::size_t max_instances = std::size_t{1} << 24U;

/// Roughly how many pixels decode in the time that one triangle takes to prepare.
constexpr std::size_t pixels_per_triangle = 100;

struct Task {
    std::size_t cost;
    std::function<void()> run;
};

Json material_of(const Json& primitive, std::optional<std::size_t> variant) {
    if (variant) {
        for (const Json& mapping : primitive["extensions"]["KHR_materials_variants"]["mappings"].elements()) {
            if (std::ranges::any_of(mapping["variants"].elements(),
                                    [&](const Json& index) { return index.whole() == *variant; })) {
                return mapping["material"];
            }
        }
    }
    return primitive["material"];
}

} // namespace

Assets::Assets(const Document& document, std::optional<std::size_t> variant, Warnings& warnings)
    : document_(&document), variant_(variant), warnings_(&warnings), images_(document) {}

std::size_t Assets::request_mesh(const Json& reference) {
    const Json meshes = (*document_)["meshes"];
    const auto [entry, is_new] = parts_by_mesh_.try_emplace(reference.index_in(meshes));
    auto& [index, parts] = *entry;
    if (is_new) {
        parts = read_parts(meshes.at(index));
    }
    instance_count_ += parts.size();
    if (instance_count_ > max_instances) {
        reference.fail(fmt::format("takes the scene past the limit of {} placed primitives", max_instances));
    }
    return index;
}

std::vector<Assets::Part> Assets::read_parts(const Json& mesh) {
    std::vector<Part> parts;
    for (const Json& json : mesh["primitives"].elements()) {
        const std::size_t material = request_material(material_of(json, variant_));
        std::optional<Primitive> primitive =
            Primitive::read(*document_, json, drafts_[material].uv_layout(), *warnings_);
        if (!primitive) {
            continue;
        }
        const auto [entry, is_new] = primitives_by_key_.try_emplace(primitive->key(), primitives_.size());
        if (is_new) {
            triangle_count_ += primitive->triangle_count();
            if (triangle_count_ > max_triangles) {
                json.fail(fmt::format("takes the file past the limit of {} triangles", max_triangles));
            }
            primitives_.push_back(std::move(*primitive));
        }
        parts.push_back({.primitive = entry->second, .material = material});
    }
    return parts;
}

std::size_t Assets::request_material(const Json& reference) {
    const Json materials = (*document_)["materials"];
    const auto index = reference ? std::optional(reference.index_in(materials)) : std::nullopt;
    const auto [entry, is_new] = drafts_by_index_.try_emplace(index, drafts_.size());
    if (is_new) {
        // An absent reference stands for the default material, in which everything is absent.
        drafts_.emplace_back(*document_, index ? materials.at(*index) : reference, images_, *warnings_);
    }
    return entry->second;
}

void Assets::build(Jobs& jobs) {
    images_.fetch(jobs);
    meshes_.resize(primitives_.size());

    std::vector<Task> tasks;
    tasks.reserve(primitives_.size() + images_.size());
    for (std::size_t index = 0; index < primitives_.size(); ++index) {
        tasks.push_back({.cost = primitives_[index].triangle_count() * pixels_per_triangle,
                         .run = [this, index] { meshes_[index] = primitives_[index].build(); }});
    }
    for (std::size_t slot = 0; slot < images_.size(); ++slot) {
        tasks.push_back({.cost = images_.pixel_count(slot), .run = [this, slot] { images_.decode(slot); }});
    }
    // With the longest first, the threads finish together.
    std::ranges::stable_sort(tasks, std::greater(), &Task::cost);
    jobs.parallel_for(tasks.size(), [&](std::size_t index) { tasks[index].run(); });

    images_.warn_of_failures(*warnings_);
    for (const MaterialDraft& draft : drafts_) {
        materials_.push_back(draft.finish(images_));
    }
}

std::vector<MeshInstance> Assets::instances(std::size_t mesh) const {
    std::vector<MeshInstance> instances;
    for (const Part& part : parts_by_mesh_.at(mesh)) {
        instances.push_back({.mesh = meshes_[part.primitive], .material = materials_[part.material]});
    }
    return instances;
}

} // namespace gloam::io::gltf
