#pragma once

#include "animation/binding.h"
#include "scene/world.h"

#include <gloam/animation.h>

#include <map>
#include <memory>
#include <string_view>
#include <vector>

namespace gloam::animation {

/// Keeps entities' clips, and poses a world by those that are playing. Every ID passed in must be in that world.
class ClipPlayer {
public:
    explicit ClipPlayer(detail::World& world);
    ~ClipPlayer();
    ClipPlayer(const ClipPlayer&) = delete;
    ClipPlayer& operator=(const ClipPlayer&) = delete;

    /// Gives a model's root the model's clips, whose tracks index into `nodes`.
    void add_model(detail::EntityId root, std::vector<Clip> clips, std::vector<detail::EntityId> nodes);

    [[nodiscard]] std::vector<Clip> clips(detail::EntityId id) const;
    /// Throws `Error`, listing the entity's clips, if it has none of that name.
    [[nodiscard]] Clip clip(detail::EntityId id, std::string_view name) const;
    void add_clip(detail::EntityId id, const Clip& clip);

    /// What a clip would animate. Throws `Error` for another model's clip with no track that binds.
    [[nodiscard]] std::vector<Channel> bind(detail::EntityId id, const Clip& clip) const;
    /// Poses the entity as of `time`. Throws `Error`, and changes nothing, for bad playback or for another
    /// model's clip with no track that binds.
    void play(detail::EntityId id, const Clip& clip, Playback playback, double time);
    void stop(detail::EntityId id);

    /// Poses all that plays, and forgets the entities that are gone.
    void update(double time);
    /// Poses just what this entity plays; false if that is nothing.
    bool pose(detail::EntityId id, double time);

private:
    struct Actor;

    Actor& actor(detail::EntityId id);

    detail::World* world_;
    std::map<detail::EntityId, std::unique_ptr<Actor>> actors_;
};

} // namespace gloam::animation
