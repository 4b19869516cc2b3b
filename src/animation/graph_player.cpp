#include "animation/graph_player.h"

#include "animation/names.h"

#include <utility>

namespace gloam {

std::span<const std::string_view> choice_names(BlendAxes) {
    static constexpr std::array<std::string_view, 2> names{"plain", "direction_speed"};
    return names;
}

std::span<const std::string_view> choice_names(Comparison) {
    static constexpr std::array<std::string_view, 4> names{"above", "below", "equal", "unequal"};
    return names;
}

} // namespace gloam

namespace gloam::animation {
namespace {

void check_event(const ClipEvent& event, const ClipPlayer& clips, detail::EntityId figure) {
    within(fmt::format("event '{}'", event.name), [&] {
        check_fields(event);
        if (const double duration = clips.clip(figure, event.clip).duration(); event.time > duration + 1e-3) {
            throw Error(
                fmt::format("time: must be within the {:g} s of '{}', not {}", duration, event.clip, event.time));
        }
    });
}

} // namespace

GraphPlayer::GraphPlayer(AnimationGraph graph, detail::World& world, const ClipPlayer& clips, ClipTables& tables,
                         detail::EntityId figure)
    : graph_(std::move(graph)), parameters_(graph_), skeleton_(world, clips, tables, figure, graph_.root_bone) {
    check_distinct("layer", graph_.layers, &AnimationLayer::name);
    for (const ClipEvent& event : graph_.events) {
        check_event(event, clips, figure);
    }
    static const std::vector<AnimationLayer> one_empty_layer(1);
    for (const AnimationLayer& layer : graph_.layers.empty() ? one_empty_layer : graph_.layers) {
        within(fmt::format("layers[{}]", layers_.size()),
               [&] { layers_.emplace_back(layer, skeleton_, parameters_, graph_.events); });
    }
}

LayerPlayer& GraphPlayer::layer(std::string_view name) {
    return layers_[name.empty() ? 0 : index_named("layer", name, graph_.layers, &AnimationLayer::name)];
}

void GraphPlayer::update(double seconds, double share, Mixer& mixer) {
    if (takes_steps_) {
        show_step(share);
    } else {
        advance(seconds, mixer);
    }
    last_update_ = std::exchange(this_update_, {});
}

void GraphPlayer::step(double seconds, Mixer& mixer) {
    step_start_ = std::exchange(takes_steps_, true) ? step_end_ : pose_;
    advance(seconds, mixer);
    step_end_ = pose_;
}

void GraphPlayer::show_step(double share) {
    // A clip that is new to the graph may have added slots since either end.
    pose_ = skeleton_.rest();
    std::ranges::copy(step_end_, pose_.begin());
    for (std::size_t slot = 0; share < 1 && slot < step_start_.size(); ++slot) {
        const glm::vec4& start = step_start_[slot];
        const bool turns = skeleton_.slots()[slot].target.property == TrackProperty::rotation;
        const glm::vec4 end = turns && glm::dot(start, pose_[slot]) < 0 ? -pose_[slot] : pose_[slot];
        const glm::vec4 mixed = start + ((end - start) * static_cast<float>(share));
        pose_[slot] = turns ? glm::normalize(mixed) : mixed;
    }
    transforms_.clear();
    skeleton_.list_transforms(pose_, transforms_);
}

void GraphPlayer::advance(double seconds, Mixer& mixer) {
    std::vector<AnimationEvent>& events = last_step_.events;
    events.clear();
    for (LayerPlayer& layer : layers_) {
        layer.advance(seconds, events);
    }
    this_update_.events.insert(this_update_.events.end(), events.begin(), events.end());
    parameters_.clear_triggers();
    pose(layers_, mixer);
    if (!graph_.root_bone.empty()) {
        travel();
    }
}

void GraphPlayer::start() {
    Mixer mixer;
    skeleton_.read_rest();
    pose(layers_, mixer);
}

void GraphPlayer::rest() {
    Mixer mixer;
    pose({}, mixer);
}

void GraphPlayer::pose(std::span<LayerPlayer> layers, Mixer& mixer) {
    pose_ = skeleton_.rest();
    for (LayerPlayer& layer : layers) {
        layer.cover(pose_, mixer);
    }
    transforms_.clear();
    skeleton_.list_transforms(pose_, transforms_);
}

void GraphPlayer::travel() {
    const Stride stride = layers_.front().travel();
    Transform place = skeleton_.world().transform(skeleton_.figure());
    const glm::dvec3 offset(place.matrix() * glm::dvec4(stride.offset, 0));
    // A mirrored figure turns the other way.
    const Stride turn{.turn = place.scale.x * place.scale.z < 0 ? -stride.turn : stride.turn};
    last_step_.root_motion = {offset, static_cast<float>(glm::degrees(turn.turn))};
    this_update_.root_motion.offset += last_step_.root_motion.offset;
    this_update_.root_motion.turn += last_step_.root_motion.turn;
    // A character is moved by its capsule.
    if (graph_.moves_entity && !takes_steps_ && (offset != glm::dvec3(0) || turn.turn != 0)) {
        place.position += offset;
        place.rotation = glm::normalize(glm::dquat(place.rotation) * turn.rotation());
        transforms_.emplace_back(skeleton_.figure(), place);
    }
}

} // namespace gloam::animation
