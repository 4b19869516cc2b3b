// The built-in sounds. Each recipe gives a function of time, which keeps its own filters.

#include <gloam/audio.h>

#include "audio/synthesis_parts.h"
#include "io/input.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <functional>

namespace gloam {
namespace {

using namespace audio;
using Signal = std::function<double(double)>;

constexpr double loop_seconds = 8;
constexpr double overlap_seconds = 0.5;

/// It repeats exactly `times` in a loop, and goes from 0 to 1.
double swell(double time, int times, double phase) {
    return 0.5 + (0.5 * std::sin(turn * ((time * times / loop_seconds) + phase)));
}

/// A struck note, whose overtones die first. It lies that many semitones above A4.
double chime(double time, int semitones, double decay) {
    const double phase = turn * 440 * std::exp2(semitones / 12.0) * time;
    double sum = 0;
    for (int partial = 1; partial <= 4 && time > 0; ++partial) {
        sum += std::sin(phase * partial) * strike(time, 0.003, decay / partial) / (partial * partial);
    }
    return sum;
}

/// One after another. The last rings longer.
Signal tune(std::vector<int> notes, double beat, double decay) {
    return [notes = std::move(notes), beat, decay](double time) {
        double sum = 0;
        for (std::size_t index = 0; index < notes.size(); ++index) {
            sum += chime(time - (beat * static_cast<double>(index)), notes[index],
                         decay * (index + 1 == notes.size() ? 1.6 : 1));
        }
        return sum;
    };
}

/// A crack, a thump that falls in pitch, and a tail that darkens.
Signal shot() {
    return [noise = Hiss(1), crack = Resonator(), tail = Resonator(), thump = Sine()](double time) mutable {
        const double white = noise();
        return std::tanh((3 * crack.band(white, 2800, 0.5) * strike(time, 0.0002, 0.014)) +
                         (1.3 * thump(55 + (190 * std::exp(-time / 0.02))) * strike(time, 0.001, 0.05)) +
                         (2 * tail.low(white, 450 + (4000 * std::exp(-time / 0.06))) * strike(time, 0.002, 0.1)));
    };
}

Signal explosion() {
    return [noise = Hiss(2), blast = Resonator(), rumble = Resonator(), debris = Resonator(),
            boom = Sine()](double time) mutable {
        const double fall = noise() > 0.996 ? noise() : 0;
        return std::tanh((4 * blast.low(noise(), 220 + (4500 * std::exp(-time / 0.14))) * strike(time, 0.002, 0.4)) +
                         (14 * rumble.band(noise(), 70, 0.8) * strike(time, 0.03, 0.55)) +
                         (1.2 * boom(36 + (70 * std::exp(-time / 0.08))) * strike(time, 0.003, 0.25)) +
                         (5 * debris.band(fall, 1900, 1.5) * strike(time - 0.15, 0.2, 0.45)));
    };
}

/// The heel, and then the sole on grit.
Signal footstep() {
    return [noise = Hiss(3), thud = Resonator(), grit = Resonator(), heel = Sine()](double time) mutable {
        const double presses = strike(time, 0.002, 0.018) + (0.55 * strike(time - 0.065, 0.006, 0.028));
        return (((4 * thud.low(noise(), 420)) + (0.7 * grit.band(noise(), 2100, 0.8))) * presses) +
               (0.6 * heel(70 + (60 * std::exp(-time / 0.015))) * strike(time, 0.002, 0.025));
    };
}

Signal hit() {
    return [noise = Hiss(4), slap = Resonator(), knock = Sine(), ring = Sine()](double time) mutable {
        return std::tanh((3.5 * slap.band(noise(), 1500, 0.9) * strike(time, 0.0003, 0.016)) +
                         (1.2 * knock(120 + (240 * std::exp(-time / 0.012))) * strike(time, 0.001, 0.04)) +
                         (0.25 * ring(870) * strike(time, 0.001, 0.03)));
    };
}

/// A grunt: a falling buzz through the three resonances of an open vowel.
Signal hurt() {
    return [noise = Hiss(5), vowel = std::array<Resonator, 3>(), phase = 0.0](double time) mutable {
        phase += turn * (92 + (85 * std::exp(-time / 0.13))) / synthesis_rate;
        double breath = 0.5 * noise();
        for (int partial = 1; partial <= 24; ++partial) {
            breath += std::sin(phase * partial) / partial;
        }
        return (vowel[0].band(breath, 640 - (450 * time), 4) + (0.7 * vowel[1].band(breath, 1150 - (500 * time), 6)) +
                (0.3 * vowel[2].band(breath, 2500, 8))) *
               strike(time, 0.012, 0.09);
    };
}

/// A latch, a slide, and a thud.
Signal door() {
    return [noise = Hiss(6), latch = Resonator(), slide = Resonator(), roll = Resonator(),
            thud = Sine()](double time) mutable {
        const double moving = std::sin(std::numbers::pi * std::clamp((time - 0.06) / 0.68, 0.0, 1.0));
        const double knocks =
            strike(time, 0.0005, 0.008) + strike(time - 0.045, 0.0005, 0.006) + strike(time - 0.72, 0.0005, 0.012);
        return (2.5 * latch.band(noise(), 1700, 3) * knocks) +
               (moving * (slide.band(noise(), 350 + (450 * moving), 3) +
                          (roll.low(noise(), 160) * (2 + std::sin(turn * 23 * time))))) +
               (0.9 * thud(78) * strike(time - 0.72, 0.002, 0.06));
    };
}

Signal click() {
    return [noise = Hiss(7), tick = Resonator(), tone = Sine()](double time) mutable {
        return (tone(1250) * strike(time, 0.0005, 0.009)) + (tick.band(noise(), 3800, 1) * strike(time, 0.0002, 0.003));
    };
}

/// Two rising whoops.
Signal alert() {
    return [tone = Sine()](double time) mutable {
        const double share = std::fmod(time, 0.24) / 0.2;
        return std::tanh(2 * tone(620 + (480 * share))) *
               (share < 1 ? std::sqrt(std::sin(std::numbers::pi * share)) : 0);
    };
}

/// Gusts raise both the level and the pitch.
Signal wind() {
    return [noise = Hiss(8), rush = Resonator(), whistle = Resonator(), rumble = Resonator()](double time) mutable {
        const double gust = (0.55 * swell(time, 1, 0)) + (0.3 * swell(time, 3, 0.3)) + (0.15 * swell(time, 7, 0.6));
        const double white = noise();
        return ((0.3 + gust) * rumble.low(rush.band(white, 180 + (420 * gust), 1.1), 1500)) +
               (1.1 * gust * gust * whistle.band(white, 520 + (560 * gust), 14));
    };
}

/// A wave gathers, breaks, and hisses back.
Signal surf() {
    return [noise = Hiss(9), body = Resonator(), foam = Resonator()](double time) mutable {
        const double age = std::fmod(time + 6, loop_seconds);
        const double wave = (strike(age, 0.9, 1.2) * 3) + (strike(age - 4.2, 0.6, 0.7) * 1.6);
        const double hiss = strike(age - 0.8, 0.9, 1.5) * std::min(loop_seconds - age, 1.0);
        return ((0.45 + wave) * body.low(noise(), 380 + (1300 * wave))) +
               ((0.012 + (0.4 * hiss)) * foam.band(noise(), 3800, 0.6));
    };
}

/// A low flutter, with pops of all sizes.
Signal fire() {
    return [noise = Hiss(10), roar = Resonator(), flutter = Resonator(), crackle = Resonator(), pop = 0.0,
            pitch = 2000.0](double) mutable {
        if (noise() > 1 - (2 * 22.0 / synthesis_rate)) {
            pop = std::max(pop, std::pow(std::abs(noise()), 3));
            pitch = 2600 * std::exp2(noise());
        }
        pop *= 0.99;
        return (roar.low(noise(), 240) * (0.9 + (12 * flutter.low(noise(), 7)))) +
               (crackle.band(noise(), pitch, 1.2) * (0.02 + (1.6 * pop)));
    };
}

struct Recipe {
    std::string_view name;
    Signal (*signal)();
    double seconds; ///< 0 for a loop.
    double peak;
};

constexpr auto recipes = std::to_array<Recipe>({
    {"shot", shot, 0.6, 0.8},
    {"explosion", explosion, 2.8, 0.95},
    {"footstep", footstep, 0.24, 0.35},
    {"hit", hit, 0.25, 0.7},
    {"hurt", hurt, 0.45, 0.7},
    {"pickup", [] { return tune({10, 15, 22}, 0.06, 0.07); }, 0.7, 0.5},
    {"door", door, 1.1, 0.6},
    {"click", click, 0.07, 0.35},
    {"win", [] { return tune({3, 7, 10, 15, 10, 15, 19}, 0.13, 0.22); }, 2.4, 0.6},
    {"lose", [] { return tune({-2, -3, -4, -9, -14}, 0.26, 0.25); }, 2.8, 0.6},
    {"alert", alert, 0.48, 0.4},
    {"wind", wind, 0, 0.4},
    {"surf", surf, 0, 0.5},
    {"fire", fire, 0, 0.6},
});

std::size_t samples_in(double seconds) {
    return static_cast<std::size_t>(std::lround(seconds * synthesis_rate));
}

std::vector<float> render(const Recipe& recipe) {
    const bool loops = recipe.seconds == 0;
    const std::size_t length = samples_in(loops ? loop_seconds : recipe.seconds);
    const std::size_t edge = loops ? samples_in(overlap_seconds) : length / 8;
    std::vector<float> values(length + (loops ? edge : 0));
    const Signal signal = recipe.signal();
    for (std::size_t index = 0; index < values.size(); ++index) {
        values[index] = static_cast<float>(signal(static_cast<double>(index) / synthesis_rate));
    }
    // A loop's start takes over from what follows its end, at an even power. Any other sound is brought to rest.
    for (std::size_t index = 0; index < edge; ++index) {
        const float share = static_cast<float>(index) / static_cast<float>(edge);
        if (loops) {
            values[index] = (values[index] * std::sqrt(share)) + (values[length + index] * std::sqrt(1 - share));
        } else {
            values[length - 1 - index] *= share;
        }
    }
    values.resize(length);
    const auto [lowest, highest] = std::ranges::minmax(values);
    for (float& value : values) {
        value *= static_cast<float>(recipe.peak) / std::max(-lowest, highest);
    }
    return values;
}

} // namespace

std::span<const std::string_view> sound_names() {
    static constexpr auto names = [] {
        std::array<std::string_view, recipes.size()> all;
        std::ranges::transform(recipes, all.begin(), &Recipe::name);
        return all;
    }();
    return names;
}

Sound make_sound(std::string_view name) {
    for (const Recipe& recipe : recipes) {
        if (recipe.name == name) {
            return {render(recipe), 1, synthesis_rate};
        }
    }
    throw Error(
        fmt::format("there is no built-in sound {}; there are {}", io::excerpt(name), fmt::join(sound_names(), ", ")));
}

} // namespace gloam
