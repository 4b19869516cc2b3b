#include "api/fitted_collider.h"

#include <glm/common.hpp>

#include <algorithm>
#include <vector>

namespace gloam {

Collider detail::fitted(Collider collider, const Bounds& bounds) {
    if (collider.shape == ColliderShape::box || collider.shape == ColliderShape::sphere ||
        collider.shape == ColliderShape::capsule) {
        const glm::vec3 size = glm::max(glm::vec3(bounds.size()), 1e-3F);
        collider.center = bounds.center();
        collider.size = size;
        collider.height = size.y;
        collider.radius = std::max({size.x, size.z, collider.shape == ColliderShape::sphere ? size.y : 0}) / 2;
    }
    return collider;
}

void add_colliders(const Entity& root, const Collider& collider) {
    for (std::vector waiting{root}; !waiting.empty();) {
        Entity entity = std::move(waiting.back());
        waiting.pop_back();
        const std::optional<MeshInstance> drawn = entity.get<MeshInstance>();
        if (drawn && drawn->mesh && !entity.get<Skin>() && !entity.get<Cloth>() && !entity.get<Collider>()) {
            entity.set(detail::fitted(collider, drawn->mesh.bounds()));
        }
        std::ranges::move(entity.children(), std::back_inserter(waiting));
    }
}

} // namespace gloam
