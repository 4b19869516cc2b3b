#include "render/scene/instance_table.h"

#include "render/scene/split_position.h"

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::render {
namespace {

/// Gershgorin's bound on the largest singular value, which is exact without shear.
float largest_stretch(const glm::dmat3& axes) {
    const glm::dmat3 products = glm::transpose(axes) * axes;
    const glm::dvec3 sums = glm::abs(products[0]) + glm::abs(products[1]) + glm::abs(products[2]);
    return static_cast<float>(std::sqrt(std::max({sums.x, sums.y, sums.z})));
}

/// Sets the flags that follow from the mesh and the material.
uint with_surface_flags(uint flags, const MeshAsset& mesh, const MaterialTable::Entry& material) {
    const bool is_solid = mesh.is_closed() && !is_cutout(material.shader) && !is_see_through(material.shader);
    return (flags & (instance_is_mirrored | instance_casts_shadows)) | (is_solid ? instance_is_solid : 0) |
           (material.two_sided ? instance_is_two_sided : 0) |
           (is_see_through(material.shader) ? instance_is_see_through : 0) |
           (static_cast<uint>(material.shader) << instance_bin_shift);
}

} // namespace

InstanceTable::InstanceTable(Assets& assets) : assets_(&assets), materials_(assets) {
    for (std::size_t bin = 0; bin < bins_.size(); ++bin) {
        bins_[bin].shader = static_cast<MaterialShader>(bin);
    }
}

void InstanceTable::refresh_materials(int anisotropy) {
    stale_poses(); // forgets those that are done, so that none is listed twice
    if (!materials_.refresh(anisotropy)) {
        return;
    }
    for (uint entity = 0; entity < slots_.size(); ++entity) {
        if (const std::optional<uint> slot = slots_[entity]) {
            const InstanceRecord record = records_[*slot];
            if (record.flags != with_surface_flags(record.flags, *entries_[*slot].mesh, *entries_[*slot].material)) {
                Entry entry = entries_[*slot];
                remove(entity);
                insert(std::move(entry), record);
            }
        }
    }
}

void InstanceTable::set(uint entity, const MeshInstance& instance, const glm::dmat4& matrix, const detail::Pose* pose) {
    const glm::dmat3 axes(matrix);
    InstanceRecord record{.axes = axes,
                          .position = split(matrix[3]),
                          .stretch = largest_stretch(axes),
                          .flags = (glm::determinant(axes) < 0 ? instance_is_mirrored : 0) |
                                   (instance.casts_shadows ? instance_casts_shadows : 0)};
    const std::optional<uint> slot = slot_of(entity);
    if (slot && entries_[*slot].mesh->mesh() == instance.mesh &&
        entries_[*slot].material->material == instance.material) {
        Entry& entry = entries_[*slot];
        set_pose(entry, instance, pose);
        records_.set(*slot, complete(record, entry));
    } else {
        // The new assets come first, so that what they share with the old stays on the GPU.
        Entry entry{
            .entity = entity, .mesh = assets_->mesh(instance.mesh), .material = materials_.get(instance.material)};
        set_pose(entry, instance, pose);
        remove(entity);
        insert(std::move(entry), record);
    }
}

void InstanceTable::set_pose(Entry& entry, const MeshInstance& instance, const detail::Pose* pose) {
    if (pose == nullptr || entry.mesh->meshlet_count() == 0) {
        entry.posed.reset();
        return;
    }
    if (!entry.posed) {
        entry.posed = std::make_shared<PosedMesh>(assets_->device(), entry.mesh);
    }
    if (entry.posed->set(*pose, instance.morph_weights)) {
        stale_poses_.push_back(entry.posed);
    }
}

InstanceRecord InstanceTable::complete(InstanceRecord record, const Entry& entry) {
    record.mesh = entry.posed ? entry.posed->record() : entry.mesh->record();
    record.material = entry.material->index;
    record.flags = with_surface_flags(record.flags, *entry.mesh, *entry.material);
    return record;
}

std::vector<std::shared_ptr<PosedMesh>> InstanceTable::stale_poses() {
    std::erase_if(stale_poses_, [](const auto& mesh) { return mesh.expired() || !mesh.lock()->is_stale(); });
    return {stale_poses_.begin(), stale_poses_.end()};
}

void InstanceTable::insert(Entry entry, const InstanceRecord& record) {
    entry.bin = entry.material->shader;

    // Each later bin hands its first instance to its end, which opens a gap at the end of this one.
    uint gap = gpu::count_of(entries_);
    entries_.emplace_back();
    records_.resize(entries_.size());
    const auto own = static_cast<std::size_t>(entry.bin);
    for (std::size_t bin = bins_.size() - 1; bin > own; --bin) {
        move(bins_[bin].first_instance, gap);
        gap = bins_[bin].first_instance++;
    }
    ++bins_[own].instance_count;
    bins_[own].meshlets += entry.mesh->meshlet_count();
    bins_[own].triangles += entry.mesh->mesh().triangle_count();

    slots_.resize(std::max(slots_.size(), entry.entity + std::size_t{1}));
    slots_[entry.entity] = gap;
    records_.set(gap, complete(record, entry));
    entries_[gap] = std::move(entry);
}

void InstanceTable::remove(uint entity) {
    if (!slot_of(entity)) {
        return;
    }
    uint gap = *std::exchange(slots_[entity], std::nullopt);
    const auto own = static_cast<std::size_t>(entries_[gap].bin);
    --bins_[own].instance_count;
    bins_[own].meshlets -= entries_[gap].mesh->meshlet_count();
    bins_[own].triangles -= entries_[gap].mesh->mesh().triangle_count();

    // Each bin from here on fills the gap with its last instance.
    for (std::size_t bin = own; bin < bins_.size(); ++bin) {
        bins_[bin].first_instance -= bin > own ? 1 : 0;
        const uint last = bins_[bin].first_instance + bins_[bin].instance_count;
        move(last, gap);
        gap = last;
    }
    entries_.pop_back();
    records_.resize(entries_.size());
}

void InstanceTable::upload(FrameScene& scene) {
    scene.record.instances = records_.upload(assets_->device());
    materials_.upload(scene);
    scene.bins = bins_;
    scene.instance_count = gpu::count_of(entries_);
}

std::optional<uint> InstanceTable::slot_of(uint entity) const {
    return entity < slots_.size() ? slots_[entity] : std::nullopt;
}

void InstanceTable::move(uint from, uint to) {
    if (from != to) {
        records_.set(to, records_[from]);
        entries_[to] = std::move(entries_[from]);
        slots_[entries_[to].entity] = to;
    }
}

} // namespace gloam::render
