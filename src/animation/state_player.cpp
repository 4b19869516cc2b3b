#include "animation/state_player.h"

#include "animation/names.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::animation {
namespace {

constexpr std::size_t most_clips = 256;
constexpr double most_repeated_events = 64; ///< Of one event in one update.
constexpr float faintest_event = 0.1F;

glm::dvec2 velocity_of(glm::dvec2 point) {
    return glm::dvec2(std::cos(glm::radians(point.x)), std::sin(glm::radians(point.x))) * point.y;
}

BlendSpace checked_space(const AnimationState& state) {
    check_fields(state);
    if (state.clips.size() > most_clips) {
        throw Error(fmt::format("clips: there may be {} at most, not {}", most_clips, state.clips.size()));
    }
    std::vector<glm::vec2> places;
    for (const BlendClip& clip : state.clips) {
        within(fmt::format("clip '{}'", clip.clip), [&] {
            check_fields(clip);
            if (state.axes == BlendAxes::direction_speed && clip.y < 0) {
                throw Error(fmt::format("y: a speed must be at least 0, not {}", clip.y));
            }
        });
        places.emplace_back(clip.x, clip.y);
    }
    return {places, state.axes};
}

/// The inverse of `StatePlayer::place_of`. It is negative for a part that is skipped.
double phase_at(double progress, const BlendClip& clip, bool loops) {
    if (loops) {
        return glm::fract(clip.rate < 0 ? clip.offset - progress : progress - clip.offset);
    }
    return ((clip.rate < 0 ? 1 - progress : progress) - clip.offset) / std::max(1.0 - clip.offset, 1e-9);
}

} // namespace

BoundState::BoundState(AnimationState state, Skeleton& skeleton, const Parameters& parameters,
                       std::span<const ClipEvent> events)
    : settings(std::move(state)), space(checked_space(settings)),
      x(settings.x.empty() ? std::nullopt : std::optional(parameters.index(settings.x))),
      y(settings.y.empty() ? std::nullopt : std::optional(parameters.index(settings.y))) {
    for (const BlendClip& clip : settings.clips) {
        Member& member = members.emplace_back(Member{skeleton.bind(clip.clip)});
        const double duration = member.clip->table->clip().duration();
        member.seconds = clip.rate != 0 ? duration * (settings.loops ? 1 : 1 - clip.offset) / std::abs(clip.rate) : 0;
        member.is_synced = clip.synced && member.seconds > 0;
        member.stride = velocity_of({clip.x, clip.y}) * member.seconds;
        for (const ClipEvent& event : events) {
            if (event.clip == clip.clip && member.seconds > 0) {
                member.events.push_back(
                    {event.name, phase_at(std::min(event.time / duration, 1.0), clip, settings.loops)});
            }
        }
    }
}

StatePlayer::StatePlayer(std::shared_ptr<const BoundState> state, const Parameters& parameters)
    : state_(std::move(state)), weights_(state_->members.size()) {
    move_point(parameters, 1);
}

void StatePlayer::move_point(const Parameters& parameters, double share) {
    const glm::dvec2 wanted(state_->x ? parameters[*state_->x] : 0, state_->y ? parameters[*state_->y] : 0);
    if (state_->settings.axes == BlendAxes::plain) {
        point_ = smoothed_ = glm::mix(smoothed_, wanted, share);
    } else {
        smoothed_ = glm::mix(smoothed_, velocity_of(wanted), share);
        const double speed = std::min(glm::length(smoothed_), 1e30);
        point_ = {speed > 0 ? glm::degrees(std::atan2(smoothed_.y, smoothed_.x)) : wanted.x, speed};
    }
    state_->space.weigh(point_, weights_);
}

double StatePlayer::cycle_seconds() const {
    double weight = 0;
    double seconds = 0;
    double unsynced_seconds = 0;
    glm::dvec2 stride(0);
    for (std::size_t index = 0; index < weights_.size(); ++index) {
        const BoundState::Member& member = state_->members[index];
        if (member.is_synced) {
            weight += weights_[index];
            seconds += weights_[index] * member.seconds;
            stride += static_cast<double>(weights_[index]) * member.stride;
        } else {
            unsynced_seconds += weights_[index] * member.seconds;
        }
    }
    if (weight == 0) {
        return unsynced_seconds;
    }
    seconds /= weight;
    if (state_->settings.axes == BlendAxes::plain || point_.y == 0) {
        return seconds;
    }
    // The blended stride takes as long as the figure does to go that far, so planted feet keep still.
    const double max_pace = state_->settings.max_pace;
    return std::clamp(glm::length(stride) / point_.y, seconds / max_pace, seconds * max_pace);
}

