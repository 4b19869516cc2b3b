#include "script/glides.h"

#include "script/game_state.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <utility>

namespace gloam::script {
namespace {

/// In m/s, as for a kinematic body.
constexpr double teleport_speed = 200;

/// Physics would take the frames' places for moves, and the game would follow the frame rate.
bool is_physical(const Entity& root) {
    return std::ranges::any_of(branch_of(root), [](const Entity& entity) {
        return entity.get<Collider>() || entity.get<Body>() || entity.get<Character>() || entity.get<Joint>();
    });
}

} // namespace

void Glides::begin_step(double seconds) {
    before_ = std::exchange(now_, {});
    seconds_ = seconds;
}

void Glides::note(const Entity& entity) {
    now_.try_emplace(entity.id(), Glide{entity, entity.parent(), entity.transform(), before_.contains(entity.id())});
}

void Glides::show(double share) {
    if (share > 1 - 1e-6) {
        return;
    }
    for (auto& [id, glide] : now_) {
        if (!glide.is_steady || !glide.entity || glide.entity.parent() != glide.parent) {
            continue;
        }
        const Transform& from = glide.from;
        const Transform& to = glide.to = glide.entity.transform();
        if (glm::distance(from.position, to.position) <= teleport_speed * seconds_ && !is_physical(glide.entity)) {
            const auto part = static_cast<float>(share);
            glide.entity.set_transform({glm::mix(from.position, to.position, share),
                                        glm::slerp(from.rotation, to.rotation, part),
                                        glm::mix(from.scale, to.scale, part)});
            glide.shown = glide.entity.transform();
            glide.is_shown = true;
        }
    }
}

void Glides::hide() {
    for (auto& [id, glide] : now_) {
        // The program may have moved it between frames.
        if (std::exchange(glide.is_shown, false) && glide.entity &&
            glide.entity.transform().matrix() == glide.shown.matrix()) {
            glide.entity.set_transform(glide.to);
        }
    }
}

} // namespace gloam::script
