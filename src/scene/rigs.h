#pragma once

#include "scene/world.h"

#include <memory>
#include <span>
#include <vector>

namespace gloam::detail {

/// A skin and where its joints are. A character's meshes share one, so its matrices are worked out once.
struct Rig {
    SkinBinding skin;
    std::vector<EntityId> users{};
    bool is_stale = true;
    /// To the first joint's place, with x negated if the skin is mirrored.
    glm::dmat4 matrix{1};
    /// From the mesh's space to that of `matrix`.
    std::vector<glm::mat4> joint_matrices{};

    /// Brings the matrices up to date.
    void follow(World& world);
};

/// Which entities use which rig, and which rigs each joint moves.
class Rigs {
public:
    [[nodiscard]] Rig* used_by(EntityId user) const;
    [[nodiscard]] std::span<Rig* const> moved_by(EntityId joint) const;

    /// Replaces the user's rig. The skin has at least one joint.
    void attach(EntityId user, SkinBinding skin);
    void detach(EntityId user);

private:
    struct Links {
        std::shared_ptr<Rig> used;
        std::vector<Rig*> moved;
    };

    [[nodiscard]] const Links* find(EntityId id) const;
    Links& links(EntityId id);
    std::shared_ptr<Rig> share(SkinBinding skin);

    std::vector<Links> links_by_index_;
};

} // namespace gloam::detail
