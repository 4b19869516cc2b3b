#include "io/gltf/assets.h"

#include "core/jobs.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace gloam::io::gltf {
namespace {

/// Roughly how many pixels decode in the time that one triangle takes to prepare.
constexpr std::size_t pixels_per_triangle = 400;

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

MeshSummary Assets::request_mesh(const Json& reference) {
    const Json meshes = (*document_)["meshes"];
    const auto [entry, is_new] = mesh_drafts_.try_emplace(reference.index_in(meshes));
    auto& [index, draft] = *entry;
    if (is_new) {
        draft = read_mesh(meshes.at(index));
    }
    return draft.summary;
}

Assets::MeshDraft Assets::read_mesh(const Json& mesh) {
    const MeshTraits traits(*document_, mesh);
    MeshDraft draft{.summary = {.target_count = traits.target_names.size()}};
    for (const Json& json : mesh["primitives"].elements()) {
        const std::size_t material = request_material(material_of(json, variant_), is_drawn_unlit(json));
        std::optional<Primitive> primitive =
            Primitive::read(*document_, json, traits, drafts_[material].uv_layout(), *warnings_);
        if (!primitive) {
            continue;
        }
        draft.summary.has_joints = draft.summary.has_joints || primitive->has_joints();
        const auto [entry, is_new] = primitives_by_key_.try_emplace(primitive->key(), primitives_.size());
        if (is_new) {
            triangle_budget_.spend(json, primitive->triangle_count());
            deformation_budget_.spend(json, primitive->deformation_size());
            primitives_.push_back(std::move(*primitive));
        }
        draft.parts.push_back({.primitive = entry->second, .material = material});
    }
    draft.summary.primitive_count = draft.parts.size();
    return draft;
}

std::size_t Assets::request_material(const Json& reference, bool is_unlit) {
    const Json materials = (*document_)["materials"];
    const auto index = reference ? std::optional(reference.index_in(materials)) : std::nullopt;
    const auto [entry, is_new] = drafts_by_index_.try_emplace({index, is_unlit}, drafts_.size());
    if (is_new) {
        // An absent reference stands for the default material, in which everything is absent.
        drafts_.emplace_back(*document_, index ? materials.at(*index) : reference, images_, *warnings_);
        if (is_unlit) {
            drafts_.back().make_unlit();
        }
    }
    return entry->second;
}

void Assets::build(Jobs& jobs, const Cache& cache) {
    images_.fetch(jobs);
    meshes_.resize(primitives_.size());

    std::vector<Task> tasks;
    tasks.reserve(primitives_.size() + images_.size());
    for (std::size_t index = 0; index < primitives_.size(); ++index) {
        tasks.push_back({.cost = primitives_[index].triangle_count() * pixels_per_triangle,
                         .run = [&, index] { meshes_[index] = primitives_[index].build(cache); }});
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

std::vector<MeshInstance> Assets::instances(std::size_t mesh, const std::vector<float>& morph_weights) const {
    std::vector<MeshInstance> instances;
    for (const Part& part : mesh_drafts_.at(mesh).parts) {
        instances.push_back(
            {.mesh = meshes_[part.primitive], .material = materials_[part.material], .morph_weights = morph_weights});
        instances.back().morph_weights.resize(primitives_[part.primitive].target_count());
    }
    return instances;
}

} // namespace gloam::io::gltf
