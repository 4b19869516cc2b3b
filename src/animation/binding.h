#pragma once

#include "scene/world.h"

#include <gloam/animation.h>

#include <compare>
#include <span>
#include <string>
#include <vector>

namespace gloam::animation {

/// One property of one entity.
struct Target {
    detail::EntityId entity{};
    TrackProperty property = TrackProperty::position;

    auto operator<=>(const Target&) const = default;
};

struct Channel {
    Target target;
    const Track* track = nullptr; ///< Lives as long as its clip.
};

/// All below `root`, the nearest first.
std::vector<detail::EntityId> descendants(const detail::World& world, detail::EntityId root);
/// What a track of this name would animate. Throws `Error`, listing the names, if that is nothing.
detail::EntityId find_bone(const detail::World& world, detail::EntityId root, const std::string& name);

/// Finds what a clip's tracks animate at and below `root`, in order of target, with one track for each at most.
/// `own_nodes` has the entity of each node if the clip came with the root's model, and is empty otherwise.
std::vector<Channel> bind_tracks(const detail::World& world, detail::EntityId root, const Clip& clip,
                                 std::span<const detail::EntityId> own_nodes);

} // namespace gloam::animation
