#include "scene/particles/swarm.h"

#include "scene/particles/schedule.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::detail {
namespace {

/// In metres. Floats this large still tell hundredths of a millimetre apart.
constexpr double farthest_from_origin = 64;

std::int64_t steps_in_life(const Emitter& emitter) {
    return static_cast<std::int64_t>(std::ceil(emitter.life / particle_step));
}

} // namespace

double EmitterPose::scale() const {
    return (glm::length(axes[0]) + glm::length(axes[1]) + glm::length(axes[2])) / 3;
}

EmitterPose EmitterPose::toward(const EmitterPose& other, double share) const {
    return {position + ((other.position - position) * share), axes + ((other.axes - axes) * share)};
}

double ParticleSpan::share_at(double time) const {
    return end > start ? std::clamp((time - start) / (end - start), 0.0, 1.0) : 1;
}

Swarm::Swarm(const Emitter& emitter, const EmitterPose& pose, std::uint64_t entity, std::int64_t step)
    : emitter_(std::make_shared<Emitter>(emitter)), entity_(entity), first_step_(step), step_(step), pose_(pose),
      step_pose_(pose), origin_(pose.position) {}

std::uint32_t Swarm::seed() const {
    return emitter_->seed ? static_cast<std::uint32_t>(*emitter_->seed)
                          : static_cast<std::uint32_t>(entity_ * 0x9E3779B97F4A7C15U >> 32U);
}

double Swarm::time_at(std::int64_t step) const {
    return static_cast<double>(step - first_step_) * particle_step;
}

void Swarm::advance(const Emitter& emitter, const EmitterPose& pose, const ParticleSpan& span) {
    adopt(emitter);
    const auto pose_at = [&](std::int64_t step) {
        return pose_.toward(pose, span.share_at(static_cast<double>(step) * particle_step));
    };
    if (const std::int64_t first_kept = span.end_step - std::ssize(span.surroundings); step_ < first_kept) {
        // What is born in the steps that are skipped, and outlives them, starts in the first that is taken.
        const std::int64_t last_doomed = std::clamp(span.end_step - steps_in_life(emitter) - 1, step_, first_kept);
        give_birth(last_doomed);
        const std::uint64_t first = born_;
        give_birth(first_kept);
        if (born_ > first) {
            cohorts_.push_back({first, first_kept, first_kept + steps_in_life(emitter)});
        }
        step_pose_ = pose_at(step_);
    }
    for (const std::shared_ptr<const Surroundings>& surroundings : span.surroundings) {
        take_step(pose_at(step_ + 1), surroundings);
    }
    retire();
    pose_ = pose;
    time_ = span.end - (static_cast<double>(first_step_) * particle_step);
    seconds_stopped_ = emitter.is_emitting ? 0 : seconds_stopped_ + (span.end - span.start);
}

void Swarm::adopt(const Emitter& emitter) {
    if (emitter == *emitter_) {
        return;
    }
    // A rate that changes every frame must not lose its fractions.
    const auto steady = [this](const Emitter& of) { return of.rate * seconds_emitting(of, time_at(step_)); };
    steady_offset_ += steady(*emitter_) - steady(emitter);
    emitter_ = std::make_shared<Emitter>(emitter);
}

std::uint64_t Swarm::give_birth(std::int64_t step) {
    const double before = time_at(std::exchange(step_, step));
    const auto added = [&](const auto& total_by) {
        const double count = emitter_->is_emitting ? total_by(time_at(step)) - total_by(before) : 0;
        return static_cast<std::uint64_t>(std::clamp(count, 0.0, 1e18));
    };
    const std::uint64_t end_of_bursts = born_ + added([this](double time) { return burst_births(*emitter_, time); });
    born_ = end_of_bursts + added([this](double time) {
                return std::round(steady_offset_ + (emitter_->rate * seconds_emitting(*emitter_, time)));
            });
    return end_of_bursts;
}

void Swarm::take_step(const EmitterPose& to, std::shared_ptr<const Surroundings> surroundings) {
    const std::uint64_t first = born_;
    const std::uint64_t end_of_bursts = give_birth(step_ + 1);
    if (born_ > first) {
        cohorts_.push_back({first, step_, step_ + steps_in_life(*emitter_)});
    }
    if (emitter_->motion.follows || glm::distance(origin_, to.position) > farthest_from_origin) {
        origin_ = to.position;
    }
    backlog_.push_back({emitter_, std::move(surroundings), time_at(step_), std::exchange(step_pose_, to), to, origin_,
                        end_of_bursts, born_});
}

void Swarm::retire() {
    // Only an emitter that has changed can be over the limit: the dead then wait behind older ones that live longer.
    while (!cohorts_.empty() && (cohorts_.front().death_step <= step_ || count() > 2 * max_particles)) {
        cohorts_.pop_front();
    }
    const std::int64_t needed = cohorts_.empty() ? 0 : step_ - cohorts_.front().birth_step + 1;
    while (std::ssize(backlog_) > std::min(needed, longest_particle_backlog)) {
        backlog_.pop_front();
    }
}

double Swarm::candela() const {
    const double scale = pose_.scale();
    return emitter_->light.candela * scale * scale * light_share(*emitter_, time_, seconds_stopped_);
}

bool Swarm::is_done() const {
    return count() == 0 && candela() == 0 && !has_births_after(*emitter_, time_at(step_));
}

} // namespace gloam::detail
