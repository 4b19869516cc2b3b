#include "physics/outlines.h"

#include "physics/wireframe.h"

#include <algorithm>
#include <utility>

namespace gloam::physics {
namespace {

constexpr glm::vec3 joint_color{1, 0.02F, 0.02F};

glm::vec3 color_of(const Actor& actor) {
    if (actor.is_character) {
        return {1, 0.05F, 0.8F};
    }
    if (actor.parts.front().collider.is_trigger) {
        return {1, 0.9F, 0.02F};
    }
    constexpr std::array by_type{glm::vec3(0.02F, 0.7F, 0.1F), glm::vec3(0.02F, 0.3F, 1), glm::vec3(1, 0.25F, 0.01F)};
    return by_type[static_cast<std::size_t>(actor.type)];
}

/// A cross that is longest along the axis.
Mesh joint_mesh() {
    Wireframe lines;
    for (const glm::vec3 arm : {glm::vec3(0.5F, 0, 0), glm::vec3(0, 0.15F, 0), glm::vec3(0, 0, 0.15F)}) {
        lines.add_line(-arm, arm);
    }
    return std::move(lines).finish();
}

/// Destroys those whose key `is_shown` denies, and forgets those that a user has destroyed.
template <class Map, class Test>
void prune(detail::World& world, Map& outlines, const Test& is_shown) {
    std::erase_if(outlines, [&](const auto& entry) {
        const EntityId id = entry.second.entity;
        if (world.contains(id) && !is_shown(entry.first)) {
            world.destroy(id);
        }
        return !world.contains(id);
    });
}

} // namespace

void Outlines::update(const Actors& actors, const Links& links) {
    if (!root_ || !world_->contains(*root_)) {
        root_ = world_->create({});
        world_->set_name(*root_, "physics outlines");
    }
    prune(*world_, actors_, [&](const ActorKey& key) { return actors.all().contains(key); });
    prune(*world_, joints_, [&](EntityId id) { return links.all().contains(id) && links.all().at(id).handle; });
    for (const auto& [key, actor] : actors.all()) {
        Outline& outline = actors_[key];
        place(outline, placement_of(*world_, key.entity).pose);
        if (std::exchange(outline.version, actor.version) != actor.version) {
            Wireframe lines;
            for (const Part& part : actor.parts) {
                lines.add_part(part, *actors.backend());
            }
            world_->set(outline.entity, MeshInstance{std::move(lines).finish(), material(color_of(actor)), false});
        }
    }
    for (const auto& [id, link] : links.all()) {
        if (link.handle) {
            Outline& outline = joints_[id];
            place(outline, combined(placement_of(*world_, *link.body).pose, link.frame));
            if (std::exchange(outline.version, 1) == 0) {
                world_->set(outline.entity, MeshInstance{joint_mesh(), material(joint_color), false});
            }
        }
    }
}

void Outlines::clear() {
    if (const std::optional root = std::exchange(root_, std::nullopt); root && world_->contains(*root)) {
        world_->destroy(*root);
    }
    actors_.clear();
    joints_.clear();
}

Material Outlines::material(const glm::vec3& color) {
    const auto known = std::ranges::find(materials_, color, [](const Material& own) { return own.data().base_color; });
    return known != materials_.end()
               ? *known
               : materials_.emplace_back(MaterialData{.name = "outline", .base_color = color, .unlit = true});
}

void Outlines::place(Outline& outline, const Pose& pose) {
    if (outline.version == 0) {
        outline.entity = world_->create({});
        world_->set_parent(outline.entity, root_);
    }
    if (const Transform& now = world_->transform(outline.entity); Pose{now.position, now.rotation} != pose) {
        world_->set_transform(outline.entity, {pose.position, pose.rotation});
    }
}

} // namespace gloam::physics
