#include "clip_player.h"

#include <gloam/animator.h>

#include <fmt/format.h>

#include <algorithm>

namespace gloam::cli {
namespace {

std::optional<std::size_t> find_clip(const std::vector<Clip>& clips, const std::optional<std::string>& choice) {
    if (!choice) {
        return clips.empty() ? std::nullopt : std::optional<std::size_t>(0);
    }
    if (*choice == "none") {
        return std::nullopt;
    }
    if (const auto named = std::ranges::find(clips, *choice, &Clip::name); named != clips.end()) {
        return named - clips.begin();
    }
    std::string names;
    for (std::size_t index = 0; index < clips.size(); ++index) {
        if (*choice == std::to_string(index)) {
            return index;
        }
        names += fmt::format("{}'{}'", index > 0 ? ", " : "", clips[index].name());
    }
    throw Error(
        fmt::format("--animation: there is no clip '{}'; the scene has {}", *choice, clips.empty() ? "none" : names));
}

Bounds measure_reach(const Scene& scene, Entity model, const Clip& clip) {
    constexpr int steps = 16;
    Bounds reach;
    for (int step = 0; step <= steps; ++step) {
        model.play(clip, {.start = scene.time() - (clip.duration() * step / steps), .repeats = 1});
        reach.include(scene.bounds());
    }
    return reach;
}

} // namespace

ClipPlayer::ClipPlayer(const Scene& scene, const std::optional<std::string>& choice) {
    for (const Entity& entity : scene.entities()) {
        if (clips_.empty() && !entity.get<AnimationGraph>()) {
            model_ = entity;
            clips_ = entity.clips();
        }
    }
    const std::optional<std::size_t> index = find_clip(clips_, choice);
    reach_ = index ? measure_reach(scene, model_, clips_[*index]) : scene.bounds();
    if (index) {
        play(index);
    }
}

void ClipPlayer::play(std::optional<std::size_t> index) {
    // A clip with no tracks leaves everything at rest.
    model_.play(index ? clips_.at(*index) : Clip(ClipData{}));
    playing_ = index;
}

void ClipPlayer::continue_from(const ClipPlayer& old) {
    if (old.clips_.empty() || clips_.empty()) {
        return;
    }
    if (!old.playing_) {
        play(std::nullopt);
        return;
    }
    // Several clips may have one name, so the same place is tried first.
    const std::size_t place = *old.playing_;
    const std::string name = old.clips_[place].name();
    if (place < clips_.size() && clips_[place].name() == name) {
        play(place);
    } else if (const auto named = std::ranges::find(clips_, name, &Clip::name); named != clips_.end()) {
        play(named - clips_.begin());
    }
}

} // namespace gloam::cli
