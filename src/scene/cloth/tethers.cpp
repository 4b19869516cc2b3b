// Kim et al., "Long Range Attachments". They keep a fine mesh from sagging, as springs alone cannot in a few steps.

#include "scene/cloth/tethers.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <queue>
#include <utility>

namespace gloam::detail {
namespace {

using std::uint32_t;

struct Way {
    uint32_t pin = 0;
    double length = untethered;
    bool is_final = false;
};

/// The point at these distances from (0, 0) and (base, 0), with y at least 0.
glm::dvec2 apex(double base, double from_start, double from_end) {
    const double x = ((from_start * from_start) - (from_end * from_end) + (base * base)) / (2 * base);
    return {x, std::sqrt(std::max((from_start * from_start) - (x * x), 0.0))};
}

/// Dijkstra's search, but a way may cross a triangle, which is laid flat beside the pin.
class Survey {
public:
    Survey(const Weave& weave, std::span<const uint32_t> pins, std::span<const uint32_t> chosen)
        : ways(weave.places.size()), weave_(&weave) {
        for (const uint32_t pin : chosen) {
            offer(pins[pin], pin, 0);
        }
        while (!front_.empty()) {
            const uint32_t mass = front_.top().second;
            front_.pop();
            if (!std::exchange(ways[mass].is_final, true)) {
                for (const glm::uvec2& others : weave.fans.of(mass)) {
                    extend(mass, others.x, others.y);
                    extend(mass, others.y, others.x);
                }
            }
        }
    }

    std::vector<Way> ways;

private:
    [[nodiscard]] double distance(uint32_t a, uint32_t b) const {
        return glm::distance(weave_->places[a], weave_->places[b]);
    }

    void offer(uint32_t mass, uint32_t pin, double length) {
        if (length < ways[mass].length) {
            ways[mass] = {pin, length};
            front_.emplace(length, mass);
        }
    }

    void extend(uint32_t from, uint32_t beside, uint32_t to) {
        if (ways[to].is_final) {
            return;
        }
        const Way way = ways[from];
        double length = way.length + distance(from, to);
        if (ways[beside].is_final && ways[beside].pin == way.pin) {
            const double base = distance(from, beside);
            const glm::dvec2 pin = apex(base, way.length, ways[beside].length);
            const glm::dvec2 end = apex(base, distance(from, to), distance(beside, to));
            const double crossing = std::lerp(pin.x, end.x, pin.y / (pin.y + end.y));
            if (crossing >= 0 && crossing <= base) {
                length = std::min(length, std::hypot(end.x - pin.x, end.y + pin.y));
            }
        }
        offer(to, way.pin, length);
    }

    using Entry = std::pair<double, uint32_t>;
    const Weave* weave_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> front_;
};

/// The pins of each connected piece that has any.
std::vector<std::vector<uint32_t>> pins_by_piece(const Weave& weave, std::span<const uint32_t> pins) {
    constexpr std::size_t unset = ~std::size_t{0};
    std::vector<std::size_t> piece_of(weave.places.size(), unset);
    std::vector<std::vector<uint32_t>> pieces;
    for (uint32_t pin = 0; pin < pins.size(); ++pin) {
        for (std::vector<uint32_t> open{pins[pin]}; !open.empty();) {
            const uint32_t mass = open.back();
            open.pop_back();
            if (piece_of[mass] == unset) {
                piece_of[mass] = pieces.size();
                for (const glm::uvec2& others : weave.fans.of(mass)) {
                    open.insert(open.end(), {others.x, others.y});
                }
            }
        }
        pieces.resize(std::max(pieces.size(), piece_of[pins[pin]] + 1));
        pieces[piece_of[pins[pin]]].push_back(pin);
    }
    return pieces;
}

} // namespace

std::vector<Tether> make_tethers(const Weave& weave, std::span<const uint32_t> pins) {
    std::vector<uint32_t> all(pins.size());
    std::iota(all.begin(), all.end(), 0U);
    std::vector<uint32_t> one_end;
    std::vector<uint32_t> other_end;
    for (const std::vector<uint32_t>& piece : pins_by_piece(weave, pins)) {
        const auto farthest_from = [&](uint32_t start) {
            return std::ranges::max(piece, {}, [&](uint32_t pin) {
                return glm::distance(weave.places[pins[start]], weave.places[pins[pin]]);
            });
        };
        one_end.push_back(farthest_from(piece.front()));
        other_end.push_back(farthest_from(one_end.back()));
    }

    std::vector<Tether> tethers(weave.places.size());
    for (int slot = 0; const std::vector<uint32_t>* chosen : {&all, &one_end, &other_end}) {
        const Survey survey(weave, pins, *chosen);
        for (std::size_t mass = 0; mass < tethers.size(); ++mass) {
            if (const Way& way = survey.ways[mass]; way.is_final) {
                const float straight = glm::distance(weave.places[mass], weave.places[pins[way.pin]]);
                tethers[mass].pins[slot] = way.pin;
                tethers[mass].lengths[slot] = std::max(static_cast<float>(way.length), straight);
            }
        }
        ++slot;
    }
    return tethers;
}

} // namespace gloam::detail
