#pragma once

#include "scene/wind.h"

#include <gloam/particles.h>

#include <glm/mat3x3.hpp>

#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

namespace gloam::detail {

/// An emitter keeps no more steps for the GPU, so a scene that nothing draws cannot fill the memory.
inline constexpr std::int64_t longest_particle_backlog = 3600;

struct PlacedAttractor {
    Attractor attractor;
    glm::dvec3 position;
};

/// What all particles feel in the middle of one step.
struct Surroundings {
    Wind wind;
    bool is_windy = false;
    std::vector<PlacedAttractor> attractors{};
};

struct EmitterPose {
    glm::dvec3 position{0};
    glm::dmat3 axes{1};

    [[nodiscard]] double scale() const;
    [[nodiscard]] EmitterPose toward(const EmitterPose& other, double share) const;
};

/// Particles are numbered as they are born. Their positions are in the world's axes, about an origin near the emitter.
struct SwarmStep {
    std::shared_ptr<const Emitter> emitter;
    std::shared_ptr<const Surroundings> surroundings;
    double time = 0; ///< By the emitter's clock, at the end.
    EmitterPose from{};
    EmitterPose to{};
    glm::dvec3 origin{0};
    std::uint64_t end_of_bursts = 0; ///< The rate's births follow.
    std::uint64_t end = 0;
};

/// The steps of one update of the scene.
struct ParticleSpan {
    double start = 0; ///< The scene's clock before and after.
    double end = 0;
    std::int64_t end_step = 0;
    /// For the last of them, unless there are too many.
    std::vector<std::shared_ptr<const Surroundings>> surroundings{};

    [[nodiscard]] double share_at(double time) const;
};

/// What the CPU knows of one emitter's particles: which numbers are alive, and the steps that the GPU has yet to take.
class Swarm {
public:
    Swarm(const Emitter& emitter, const EmitterPose& pose, std::uint64_t entity, std::int64_t step);

    void advance(const Emitter& emitter, const EmitterPose& pose, const ParticleSpan& span);
    void clear_backlog() { backlog_.clear(); }

    [[nodiscard]] const Emitter& emitter() const { return *emitter_; }
    [[nodiscard]] std::uint32_t seed() const;
    /// Oldest first. Steps before the birth of the oldest particle are left out.
    [[nodiscard]] const std::deque<SwarmStep>& backlog() const { return backlog_; }
    /// The lowest number that may be alive.
    [[nodiscard]] std::uint64_t first() const { return cohorts_.empty() ? born_ : cohorts_.front().first; }
    [[nodiscard]] std::uint64_t count() const { return born_ - first(); }
    /// Its light as the clock stands, in candela.
    [[nodiscard]] double candela() const;
    [[nodiscard]] bool is_done() const;

private:
    /// Those born in one step.
    struct Cohort {
        std::uint64_t first;
        std::int64_t birth_step;
        std::int64_t death_step;
    };

    [[nodiscard]] double time_at(std::int64_t step) const;
    void adopt(const Emitter& emitter);
    /// Counts the births up to that step, and returns where the bursts among them end.
    std::uint64_t give_birth(std::int64_t step);
    void take_step(const EmitterPose& to, std::shared_ptr<const Surroundings> surroundings);
    void retire();

    std::shared_ptr<const Emitter> emitter_;
    std::uint64_t entity_;
    std::int64_t first_step_;
    std::int64_t step_;
    double time_ = 0; ///< By its own clock, which may be past the last step.
    double seconds_stopped_ = 0;
    EmitterPose pose_;
    EmitterPose step_pose_;
    glm::dvec3 origin_;
    std::uint64_t born_ = 0;
    /// The rate has given this, plus the rate times `seconds_emitting`.
    double steady_offset_ = 0;
    std::deque<Cohort> cohorts_;
    std::deque<SwarmStep> backlog_;
};

} // namespace gloam::detail