void StatePlayer::advance(double seconds, const Parameters& parameters) {
    const AnimationState& settings = state_->settings;
    move_point(parameters, settings.smoothing > 0 ? -std::expm1(-seconds / settings.smoothing) : 1);
    choose_leader();
    before_ = now_;
    const double played = std::min(seconds, 1e15) * settings.rate;
    const double cycle = cycle_seconds();
    now_ = {.phase = cycle > 0 ? now_.phase + (played / cycle) : std::max(now_.phase, 1.0), .age = now_.age + played};
}

double StatePlayer::phase_of(std::size_t member, const Moment& moment) const {
    const BoundState::Member& bound = state_->members[member];
    if (bound.is_synced) {
        return moment.phase;
    }
    return bound.seconds > 0 ? moment.age / bound.seconds : 0;
}

double StatePlayer::place_of(std::size_t member, const Moment& moment) const {
    const BlendClip& clip = state_->settings.clips[member];
    const double phase = phase_of(member, moment);
    if (state_->settings.loops) {
        return clip.offset + (clip.rate < 0 ? -phase : phase);
    }
    const double played = std::lerp(static_cast<double>(clip.offset), 1.0, std::min(phase, 1.0));
    return clip.rate < 0 ? 1 - played : played;
}

void StatePlayer::mix(Mixer& mixer, float weight) const {
    for (std::size_t member = 0; member < weights_.size(); ++member) {
        if (weights_[member] > 0) {
            const double place = place_of(member, now_);
            mixer.add(*state_->members[member].clip, state_->settings.loops ? glm::fract(place) : place,
                      weight * weights_[member]);
        }
    }
}

Stride StatePlayer::travel() const {
    Stride sum;
    for (std::size_t member = 0; member < weights_.size(); ++member) {
        if (const double weight = weights_[member]; weight > 0) {
            sum.add(state_->members[member].clip->table->travel(place_of(member, before_), place_of(member, now_)),
                    weight);
        }
    }
    return sum;
}

void StatePlayer::choose_leader() {
    std::optional<std::size_t> heaviest;
    for (std::size_t member = 0; member < weights_.size(); ++member) {
        if (state_->members[member].is_synced) {
            heaviest = heaviest && weights_[*heaviest] >= weights_[member] ? *heaviest : member;
        }
    }
    if (leader_ && leader_ != heaviest) {
        // Between two clips' versions of one event, a change would report both or neither.
        const auto& own = state_->members[*leader_].events;
        const auto& other = state_->members[heaviest.value_or(0)].events;
        const double margin = 0.4 / static_cast<double>(std::max<std::size_t>(own.size() + other.size(), 4));
        const auto is_near = [&](const BoundState::Event& event) {
            return std::abs(std::remainder(event.phase - now_.phase, 1)) < margin;
        };
        if (std::ranges::any_of(own, is_near) || std::ranges::any_of(other, is_near)) {
            return;
        }
    }
    leader_ = heaviest;
}

void StatePlayer::list_events(const std::string& layer, float weight, std::vector<AnimationEvent>& events) const {
    float synced_weight = 0;
    for (std::size_t member = 0; member < weights_.size(); ++member) {
        synced_weight += state_->members[member].is_synced ? weights_[member] : 0;
    }
    std::vector<std::pair<double, AnimationEvent>> passed;
    for (std::size_t member = 0; member < weights_.size(); ++member) {
        const BoundState::Member& bound = state_->members[member];
        const float share = member == leader_ ? synced_weight : weights_[member];
        const double from = phase_of(member, before_);
        const double to = phase_of(member, now_);
        if (share < faintest_event || (bound.is_synced && member != leader_) || to == from) {
            continue;
        }
        for (const BoundState::Event& event : bound.events) {
            // One at the very start belongs to the first update.
            const double first = from == 0 && event.phase == 0 ? 0 : std::floor(from - event.phase) + 1;
            const double last = state_->settings.loops ? std::floor(to - event.phase) : std::min(to - event.phase, 0.0);
            for (int count = 0; count < std::min(std::floor(last) - first + 1, most_repeated_events); ++count) {
                passed.emplace_back(
                    (event.phase + first + count - from) / (to - from),
                    AnimationEvent{event.name, state_->settings.clips[member].clip, layer, share * weight});
            }
        }
    }
    std::ranges::stable_sort(passed, {}, [](const auto& entry) { return entry.first; });
    for (auto& [when, event] : passed) {
        events.push_back(std::move(event));
    }
}

BlendView StatePlayer::view() const {
    return {state_->settings, weights_, point_, state_->space.edges(), now_.phase};
}

} // namespace gloam::animation
