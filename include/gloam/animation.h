#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace gloam {

namespace detail {
struct ClipState;
struct Access;
} // namespace detail

/// What a track animates. Positions are in metres, and rotations are quaternions.
enum class TrackProperty { position, rotation, scale, morph_weights };
/// How a value gets from one key to the next, as in glTF.
enum class Interpolation { step, linear, cubic };

/// The keys of one property of one node.
struct Track {
    /// The node's name, by which the clip binds to any model.
    std::string node{};
    /// Its index in the model that the clip came with, which tells nodes of one name apart.
    std::optional<std::size_t> node_index{};
    TrackProperty property = TrackProperty::position;
    Interpolation interpolation = Interpolation::linear;
    std::vector<float> times{}; ///< Seconds, in rising order.
    /// For each key X, Y and Z, with W for a rotation, or one weight for each morph target. A cubic key has
    /// three such values: the slope into it, the value, and the slope out of it.
    std::vector<float> values{};
};

/// What a `Clip` is made from.
struct ClipData {
    std::string name{};
    std::vector<Track> tracks{};
};

/// An animation that any number of entities can play. Copies share their keys.
class Clip {
public:
    /// No clip.
    Clip() = default;
    /// Throws `Error` for keys that are out of order, not finite, or unequal in number.
    explicit Clip(ClipData data);

    explicit operator bool() const { return state_ != nullptr; }
    [[nodiscard]] const std::string& name() const { return name_; }
    /// The same keys under another name.
    [[nodiscard]] Clip renamed(std::string name) const;
    /// Seconds, up to its last key.
    [[nodiscard]] double duration() const;
    [[nodiscard]] const std::vector<Track>& tracks() const;

    bool operator==(const Clip&) const = default;

private:
    friend detail::Access;
    std::string name_;
    std::shared_ptr<const detail::ClipState> state_;
};

/// How a clip follows the scene's clock.
struct Playback {
    /// The scene's time at which it begins; unset is when it is played. Until then it holds its first pose.
    std::optional<double> start{};
    double rate = 1; ///< Below 0 it runs backwards from its end.
    /// How often it plays before it holds its last pose; unset is for ever.
    std::optional<double> repeats{};

    /// The time within a clip of this duration, at the scene's `time`. An unset start counts as 0.
    [[nodiscard]] double local_time(double time, double duration) const;
};

} // namespace gloam
