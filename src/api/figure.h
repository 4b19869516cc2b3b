#pragma once

#include "api/scene_state.h"

#include <gloam/entity.h>

#include <memory>

namespace gloam::detail {

/// An entity that is to be animated, with its scene held for the length of a call.
struct Figure {
    /// Throws `Error` if it does not exist.
    explicit Figure(const Entity& entity) : scene(entity.scene_.lock()), id(EntityId{entity.id_}) {
        static_cast<void>(entity.transform());
    }

    std::shared_ptr<SceneState> scene;
    EntityId id;
};

} // namespace gloam::detail
