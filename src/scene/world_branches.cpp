// Moving many figures at once.

#include "core/access.h"
#include "core/jobs.h"
#include "scene/mesh_state.h"
#include "scene/pose_bounds.h"
#include "scene/world_storage.h"

#include <algorithm>

namespace gloam::detail {

/// Moves branches that share no entity with those of any other thread, and leaves all that is shared for later.
class World::BranchMover {
public:
    explicit BranchMover(World& world) : world_(&world) {}

    /// The matrix of the root's parent must be up to date.
    void move(const BranchMove& branch) {
        for (const auto& [id, transform] : branch.transforms) {
            if (is_within(id, branch.root)) {
                world_->node(id).transform = transform;
                world_->node(id).matrix_is_stale = true;
            } else {
                strays_.emplace_back(id, transform);
            }
        }
        rigs_.clear();
        refresh_matrices(branch.root);
        for (const RigCount& count : rigs_) {
            if (count.moved_joint != no_entity && count.joints == count.rig->skin.joints.size()) {
                refresh_poses(*count.rig);
            } else if (count.moved_joint != no_entity) {
                shared_joints_.push_back(count.moved_joint);
            }
        }
    }

    void note_changes() {
        for (const EntityId id : changed_) {
            world_->note_change(id);
        }
        for (const EntityId id : posed_) {
            world_->list_change(id);
        }
    }

    void move_the_rest() {
        for (const EntityId joint : shared_joints_) {
            world_->note_move(joint);
        }
        for (const auto& [id, transform] : strays_) {
            world_->set_transform(id, transform);
        }
    }

private:
    struct RigCount {
        Rig* rig = nullptr;
        std::size_t joints = 0; ///< In this branch.
        EntityId moved_joint = no_entity;
    };

    [[nodiscard]] bool is_within(EntityId id, EntityId root) const {
        while (id != root && id != no_entity) {
            id = world_->node(id).parent;
        }
        return id == root;
    }

    void refresh_matrices(EntityId root) {
        for (stack_ = {root}; !stack_.empty();) {
            const EntityId id = stack_.back();
            stack_.pop_back();
            Node& at = world_->node(id);
            const bool moved = std::exchange(at.matrix_is_stale, false);
            const std::span rigs = world_->storage_->rigs.moved_by(id);
            if (moved) {
                const glm::dmat4 local = at.transform.matrix();
                at.matrix = at.parent == no_entity ? local : world_->node(at.parent).matrix * local;
            }
            if (moved && at.is_followed) {
                changed_.push_back(id);
            }
            for (Rig* rig : rigs) {
                const auto known = std::ranges::find(rigs_, rig, &RigCount::rig);
                RigCount& count = known != rigs_.end() ? *known : rigs_.emplace_back(RigCount{rig});
                ++count.joints;
                count.moved_joint = moved ? id : count.moved_joint;
            }
            for (EntityId child = at.last_child; child != no_entity; child = world_->node(child).previous_sibling) {
                world_->node(child).matrix_is_stale |= moved;
                stack_.push_back(child);
            }
        }
    }

    void refresh_poses(Rig& rig) {
        rig.is_stale = true;
        rig.follow(*world_);
        for (const EntityId user : rig.users) {
            const auto* instance = world_->find<MeshInstance>(user);
            const MeshState* mesh = instance != nullptr ? Access::state(instance->mesh).get() : nullptr;
            // Cloth reaches beyond its skin, and is measured when it is next asked for.
            if (mesh != nullptr && mesh->joint_count > 0 && world_->storage_->poses.contains(user) &&
                world_->find<Cloth>(user) == nullptr) {
                CachedPose& cached = world_->storage_->poses.get(user);
                cached.pose.joint_matrices = rig.joint_matrices;
                cached.pose.bounds = pose_bounds(*mesh, instance->morph_weights, rig.joint_matrices);
                cached.pose.is_cloth = cached.is_stale = false;
                posed_.push_back(user);
                std::erase(changed_, user);
            } else {
                changed_.push_back(user);
            }
        }
    }

    World* world_;
    std::vector<EntityId> stack_;
    std::vector<RigCount> rigs_;
    std::vector<EntityId> changed_;
    std::vector<EntityId> posed_;         ///< They have changed too, but their poses are fresh.
    std::vector<EntityId> shared_joints_; ///< Of rigs that reach beyond one branch.
    std::vector<std::pair<EntityId, Transform>> strays_;
};

void World::move_branches(std::span<const BranchMove> moves, Jobs& jobs) {
    for (const BranchMove& move : moves) {
        node(move.root).is_branch = true;
    }
    std::vector<const BranchMove*> apart;
    std::vector<const BranchMove*> nested;
    for (const BranchMove& move : moves) {
        EntityId above = node(move.root).parent;
        while (above != no_entity && !node(above).is_branch) {
            above = node(above).parent;
        }
        (above == no_entity ? apart : nested).push_back(&move);
    }
    for (const BranchMove& move : moves) {
        node(move.root).is_branch = false;
    }
    for (const BranchMove* move : apart) {
        Node& root = node(move->root);
        root.has_been_branch = true;
        root.matrix_is_stale |= std::exchange(root.is_deferred, false);
    }
    invalidate_deferred();

    // What these make stale is refreshed with the branches that they are in.
    for (const BranchMove* move : nested) {
        for (const auto& [id, transform] : move->transforms) {
            node(id).transform = transform;
            invalidate_matrices(id);
        }
    }
    for (const BranchMove* move : apart) {
        if (const EntityId above = node(move->root).parent; above != no_entity) {
            world_matrix(above);
        }
    }

    constexpr std::size_t per_job = 8;
    std::vector<BranchMover> movers(Jobs::run_count(apart.size(), per_job), BranchMover(*this));
    jobs.parallel_runs(apart.size(), per_job, [&](const Jobs::Run& run) {
        for (std::size_t index = run.first; index < run.end; ++index) {
            movers[run.number].move(*apart[index]);
        }
    });
    std::ranges::for_each(movers, &BranchMover::note_changes);
    std::ranges::for_each(movers, &BranchMover::move_the_rest);
}

} // namespace gloam::detail
