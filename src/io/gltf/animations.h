#pragma once

#include "io/gltf/nodes.h"

#include <gloam/animation.h>

#include <string>
#include <vector>

namespace gloam::io::gltf {

/// The animations that move a scene's nodes. Making this checks their layout and size; only `build` reads their keys.
class Animations {
public:
    Animations(const Document& document, const Hierarchy& hierarchy, const Nodes& nodes, Warnings& warnings);

    [[nodiscard]] std::vector<Clip> build(const Nodes& nodes) const;

private:
    /// One track for each of a range of nodes.
    struct Channel {
        Json sampler;
        TrackProperty property = TrackProperty::position;
        Interpolation interpolation = Interpolation::linear;
        std::size_t first_node = 0;
        std::size_t node_count = 1;
        std::size_t values_per_key = 1;
    };

    struct Animation {
        Json json;
        std::string name;
        std::vector<Channel> channels{};
    };

    [[nodiscard]] std::optional<Channel> read_channel(const Json& animation, const Json& json,
                                                      const Hierarchy& hierarchy, const Nodes& nodes,
                                                      Warnings& warnings) const;
    /// Checks that there are values for all keys, and returns how many numbers they are together.
    [[nodiscard]] std::size_t measure(const Channel& channel) const;
    [[nodiscard]] Accessor times_of(const Channel& channel) const;
    [[nodiscard]] Accessor values_of(const Channel& channel) const;

    const Document* document_;
    std::vector<Animation> animations_;
};

} // namespace gloam::io::gltf
