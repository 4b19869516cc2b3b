#include "scene/particles/schedule.h"

#include <gloam/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace gloam::detail {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();
/// Keeps a burst that rounding has left just short of a step's start out of the step before.
constexpr double margin = 1e-5;

/// Extends a total over one period to any time.
double repeated(const Emitter& emitter, double time, const auto& total_by) {
    if (!emitter.period || time <= 0) {
        return total_by(time);
    }
    const double periods = std::floor(time / *emitter.period);
    return (periods * total_by(*emitter.period)) + total_by(time - (periods * *emitter.period));
}

double duration_of(const Emitter& emitter) {
    return emitter.duration ? double{*emitter.duration} : never;
}

double since_last(const Emitter& emitter, double time, double moment) {
    if (time < moment) {
        return never;
    }
    return emitter.period ? std::fmod(time - moment, *emitter.period) : time - moment;
}

double flash_share(const Emitter& emitter, double time, double seconds_stopped) {
    // A flash that began after the emitter stopped is not shown.
    const double stopped = time - seconds_stopped;
    double age = emitter.bursts.empty() ? since_last(emitter, stopped, emitter.delay) : never;
    for (const Burst& burst : emitter.bursts) {
        age = std::min(age, since_last(emitter, stopped, burst.time));
    }
    return std::pow(std::max(1 - ((age + seconds_stopped) / *emitter.light.flash), 0.0), 3);
}

/// Of the last life's length, the share in which particles were born.
double steady_share(const Emitter& emitter, double time, double seconds_stopped) {
    return std::max(seconds_emitting(emitter, time - seconds_stopped) - seconds_emitting(emitter, time - emitter.life),
                    0.0) /
           emitter.life;
}

} // namespace

double seconds_emitting(const Emitter& emitter, double time) {
    return repeated(emitter, time,
                    [&](double by) { return std::clamp(by - emitter.delay, 0.0, duration_of(emitter)); });
}

double burst_births(const Emitter& emitter, double time) {
    return repeated(emitter, time - margin, [&](double by) {
        double sum = 0;
        for (const Burst& burst : emitter.bursts) {
            sum += burst.time < by ? burst.count : 0;
        }
        return sum;
    });
}

bool has_births_after(const Emitter& emitter, double time) {
    const bool runs = emitter.rate > 0 || (emitter.light.candela > 0 && !emitter.light.flash);
    const bool has_flash_ahead = emitter.light.candela > 0 && emitter.bursts.empty() && time <= emitter.delay;
    return emitter.is_emitting &&
           (emitter.period || has_flash_ahead || (runs && time < emitter.delay + duration_of(emitter)) ||
            std::ranges::any_of(emitter.bursts, [time](const Burst& burst) { return burst.time >= time - margin; }));
}

double light_share(const Emitter& emitter, double time, double seconds_stopped) {
    // Flames puff about ten times a second, and no two of these periods ever agree.
    const double waver = (std::sin(7 * time) + std::sin(11 * std::numbers::phi * time) +
                          std::sin(21 * std::numbers::sqrt2 * time) + std::sin(19 * std::numbers::pi * time)) /
                         4;
    return (emitter.light.flash ? flash_share : steady_share)(emitter, time, seconds_stopped) *
           (1 + (emitter.light.flicker * waver));
}

void check_emitter(const Emitter& emitter) {
    if (emitter.launch.direction == glm::vec3(0)) {
        throw Error("launch.direction: must not be zero");
    }
    for (std::size_t index = 0; index < emitter.bursts.size(); ++index) {
        if (emitter.period && emitter.bursts[index].time >= *emitter.period) {
            throw Error(fmt::format("bursts[{}].time: must be below the period of {}, not {}", index, *emitter.period,
                                    emitter.bursts[index].time));
        }
    }
    // The busiest stretch of one life starts with the rate or with a burst.
    const auto births_from = [&emitter](double start) {
        const double end = start + emitter.life + particle_step;
        return burst_births(emitter, end) - burst_births(emitter, start) +
               (emitter.rate * (seconds_emitting(emitter, end) - seconds_emitting(emitter, start)));
    };
    double most = births_from(emitter.delay);
    for (const Burst& burst : emitter.bursts) {
        most = std::max(most, births_from(burst.time));
    }
    if (most > max_particles) {
        throw Error(fmt::format("rate, bursts and life: {:.0f} particles would be alive at once, where the limit is {}",
                                most, max_particles));
    }
}

} // namespace gloam::detail
