#include "animation/layer_player.h"

#include "animation/names.h"

#include <algorithm>
#include <utility>

namespace gloam::animation {
namespace {

constexpr std::size_t most_visits = 16;

void check_fade(float fade) {
    check_fields(AnimationTransition{.fade = fade});
}

bool holds(const TransitionCondition& condition, float value) {
    switch (condition.comparison) {
    case Comparison::above:
        return value > condition.value;
    case Comparison::below:
        return value < condition.value;
    case Comparison::equal:
        return value == condition.value;
    case Comparison::unequal:
        break;
    }
    return value != condition.value;
}

const std::string& name_of(const std::shared_ptr<const BoundState>& state) {
    return state->settings.name;
}

} // namespace

LayerPlayer::LayerPlayer(const AnimationLayer& layer, Skeleton& skeleton, const Parameters& parameters,
                         std::span<const ClipEvent> events)
    : settings_(&layer), skeleton_(&skeleton), parameters_(&parameters), events_(events), weight_(layer.weight),
      wanted_weight_(layer.weight) {
    check_fields(AnimationLayer{.weight = layer.weight});
    check_distinct("state", layer.states, &AnimationState::name);
    for (const AnimationState& state : layer.states.empty() ? std::vector<AnimationState>(1) : layer.states) {
        within(fmt::format("state '{}'", state.name),
               [&] { states_.push_back(std::make_shared<const BoundState>(state, skeleton, parameters, events)); });
    }
    for (const AnimationTransition& transition : layer.transitions) {
        within(fmt::format("transitions[{}]", ways_.size()), [&] {
            check_fields(transition);
            Way way{&transition, transition.from.empty() ? State() : state_named(transition.from),
                    state_named(transition.to)};
            for (const TransitionCondition& condition : transition.when) {
                check_fields(condition);
                way.parameters.push_back(parameters.index(condition.parameter));
            }
            ways_.push_back(std::move(way));
        });
    }
    for (const auto& entry : layer.mask) {
        within(fmt::format("mask '{}'", entry.first), [&] {
            check_fields(AnimationLayer{.weight = entry.second});
            masked_bones_[find_bone(skeleton.world(), skeleton.figure(), entry.first)] = entry.second;
        });
    }
    enter(states_.front(), 0);
}

LayerPlayer::State LayerPlayer::state_named(const std::string& name) const {
    return states_[index_named("state", name, states_, name_of)];
}

void LayerPlayer::play(const std::string& name, const CrossFade& how) {
    check_fade(how.fade);
    const Visit& now = visits_.back();
    State state;
    State resumes;
    if (const auto known = std::ranges::find(states_, name, name_of); known != states_.end()) {
        state = *known;
    } else {
        const AnimationState lone{
            .name = name, .clips = {{.clip = name, .rate = how.rate}}, .loops = how.ending == ClipEnding::loop};
        within(name_of(states_.front()).empty() ? "play" : unknown_name("state", name, states_, name_of).what(),
               [&] { state = std::make_shared<const BoundState>(lone, *skeleton_, *parameters_, events_); });
        if (how.ending == ClipEnding::resume) {
            resumes = now.resumes ? now.resumes : now.player.state();
        }
    }
    if (!state->settings.loops || state->settings != now.player.state()->settings) {
        enter(std::move(state), how.fade, std::move(resumes));
    }
}

void LayerPlayer::stop(float fade) {
    check_fade(fade);
    if (current().state() != states_.front()) {
        enter(states_.front(), fade);
    }
}

void LayerPlayer::set_weight(float weight, float fade) {
    check_fields(AnimationLayer{.weight = weight});
    check_fade(fade);
    // A script may ask for the same in every frame.
    if (std::exchange(wanted_weight_, weight) != weight || fade == 0) {
        weight_seconds_ = fade;
        weight_ = fade > 0 ? weight_ : weight;
    }
}

void LayerPlayer::enter(State state, float fade, State resumes) {
    if (visits_.size() == most_visits) {
        visits_.erase(visits_.begin());
    }
    visits_.push_back({StatePlayer(std::move(state), *parameters_), fade, std::move(resumes)});
    weigh_visits();
}

void LayerPlayer::weigh_visits() {
    float left = 1;
    for (std::size_t index = visits_.size(); index-- > 0;) {
        Visit& visit = visits_[index];
        if (index == 0 || visit.age >= visit.fade) {
            visit.weight = left;
            visits_.erase(visits_.begin(), visits_.begin() + static_cast<std::ptrdiff_t>(index));
            return;
        }
        visit.weight = left * glm::smoothstep(0.0F, 1.0F, static_cast<float>(visit.age / visit.fade));
        left -= visit.weight;
    }
}

bool LayerPlayer::is_open(const Way& way) const {
    if ((way.from ? way.from != current().state() : way.to == current().state()) ||
        current().phase() < way.settings->after) {
        return false;
    }
    return std::ranges::equal(way.settings->when, way.parameters,
                              [this](const TransitionCondition& condition, std::size_t index) {
                                  return holds(condition, (*parameters_)[index]);
                              });
}

void LayerPlayer::advance(double seconds, std::vector<AnimationEvent>& events) {
    const auto open = std::ranges::find_if(ways_, [this](const Way& way) { return is_open(way); });
    if (open != ways_.end()) {
        enter(open->to, open->settings->fade);
    } else if (const Visit& now = visits_.back(); now.resumes && now.player.phase() >= 1) {
        enter(now.resumes, now.fade);
    }

    for (Visit& visit : visits_) {
        visit.player.advance(seconds, *parameters_);
        visit.age += seconds;
    }
    weigh_visits();
    weight_ = seconds < weight_seconds_
                  ? std::lerp(weight_, wanted_weight_, static_cast<float>(seconds / weight_seconds_))
                  : wanted_weight_;
    weight_seconds_ -= seconds;
    if (weight_ > 0 && !events_.empty()) {
        current().list_events(settings_->name, weight_, events);
    }
}

void LayerPlayer::extend_mask() {
    const detail::World& world = skeleton_->world();
    while (!masked_bones_.empty() && mask_.size() < skeleton_->slots().size()) {
        std::optional bone = skeleton_->slots()[mask_.size()].target.entity;
        while (bone && !masked_bones_.contains(*bone)) {
            bone = world.contains(*bone) ? world.parent(*bone) : std::nullopt;
        }
        mask_.push_back(bone ? masked_bones_.at(*bone) : 0);
    }
}

void LayerPlayer::cover(std::span<glm::vec4> pose, Mixer& mixer) {
    if (weight_ == 0 || (visits_.size() == 1 && current().state()->members.empty())) {
        return;
    }
    extend_mask();
    mixer.begin(pose, settings_->additive);
    for (const Visit& visit : visits_) {
        visit.player.mix(mixer, visit.weight);
    }
    mixer.finish(skeleton_->slots(), mask_, weight_);
}

Stride LayerPlayer::travel() const {
    Stride sum;
    for (const Visit& visit : visits_) {
        sum.add(visit.player.travel(), visit.weight * weight_);
    }
    return sum;
}

} // namespace gloam::animation
