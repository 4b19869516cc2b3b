#pragma once

#include <gloam/scene.h>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace gloam::cli {

/// Loops one of the clips of a scene's model, unless a graph animates that.
class ClipPlayer {
public:
    /// Starts the clip that `--animation` chooses, or else the first. Throws `Error` if there is no such clip.
    ClipPlayer(const Scene& scene, const std::optional<std::string>& choice);

    [[nodiscard]] const std::vector<Clip>& clips() const { return clips_; }
    [[nodiscard]] std::optional<std::size_t> playing() const { return playing_; }
    /// The box that the scene fills in the course of the first clip played, so that one view suits every moment.
    [[nodiscard]] const Bounds& reach() const { return reach_; }

    /// From its beginning. No index is the rest pose.
    void play(std::optional<std::size_t> index);
    /// Plays the clip of the same name as that one plays, or rests if that one was told to.
    void continue_from(const ClipPlayer& old);

private:
    Entity model_;
    std::vector<Clip> clips_;
    std::optional<std::size_t> playing_;
    Bounds reach_;
};

} // namespace gloam::cli
