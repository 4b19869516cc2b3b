#include "scene/rigs.h"

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <utility>

namespace gloam::detail {

void Rig::follow(World& world) {
    if (!std::exchange(is_stale, false)) {
        return;
    }
    const glm::dvec3 origin = world.world_matrix(skin.joints.front())[3];
    joint_matrices.resize(skin.joints.size());
    // A mesh has one winding, so its joints vote. One that is scaled to nothing abstains.
    std::ptrdiff_t upright_lead = 0;
    for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
        glm::dmat4 placed = world.world_matrix(skin.joints[joint]);
        placed[3] -= glm::dvec4(origin, 0);
        placed *= glm::dmat4(skin.inverse_bind_matrices[joint]);
        const double determinant = glm::determinant(glm::dmat3(placed));
        upright_lead += (determinant > 0 ? 1 : 0) - (determinant < 0 ? 1 : 0);
        joint_matrices[joint] = placed;
    }

    matrix = glm::dmat4(1);
    matrix[3] = glm::dvec4(origin, 1);
    if (upright_lead < 0) {
        matrix[0].x = -1;
        for (glm::mat4& joint_matrix : joint_matrices) {
            for (int column = 0; column < 4; ++column) {
                joint_matrix[column].x = -joint_matrix[column].x;
            }
        }
    }
}

Rig* Rigs::used_by(EntityId user) const {
    const Links* found = find(user);
    return found != nullptr ? found->used.get() : nullptr;
}

std::span<Rig* const> Rigs::moved_by(EntityId joint) const {
    const Links* found = find(joint);
    return found != nullptr ? found->moved : std::span<Rig* const>();
}

void Rigs::attach(EntityId user, SkinBinding skin) {
    detach(user);
    std::shared_ptr<Rig> rig = share(std::move(skin));
    rig->users.push_back(user);
    links(user).used = std::move(rig);
}

void Rigs::detach(EntityId user) {
    if (used_by(user) == nullptr) {
        return;
    }
    const std::shared_ptr<Rig> rig = std::move(links(user).used);
    std::erase(rig->users, user);
    if (rig->users.empty()) {
        for (const EntityId joint : rig->skin.joints) {
            std::erase(links(joint).moved, rig.get());
        }
    }
}

const Rigs::Links* Rigs::find(EntityId id) const {
    const auto index = static_cast<std::uint32_t>(id);
    return index < links_by_index_.size() ? &links_by_index_[index] : nullptr;
}

Rigs::Links& Rigs::links(EntityId id) {
    const auto index = static_cast<std::uint32_t>(id);
    if (index >= links_by_index_.size()) {
        links_by_index_.resize(index + std::size_t{1});
    }
    return links_by_index_[index];
}

std::shared_ptr<Rig> Rigs::share(SkinBinding skin) {
    for (const Rig* rig : moved_by(skin.joints.front())) {
        if (rig->skin == skin) {
            return links(rig->users.front()).used;
        }
    }
    auto rig = std::make_shared<Rig>(Rig{.skin = std::move(skin)});
    for (const EntityId joint : rig->skin.joints) {
        links(joint).moved.push_back(rig.get());
    }
    return rig;
}

} // namespace gloam::detail
