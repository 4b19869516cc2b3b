#include "render/scene/instance_table.h"

#include "core/jobs.h"
#include "render/common/unseen.h"
#include "render/scene/split_position.h"
#include "render/scene/stretch.h"

#include <gloam/error.h>

#include <fmt/format.h>
#include <glm/matrix.hpp>

#include <algorithm>
#include <iterator>
#include <utility>

namespace gloam::render {
namespace {

constexpr uint first_spare_key = 1U << 31U;

/// In the world.
double reach_of(const MaterialTable::Traits& traits, const InstanceRecord& record, const MeshAsset& mesh) {
    const double own =
        (record.flags & instance_is_displaced) != 0 ? traits.program->source().geometry.reach * record.stretch : 0;
    if (!traits.sways()) {
        return own;
    }
    // As `sway_reach` has it.
    const vec4 sphere = mesh.contents().sphere;
    const double radius = ((glm::length(vec3(sphere)) + sphere.w) * record.stretch) + own;
    return own + (most_sway * ((1.4 * radius * traits.sway) + traits.flutter));
}

InstanceRecord record_of(const MeshInstance& instance, const glm::dmat4& matrix) {
    const glm::dmat3 axes(matrix);
    return {.axes = axes,
            .position = split(matrix[3]),
            .stretch = largest_stretch(axes),
            .flags = (glm::determinant(axes) < 0 ? instance_is_mirrored : 0) |
                     (instance.casts_shadows ? instance_casts_shadows : 0),
            .values = instance.values};
}

glm::dmat4 matrix_of(const InstanceRecord& record) {
    glm::dmat4 matrix(record.axes);
    matrix[3] = {glm::dvec3(record.position.high) + glm::dvec3(record.position.low), 1};
    return matrix;
}

bool shapes_its_outline(MaterialKind kind, const UserProgram* program) {
    return is_cutout(kind) || is_see_through(kind) || (program != nullptr && program->source().has_vertex);
}

} // namespace

InstanceTable::InstanceTable(Assets& assets) : assets_(&assets), materials_(assets) {
    for (std::size_t kind = 0; kind < material_kind_count; ++kind) {
        bins_.push_back({.kind = static_cast<MaterialKind>(kind)});
    }
}

void InstanceTable::begin_frame(Jobs& jobs) {
    // An entity comes twice if it got another mesh in between, but only one slot has it.
    std::vector<uint> slots;
    std::vector<bool> is_listed(moved_.empty() ? 0 : entries_.size());
    for (const uint entity : std::exchange(moved_, {})) {
        if (const std::optional<uint> slot = slot_of(entity); slot && !is_listed[*slot]) {
            is_listed[*slot] = true;
            slots.push_back(*slot);
        }
    }
    // Only posed meshes have enough to fetch for threads to pay.
    const std::size_t per_job = reposes_.empty() ? slots.size() + 1 : 64;
    std::vector<PastInstance> pasts(slots.size());
    jobs.parallel_runs(slots.size(), per_job, [&](const Jobs::Run& run) {
        for (std::size_t index = run.first; index < run.end; ++index) {
            pasts[index] = come_to_rest(slots[index]);
        }
    });
    for (std::size_t index = 0; index < slots.size(); ++index) {
        pasts_.set(slots[index], pasts[index]);
    }
}

void InstanceTable::note_caster(uint slot, bool is_of_outline) {
    const InstanceRecord& record = records_[slot];
    const Entry& entry = entries_[slot];
    if ((record.flags & instance_casts_shadows) != 0 && entry.mesh->source() && entry.mesh->meshlet_count() > 0) {
        const Bounds box =
            (entry.posed ? entry.posed->bounds() : entry.mesh->source().bounds()).transformed(matrix_of(record));
        const double reach = reach_of(entry.traits, record, *entry.mesh);
        const Bounds reached{box.min - reach, box.max + reach};
        casters_.note({reached, is_of_outline});
        if (entry.traits.sways()) {
            swaying_casters_.include(reached);
        }
    }
}

void InstanceTable::note_restless_casters() {
    for (const Bin& bin : bins_) {
        if (bin.program == nullptr || !bin.program->source().is_restless) {
            continue;
        }
        if (bin.instances.count > CasterLog::capacity) {
            casters_.note_everything();
            return;
        }
        for (uint index = 0; index < bin.instances.count; ++index) {
            note_caster(bin.instances.first + index, shapes_its_outline(bin.kind, bin.program));
        }
    }
}

void InstanceTable::note_sway() {
    if (!swaying_casters_.empty()) {
        casters_.note({.box = swaying_casters_, .is_of_sway = true});
    }
}

void InstanceTable::note_edited_materials() {
    const std::set<uint> edited = materials_.take_edited();
    for (uint slot = 0; slot < entries_.size() && !edited.empty(); ++slot) {
        if (edited.contains(records_[slot].material)) {
            note_caster(slot, shapes_its_outline(entries_[slot].traits.kind, entries_[slot].traits.program));
        }
    }
}

PastInstance InstanceTable::come_to_rest(uint slot) {
    Entry& entry = entries_[slot];
    entry.has_moved = false;
    if (entry.posed) {
        entry.posed->keep_positions();
    }
    return {.axes = records_[slot].axes,
            .position = records_[slot].position,
            .positions = entry.posed ? entry.posed->positions() : entry.mesh->contents().positions};
}

void InstanceTable::refresh_materials(int anisotropy) {
    stale_poses(); // forgets those that are done, so that none is listed twice
    if (!materials_.refresh(anisotropy)) {
        return;
    }
    for (uint entity = 0; entity < slots_.size(); ++entity) {
        const std::optional<uint> slot = slots_[entity];
        if (slot && entries_[*slot].traits != entries_[*slot].material->traits) {
            const InstanceRecord record = records_[*slot];
            Entry entry = entries_[*slot];
            entry.mesh = mesh_for(entry.mesh->source(), entry);
            remove(entity);
            insert(std::move(entry), record);
        }
    }
}

void InstanceTable::set(uint entity, const MeshInstance& instance, const glm::dmat4& matrix, const detail::Pose* pose,
                        const std::shared_ptr<MeshAsset>& generated) {
    const InstanceRecord record = record_of(instance, matrix);
    const std::optional<uint> slot = slot_of(entity);
    const bool is_cloth = pose != nullptr && pose->is_cloth;
    if (slot && entries_[*slot].is_cloth == is_cloth && entries_[*slot].mesh->source() == instance.mesh &&
        entries_[*slot].material->material == instance.material) {
        Entry& entry = entries_[*slot];
        reach_may_shrink_ |= is_displaced(*slot) && record.stretch < records_[*slot].stretch;
        const bool loses_its_past = entry.posed && pose == nullptr;
        note_caster(*slot);
        set_pose(entry, instance, pose);
        records_.set(*slot, complete(record, entry));
        note_caster(*slot);
        if (loses_its_past) {
            settle(*slot);
        } else if (!std::exchange(entry.has_moved, true)) {
            moved_.push_back(entity);
        }
    } else {
        // The new assets come first, so that what they share with the old stays on the GPU.
        Entry entry{.entity = entity, .material = materials_.get(instance.material), .is_cloth = is_cloth};
        entry.mesh = generated ? generated : mesh_for(instance.mesh, entry);
        set_pose(entry, instance, pose);
        remove(entity);
        insert(std::move(entry), record);
    }
}

std::optional<InstanceTable::Repose> InstanceTable::repose(const detail::EntityChange& change) {
    const std::optional<uint> slot = slot_of(change.index);
    if (!slot) {
        return std::nullopt;
    }
    Entry& entry = entries_[*slot];
    const InstanceRecord& old = records_[*slot];
    const InstanceRecord wanted = record_of(*change.mesh, *change.matrix);
    if (!entry.posed || entry.is_cloth || change.pose->is_cloth || entry.mesh->source() != change.mesh->mesh ||
        entry.material->material != change.mesh->material ||
        (old.flags & (instance_is_mirrored | instance_casts_shadows | instance_is_displaced | instance_sways)) !=
            wanted.flags) {
        return std::nullopt;
    }
    Repose next{.slot = *slot, .record = wanted, .before = entry.posed->bounds().transformed(matrix_of(old))};
    if (entry.posed->set(*change.pose, change.mesh->morph_weights)) {
        next.newly_stale = entry.posed;
    }
    if (!std::exchange(entry.has_moved, true)) {
        next.newly_moved = entry.entity;
    }
    next.after = change.pose->bounds.transformed(*change.matrix);
    next.record.mesh = old.mesh;
    next.record.material = old.material;
    next.record.flags = old.flags;
    return next;
}

void InstanceTable::take_poses(detail::World& world, Jobs& jobs) {
    const auto prepare = [this](std::size_t count) { reposes_.assign(count, std::nullopt); };
    reposes_.clear();
    world.offer_poses(jobs, prepare, [this](const detail::EntityChange& change, std::size_t number) {
        return (reposes_[number] = repose(change)).has_value();
    });
    for (std::optional<Repose>& next : reposes_) {
        if (!next) {
            continue;
        }
        records_.set(next->slot, next->record);
        if ((next->record.flags & instance_casts_shadows) != 0) {
            casters_.note({next->before});
            casters_.note({next->after});
        }
        stale_poses_.push_back(std::move(next->newly_stale));
        if (next->newly_moved) {
            moved_.push_back(*next->newly_moved);
        }
    }
}

void InstanceTable::set_unseen(std::vector<uint> entities) {
    std::ranges::sort(entities);
    std::vector<uint> changed;
    std::ranges::set_symmetric_difference(entities, unseen_, std::back_inserter(changed));
    unseen_ = std::move(entities);
    for (const uint entity : changed) {
        if (const std::optional<uint> slot = slot_of(entity)) {
            records_.set(*slot, complete(records_[*slot], entries_[*slot]));
            note_caster(*slot);
        }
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

std::shared_ptr<MeshAsset> InstanceTable::mesh_for(const Mesh& mesh, const Entry& entry) {
    // Cloth has masses only for its own vertices, so it is not subdivided.
    const UserProgram* program = entry.is_cloth ? nullptr : entry.material->traits.program;
    return assets_->mesh(mesh, program != nullptr ? program->source().geometry.edge_length : std::nullopt);
}

std::size_t InstanceTable::bin_for(const MaterialTable::Traits& traits) {
    auto bin = std::ranges::find_if(
        bins_, [&](const Bin& it) { return it.kind == traits.kind && it.program == traits.program; });
    if (bin == bins_.end()) {
        bin = std::find_if(bins_.begin() + material_kind_count, bins_.end(),
                           [](const Bin& it) { return it.instances.count == 0; });
    }
    if (bin == bins_.end()) {
        if (bins_.size() == max_bins) {
            throw Error(
                fmt::format("too many material shaders: a scene may use at most {}", max_bins - material_kind_count));
        }
        bin = bins_.insert(bin, {.instances = {gpu::count_of(entries_), 0}});
    }
    bin->kind = traits.kind;
    bin->program = traits.program;
    return static_cast<std::size_t>(bin - bins_.begin());
}

InstanceRecord InstanceTable::complete(InstanceRecord record, const Entry& entry) {
    const MaterialKind kind = entry.traits.kind;
    const UserProgram* program = entry.traits.program;
    const bool displaces = program != nullptr && program->source().has_vertex;
    const bool is_solid =
        entry.mesh->is_closed() && !entry.is_cloth && !displaces && !is_cutout(kind) && !is_see_through(kind);
    record.mesh = entry.posed ? entry.posed->record() : entry.mesh->record();
    record.material = entry.material->index;
    record.flags = (record.flags & (instance_is_mirrored | instance_casts_shadows)) |
                   (is_solid ? instance_is_solid : 0) |
                   (entry.traits.two_sided || entry.is_cloth ? instance_is_two_sided : 0) |
                   (is_see_through(kind) ? instance_is_see_through : 0) | (displaces ? instance_is_displaced : 0) |
                   (entry.traits.sways() ? instance_sways : 0) |
                   (entry.traits.is_foliage && is_cutout(kind) ? instance_is_foliage : 0) |
                   (static_cast<uint>(entry.bin) << instance_bin_shift);
    reach_ = std::max(reach_, reach_of(entry.traits, record, *entry.mesh));
    record.flags |= std::ranges::binary_search(unseen_, entry.entity) ? instance_is_unseen : 0;
    return record;
}

std::vector<std::shared_ptr<PosedMesh>> InstanceTable::stale_poses() {
    std::vector<std::shared_ptr<PosedMesh>> stale;
    std::erase_if(stale_poses_, [&stale](const std::weak_ptr<PosedMesh>& listed) {
        std::shared_ptr<PosedMesh> mesh = listed.lock();
        if (!mesh || !mesh->is_stale()) {
            return true;
        }
        stale.push_back(std::move(mesh));
        return false;
    });
    return stale;
}

void InstanceTable::insert(Entry entry, const InstanceRecord& record) {
    entry.traits = entry.material->traits;
    entry.bin = bin_for(entry.traits);
    if (entry.traits.program != nullptr) {
        bin_shaders_[entry.bin] = entry.material->shader_version;
    }

    // Each later bin hands its first instance to its end, which opens a gap at the end of this one.
    uint gap = gpu::count_of(entries_);
    entries_.emplace_back();
    records_.resize(entries_.size());
    pasts_.resize(entries_.size());
    const std::size_t own = entry.bin;
    for (std::size_t bin = bins_.size() - 1; bin > own; --bin) {
        move(bins_[bin].instances.first, gap);
        gap = bins_[bin].instances.first++;
    }
    ++bins_[own].instances.count;
    swaying_ += entry.traits.sways() ? 1 : 0;
    bins_[own].meshlets += entry.mesh->meshlet_count();
    bins_[own].triangles += entry.mesh->triangle_count();

    slot_for(entry.entity) = gap;
    records_.set(gap, complete(record, entry));
    entries_[gap] = std::move(entry);
    settle(gap);
    note_caster(gap);
}

void InstanceTable::remove(uint entity) {
    if (!slot_of(entity)) {
        return;
    }
    uint gap = *std::exchange(slot_for(entity), std::nullopt);
    note_caster(gap);
    reach_may_shrink_ |= is_displaced(gap);
    const std::size_t own = entries_[gap].bin;
    --bins_[own].instances.count;
    if (entries_[gap].traits.sways() && --swaying_ == 0) {
        swaying_casters_ = {};
        reach_may_shrink_ = true;
    }
    bins_[own].meshlets -= entries_[gap].mesh->meshlet_count();
    bins_[own].triangles -= entries_[gap].mesh->triangle_count();

    // Each bin from here on fills the gap with its last instance.
    for (std::size_t bin = own; bin < bins_.size(); ++bin) {
        bins_[bin].instances.first -= bin > own ? 1 : 0;
        const uint last = bins_[bin].instances.first + bins_[bin].instances.count;
        move(last, gap);
        gap = last;
    }
    entries_.pop_back();
    records_.resize(entries_.size());
    pasts_.resize(entries_.size());
}

void InstanceTable::upload(Patcher& patcher, FrameScene& scene) {
    scene.record.instances = records_.upload(assets_->device(), patcher);
    const READS(PastInstance) pasts = pasts_.upload(assets_->device(), patcher);
    scene.past_instances = moved_.empty() ? READS(PastInstance){} : pasts;
    materials_.upload(patcher, scene);
    note_edited_materials();
    scene.caster_log = &casters_;
    scene.bins = bins_;
    if (std::exchange(reach_may_shrink_, false)) {
        reach_ = 0;
        for (uint slot = swaying_ > 0 ? 0 : bins_[material_kind_count - 1].instances.first; slot < entries_.size();
             ++slot) {
            reach_ = std::max(reach_, reach_of(entries_[slot].traits, records_[slot], *entries_[slot].mesh));
        }
    }
    scene.reach = reach_;
    scene.instance_count = gpu::count_of(entries_);
}

std::optional<uint> InstanceTable::slot_of(uint entity) const {
    if (entity >= first_spare_key) {
        return spare_slots_[entity - first_spare_key];
    }
    return entity < slots_.size() ? slots_[entity] : std::nullopt;
}

std::optional<uint>& InstanceTable::slot_for(uint entity) {
    if (entity >= first_spare_key) {
        return spare_slots_[entity - first_spare_key];
    }
    slots_.resize(std::max(slots_.size(), entity + std::size_t{1}));
    return slots_[entity];
}

uint InstanceTable::take_spare_key() {
    if (free_keys_.empty()) {
        free_keys_.push_back(first_spare_key + gpu::count_of(spare_slots_));
        spare_slots_.emplace_back();
    }
    const uint key = free_keys_.back();
    free_keys_.pop_back();
    return key;
}

void InstanceTable::move(uint from, uint to) {
    if (from != to) {
        records_.set(to, records_[from]);
        pasts_.set(to, pasts_[from]);
        entries_[to] = std::move(entries_[from]);
        slot_for(entries_[to].entity) = to;
    }
}

} // namespace gloam::render
