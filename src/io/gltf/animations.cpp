#include "io/gltf/animations.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace gloam::io::gltf {
namespace {

constexpr std::uint64_t max_key_numbers = std::uint64_t{1} << 28U;
constexpr std::uint64_t max_tracks = std::uint64_t{1} << 22U;

struct Path {
    std::string_view name;
    TrackProperty property;
    int width;
};

constexpr std::array paths{Path{"translation", TrackProperty::position, 3},
                           Path{"rotation", TrackProperty::rotation, 4}, Path{"scale", TrackProperty::scale, 3},
                           Path{"weights", TrackProperty::morph_weights, 1}};

Interpolation read_interpolation(const Json& json) {
    const std::string_view name = json.text_or("LINEAR");
    if (name == "STEP") {
        return Interpolation::step;
    }
    if (name == "CUBICSPLINE") {
        return Interpolation::cubic;
    }
    if (name != "LINEAR") {
        json.fail(fmt::format("expected LINEAR, STEP or CUBICSPLINE, not {}", excerpt(name)));
    }
    return Interpolation::linear;
}

std::vector<float> read_numbers(const Accessor& accessor) {
    std::vector<float> numbers;
    numbers.reserve(accessor.count() * static_cast<std::size_t>(accessor.width()));
    for (std::size_t index = 0; index < accessor.count(); ++index) {
        for (int axis = 0; axis < accessor.width(); ++axis) {
            numbers.push_back(accessor.coordinate_at(index, axis));
        }
    }
    return numbers;
}

} // namespace

Animations::Animations(const Document& document, const Hierarchy& hierarchy, const Nodes& nodes, Warnings& warnings)
    : document_(&document) {
    Budget numbers(max_key_numbers, "numbers in animation keys");
    Budget tracks(max_tracks, "animation tracks");
    const Json list = document["animations"];
    for (std::size_t index = 0; index < list.size(); ++index) {
        const Json source = list.at(index);
        const std::string_view name = source["name"].text_or("");
        Animation animation{.json = source, .name = name.empty() ? std::to_string(index) : std::string(name)};
        for (const Json& entry : source["channels"].elements()) {
            if (std::optional<Channel> channel = read_channel(source, entry, hierarchy, nodes, warnings)) {
                // Each track has its own copy of the node's name, too.
                const std::size_t name_size = nodes.name(channel->first_node).size() / sizeof(float);
                numbers.spend(entry, measure(*channel) + name_size, channel->node_count);
                tracks.spend(entry, channel->node_count);
                animation.channels.push_back(std::move(*channel));
            }
        }
        if (!animation.channels.empty()) {
            animations_.push_back(std::move(animation));
        }
    }
}

std::optional<Animations::Channel> Animations::read_channel(const Json& animation, const Json& json,
                                                            const Hierarchy& hierarchy, const Nodes& nodes,
                                                            Warnings& warnings) const {
    const Json target = json["target"];
    const auto* const path = std::ranges::find(paths, target["path"].text(), &Path::name);
    if (path == paths.end()) {
        warnings.add_once(target["path"], fmt::format("{} cannot be animated", excerpt(target["path"].text())));
        return std::nullopt;
    }
    const auto node = target["node"] ? hierarchy.places[target["node"].index_in((*document_)["nodes"])] : std::nullopt;
    if (!node) {
        return std::nullopt;
    }
    const Json sampler = json["sampler"].lookup_in(animation["samplers"]);
    Channel channel{.sampler = sampler,
                    .property = path->property,
                    .interpolation = read_interpolation(sampler["interpolation"]),
                    .first_node = *node};
    channel.values_per_key = channel.interpolation == Interpolation::cubic ? 3 : 1;
    if (channel.property == TrackProperty::morph_weights) {
        const std::optional<Placement>& placement = nodes.placement(*node);
        if (!placement || placement->target_count == 0) {
            warnings.add_once(target, "the node has no morph targets; its weights are not animated");
            return std::nullopt;
        }
        channel.first_node = placement->first_node;
        channel.node_count = placement->node_count;
        channel.values_per_key *= placement->target_count;
    }
    return channel.node_count > 0 ? std::optional(channel) : std::nullopt;
}

Accessor Animations::times_of(const Channel& channel) const {
    return {*document_, channel.sampler["input"], 1, 1};
}

Accessor Animations::values_of(const Channel& channel) const {
    const int width = std::ranges::find(paths, channel.property, &Path::property)->width;
    return {*document_, channel.sampler["output"], width, width};
}

std::size_t Animations::measure(const Channel& channel) const {
    const std::size_t keys = times_of(channel).count();
    const Accessor values = values_of(channel);
    if (values.count() != keys * channel.values_per_key) {
        values.reference().fail(
            fmt::format("has {} elements, but {} keys need {}", values.count(), keys, keys * channel.values_per_key));
    }
    return keys + (values.count() * static_cast<std::size_t>(values.width()));
}

std::vector<Clip> Animations::build(const Nodes& nodes) const {
    std::vector<Clip> clips;
    for (const Animation& animation : animations_) {
        ClipData data{.name = animation.name};
        for (const Channel& channel : animation.channels) {
            Track track{.node = std::string(nodes.name(channel.first_node)),
                        .property = channel.property,
                        .interpolation = channel.interpolation,
                        .times = read_numbers(times_of(channel)),
                        .values = read_numbers(values_of(channel))};
            for (std::size_t copy = 0; copy < channel.node_count; ++copy) {
                track.node_index = channel.first_node + copy;
                data.tracks.push_back(track);
            }
        }
        clips.push_back(at_place(animation.json.place(), [&] { return Clip(std::move(data)); }));
    }
    return clips;
}

} // namespace gloam::io::gltf
