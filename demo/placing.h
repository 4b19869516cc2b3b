#pragma once

#include <gloam/scene.h>

namespace gloam::demo {

Entity add_child(Scene& scene, const Entity& parent, const auto& component, const glm::dvec3& position = {}) {
    Entity child = scene.add(component, {.position = position});
    child.set_parent(parent);
    return child;
}

} // namespace gloam::demo
