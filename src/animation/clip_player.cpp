#include "animation/clip_player.h"

#include "animation/names.h"
#include "animation/sampling.h"

#include <gloam/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::animation {
namespace {

using detail::EntityId;
using detail::World;

/// All that tracks can change in one entity.
struct NodePose {
    Transform transform{};
    std::vector<float> morph_weights{};

    void read(const World& world, EntityId id) {
        transform = world.transform(id);
        morph_weights.clear();
        if (const auto* instance = world.find<MeshInstance>(id)) {
            morph_weights = instance->morph_weights;
        }
    }

    /// A pose that is held changes nothing, so it costs the renderer nothing.
    void write(World& world, EntityId id) const {
        const Transform& old = world.transform(id);
        if (old.position != transform.position || old.rotation != transform.rotation || old.scale != transform.scale) {
            world.set_transform(id, transform);
        }
        world.set_morph_weights(id, morph_weights);
    }

    void take(TrackProperty property, const NodePose& other) {
        switch (property) {
        case TrackProperty::position:
            transform.position = other.transform.position;
            break;
        case TrackProperty::rotation:
            transform.rotation = other.transform.rotation;
            break;
        case TrackProperty::scale:
            transform.scale = other.transform.scale;
            break;
        case TrackProperty::morph_weights:
            morph_weights = other.morph_weights;
            break;
        }
    }

    void sample(const Track& track, double time) {
        if (track.property == TrackProperty::morph_weights) {
            sample_weights(track, time, morph_weights);
        } else {
            sample_into(transform, track, time);
        }
    }
};

void check_exists(const Clip& clip) {
    if (!clip) {
        throw Error("clip: it was never set");
    }
}

void check(const Playback& playback) {
    if (playback.start && !std::isfinite(*playback.start)) {
        throw Error(fmt::format("start: must be finite, not {}", *playback.start));
    }
    if (!std::isfinite(playback.rate)) {
        throw Error(fmt::format("rate: must be finite, not {}", playback.rate));
    }
    if (playback.repeats && (std::isnan(*playback.repeats) || *playback.repeats < 0)) {
        throw Error(fmt::format("repeats: must be at least 0, not {}", *playback.repeats));
    }
}

} // namespace

/// An entity that has clips or has played one.
struct ClipPlayer::Actor {
    std::vector<Clip> clips;
    std::vector<Clip> model_clips;
    std::vector<EntityId> model_nodes;

    Clip playing;
    Playback playback;
    std::vector<Channel> channels;
    /// What each target of the last clip was before any clip changed it.
    std::map<Target, NodePose> rest;

    [[nodiscard]] bool came_with_model(const Clip& clip) const {
        // A renamed clip shares its tracks.
        return std::ranges::any_of(model_clips, [&](const Clip& own) { return &own.tracks() == &clip.tracks(); });
    }

    /// Returns the targets that `channels` leave alone to rest, and notes the rest of those that are new.
    void exchange_rest(World& world) {
        std::map<Target, NodePose> released = std::exchange(rest, {});
        for (const Channel& channel : channels) {
            if (auto known = released.extract(channel.target)) {
                rest.insert(std::move(known));
            } else {
                rest[channel.target].read(world, channel.target.entity);
            }
        }
        NodePose node;
        for (const auto& [target, at_rest] : released) {
            if (world.contains(target.entity)) {
                node.read(world, target.entity);
                node.take(target.property, at_rest);
                node.write(world, target.entity);
            }
        }
    }

    void pose(World& world, double time) const {
        const double local_time = playback.local_time(time, playing.duration());
        NodePose node;
        for (auto first = channels.begin(); first != channels.end();) {
            const EntityId id = first->target.entity;
            const auto last =
                std::find_if(first, channels.end(), [id](const Channel& next) { return next.target.entity != id; });
            if (world.contains(id)) {
                node.read(world, id);
                std::for_each(first, last, [&](const Channel& channel) { node.sample(*channel.track, local_time); });
                node.write(world, id);
            }
            first = last;
        }
    }
};

ClipPlayer::ClipPlayer(World& world) : world_(&world) {}
ClipPlayer::~ClipPlayer() = default;

void ClipPlayer::add_model(EntityId root, std::vector<Clip> clips, std::vector<EntityId> nodes) {
    std::ranges::for_each(clips, check_exists);
    if (!clips.empty()) {
        Actor& added = actor(root);
        added.clips = clips;
        added.model_clips = std::move(clips);
        added.model_nodes = std::move(nodes);
    }
}

std::vector<Clip> ClipPlayer::clips(EntityId id) const {
    const auto found = actors_.find(id);
    return found != actors_.end() ? found->second->clips : std::vector<Clip>();
}

Clip ClipPlayer::clip(EntityId id, std::string_view name) const {
    const std::vector<Clip> known = clips(id);
    return known[index_named("clip", name, known, &Clip::name)];
}

void ClipPlayer::add_clip(EntityId id, const Clip& clip) {
    check_exists(clip);
    std::vector<Clip>& known = actor(id).clips;
    const auto namesake = std::ranges::find(known, clip.name(), &Clip::name);
    (namesake != known.end() ? *namesake : known.emplace_back()) = clip;
}

std::vector<Channel> ClipPlayer::bind(EntityId id, const Clip& clip) const {
    const auto found = actors_.find(id);
    const bool is_own = found != actors_.end() && found->second->came_with_model(clip);
    std::vector<Channel> channels =
        bind_tracks(*world_, id, clip, is_own ? found->second->model_nodes : std::span<const EntityId>());
    if (channels.empty() && !is_own && !clip.tracks().empty()) {
        throw Error(fmt::format("clip '{}': none of its tracks binds to '{}' or its descendants; the first is for '{}'",
                                clip.name(), world_->name(id), clip.tracks().front().node));
    }
    return channels;
}

void ClipPlayer::play(EntityId id, const Clip& clip, Playback playback, double time) {
    check_exists(clip);
    check(playback);
    std::vector<Channel> channels = bind(id, clip);
    Actor& player = actor(id);
    playback.start = playback.start.value_or(time);
    player.playing = clip;
    player.playback = playback;
    player.channels = std::move(channels);
    player.exchange_rest(*world_);
    player.pose(*world_, time);
}

void ClipPlayer::stop(EntityId id) {
    if (const auto found = actors_.find(id); found != actors_.end()) {
        found->second->channels.clear();
        found->second->playing = {};
    }
}

void ClipPlayer::update(double time) {
    std::erase_if(actors_, [this](const auto& entry) { return !world_->contains(entry.first); });
    for (const auto& [id, player] : actors_) {
        player->pose(*world_, time);
    }
}

bool ClipPlayer::pose(EntityId id, double time) {
    const auto found = actors_.find(id);
    if (found == actors_.end() || found->second->channels.empty()) {
        return false;
    }
    found->second->pose(*world_, time);
    return true;
}

ClipPlayer::Actor& ClipPlayer::actor(EntityId id) {
    std::unique_ptr<Actor>& found = actors_[id];
    if (!found) {
        found = std::make_unique<Actor>();
    }
    return *found;
}

} // namespace gloam::animation
