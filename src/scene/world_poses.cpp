// Where meshes lie, and the handing on of what has changed.

#include "core/access.h"
#include "core/jobs.h"
#include "scene/cloth/drape.h"
#include "scene/mesh_state.h"
#include "scene/pose_bounds.h"
#include "scene/world_storage.h"

#include <algorithm>

namespace gloam::detail {
namespace {

void measure_pose(Pose& pose, const MeshInstance& instance) {
    if (pose.drape) {
        const Posture posture{instance.mesh, instance.morph_weights, pose.joint_matrices};
        if (pose.drape->pattern()->is_for(posture)) {
            pose.bounds = pose.drape->view(posture).bounds;
            return;
        }
        pose.drape.reset();
    }
    pose.bounds = pose_bounds(*Access::state(instance.mesh), instance.morph_weights, pose.joint_matrices);
}

} // namespace

World::Placement World::place(EntityId id, const MeshInstance& instance) {
    const MeshState* mesh = Access::state(instance.mesh).get();
    Rig* rig = mesh != nullptr && mesh->joint_count > 0 ? storage_->rigs.used_by(id) : nullptr;
    const bool is_cloth = mesh != nullptr && find<Cloth>(id) != nullptr;
    if (rig == nullptr && !is_cloth &&
        std::ranges::all_of(instance.morph_weights, [](float weight) { return weight == 0; })) {
        return {.matrix = &world_matrix(id)};
    }
    CachedPose& cached = storage_->poses.contains(id) ? storage_->poses.get(id) : storage_->poses.emplace(id);
    if (std::exchange(cached.is_stale, false)) {
        cached.pose.joint_matrices.clear();
        if (rig != nullptr) {
            rig->follow(*this);
            cached.pose.joint_matrices = rig->joint_matrices;
        }
        cached.pose.is_cloth = is_cloth;
        measure_pose(cached.pose, instance);
    }
    return {.matrix = rig != nullptr ? &rig->matrix : &world_matrix(id), .pose = &cached.pose};
}

std::pair<glm::dmat4, const Pose&> World::cloth_pose(EntityId id) {
    invalidate_deferred();
    const Placement placement = place(id, *find<MeshInstance>(id));
    return {*placement.matrix, *placement.pose};
}

void World::set_drape(EntityId id, std::shared_ptr<const Drape> drape) {
    storage_->poses.get(id).pose.drape = std::move(drape);
    note_change(id);
}

Bounds World::bounds() {
    invalidate_deferred();
    if (std::exchange(mesh_changes_, 0) > 0) {
        bounds_ = {};
        unmeasured_ = 0;
        for (const auto [id, instance] : std::get<Pool<MeshInstance>>(storage_->components).each()) {
            bounds_.include(place(id, instance).world_bounds(instance.mesh));
        }
    }
    return bounds_;
}

Bounds World::loose_bounds() {
    invalidate_deferred();
    // Each change pays for measuring some meshes, so that no frame pays for all.
    constexpr std::size_t meshes_per_change = 2;
    constexpr std::size_t meshes_for_any_change = 256;
    const auto& pool = std::get<Pool<MeshInstance>>(storage_->components);
    const std::size_t changes = std::exchange(unpaid_changes_, 0);
    needs_sweep_ |= changes > 0;
    std::size_t budget = needs_sweep_ || unmeasured_ > 0 ? meshes_for_any_change + (changes * meshes_per_change) : 0;
    if (budget >= pool.size()) {
        needs_sweep_ = false;
        unmeasured_ = 0;
        return bounds();
    }
    // A removal moves the last mesh, which is measured or new, into the gap. So none is missed.
    for (unmeasured_ = std::min(unmeasured_, pool.size()); budget > 0; --budget) {
        if (unmeasured_ == 0) {
            if (!std::exchange(needs_sweep_, false)) {
                break;
            }
            unmeasured_ = pool.size();
            next_bounds_ = {};
        }
        const EntityId id = pool.data()[--unmeasured_];
        next_bounds_.include(place(id, pool.get(id)).world_bounds(pool.get(id).mesh));
        bounds_ = unmeasured_ == 0 ? next_bounds_ : bounds_;
    }
    return bounds_;
}

void World::take_changes(const std::function<void(const EntityChange&)>& visit,
                         const std::function<bool(std::uint32_t, const glm::dmat4&)>& follow) {
    invalidate_deferred();
    for (const std::uint32_t index : changed_) {
        // If `visit` throws, the next call goes on from here.
        auto& [id, is_only_move] = change_by_index_[index];
        if (id && is_only_move && follow && follow(index, world_matrix(*id))) {
            id.reset();
        }
        if (id && contains(*id)) {
            EntityChange change{index,          &world_matrix(*id),    find<MeshInstance>(*id),
                                find<Sun>(*id), find<PointLight>(*id), find<SpotLight>(*id)};
            if (change.mesh != nullptr) {
                const Placement placement = place(*id, *change.mesh);
                change.matrix = placement.matrix;
                change.pose = placement.pose;
                const Bounds box = placement.world_bounds(change.mesh->mesh);
                bounds_.include(box);
                next_bounds_.include(box);
            }
            visit(change);
        } else if (id) {
            visit({index});
        }
        id.reset();
    }
    changed_.clear();
}

void World::offer_poses(Jobs& jobs, const std::function<void(std::size_t)>& prepare,
                        const std::function<bool(const EntityChange&, std::size_t)>& take) {
    constexpr std::size_t per_job = 64;
    invalidate_deferred();
    if (std::min(changed_.size(), storage_->poses.size()) < 2 * per_job) {
        return;
    }
    prepare(changed_.size());
    std::vector<std::pair<Bounds, std::size_t>> taken(Jobs::run_count(changed_.size(), per_job));
    jobs.parallel_runs(changed_.size(), per_job, [&](const Jobs::Run& run) {
        Bounds box;
        std::size_t count = 0;
        for (std::size_t next = run.first; next < run.end; ++next) {
            std::optional<EntityId>& id = change_by_index_[changed_[next]].id;
            const Rig* rig = id && storage_->poses.contains(*id) ? storage_->rigs.used_by(*id) : nullptr;
            if (rig == nullptr || node(*id).matrix_is_stale) {
                continue;
            }
            const auto& [pose, is_stale] = storage_->poses.get(*id);
            if (!is_stale && !pose.joint_matrices.empty() &&
                take({.index = changed_[next], .matrix = &rig->matrix, .mesh = find<MeshInstance>(*id), .pose = &pose},
                     next)) {
                box.include(pose.bounds.transformed(rig->matrix));
                ++count;
                id.reset();
            }
        }
        taken[run.number] = {box, count};
    });
    for (const auto& [box, count] : taken) {
        bounds_.include(box);
        next_bounds_.include(box);
        // These cost too little to pay for measuring others.
        unpaid_changes_ -= std::min(count, unpaid_changes_);
        needs_sweep_ |= count > 0;
    }
}

} // namespace gloam::detail
