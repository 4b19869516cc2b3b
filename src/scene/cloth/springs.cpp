// Provot's three kinds of spring ("Deformation Constraints in a Mass-Spring Model"), found in any triangle mesh.
// A bend spring joins three masses, as in Kelager et al., "A Triangle Bending Constraint Model".

#include "scene/cloth/weave.h"

#include <gloam/error.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::detail {
namespace {

using std::uint32_t;

/// The most that a mass's springs may add up to. With their damping, steps are stable below 1.43.
constexpr float strength_of_a_mass = 1.4F;
constexpr float whole_pull = 64;
constexpr std::size_t most_springs = std::size_t{1} << 24U;

/// Sorts a mesh's edges into the three kinds. Until `balance`, a strength is only its kind's claim.
class Loom {
public:
    explicit Loom(const Weave& weave) : weave_(&weave) {
        for (uint32_t mass = 0; mass < weave.places.size(); ++mass) {
            add_bends(mass, add_edges(mass));
        }
    }

    std::vector<Spring> stretch;
    std::vector<Spring> shear;
    std::vector<Spring> bend;

private:
    [[nodiscard]] float distance(uint32_t a, uint32_t b) const {
        return glm::distance(weave_->places[a], weave_->places[b]);
    }

    [[nodiscard]] float cosine_at(uint32_t corner, uint32_t a, uint32_t b) const {
        const glm::vec3& place = weave_->places[corner];
        return glm::dot(weave_->places[a] - place, weave_->places[b] - place) /
               (distance(corner, a) * distance(corner, b));
    }

    /// Whether it is the longest side of that triangle, and faces nearly a right angle or more.
    [[nodiscard]] bool is_hypotenuse(uint32_t a, uint32_t b, uint32_t corner) const {
        return cosine_at(corner, a, b) < 0.3F && distance(a, b) > std::max(distance(corner, a), distance(corner, b));
    }

    [[nodiscard]] Spring between(uint32_t a, uint32_t b, float claim) const {
        return {.masses = {a, b, b}, .length = distance(a, b), .strength = claim};
    }

    /// Returns the neighbours that are not across a quad.
    std::vector<uint32_t> add_edges(uint32_t mass) {
        std::vector<std::pair<uint32_t, uint32_t>> wings; // a neighbour, and a corner that faces the edge to it
        for (const glm::uvec2& others : weave_->fans.of(mass)) {
            wings.emplace_back(others.x, others.y);
            wings.emplace_back(others.y, others.x);
        }
        std::ranges::sort(wings);

        std::vector<uint32_t> neighbours;
        for (auto wing = wings.begin(); wing != wings.end();) {
            const uint32_t other = wing->first;
            const auto end = std::find_if(wing, wings.end(), [other](const auto& it) { return it.first != other; });
            if (end - wing != 2 || !is_hypotenuse(mass, other, wing[0].second) ||
                !is_hypotenuse(mass, other, wing[1].second)) {
                neighbours.push_back(other);
                if (mass < other) {
                    stretch.push_back(between(mass, other, 1));
                }
            } else if (mass < other) {
                shear.push_back(between(mass, other, 0.5F));
                shear.push_back(between(wing[0].second, wing[1].second, 0.5F));
            }
            wing = end;
        }
        return neighbours;
    }

    /// Pairs each neighbour with the one most nearly opposite.
    void add_bends(uint32_t mass, const std::vector<uint32_t>& neighbours) {
        constexpr std::size_t most_neighbours = 64; // the hub of a fan is stiff enough without
        if (neighbours.size() > most_neighbours) {
            return;
        }
        std::vector<std::pair<uint32_t, uint32_t>> pairs;
        for (const uint32_t a : neighbours) {
            const uint32_t b = std::ranges::min(neighbours, {}, [&](uint32_t it) { return cosine_at(mass, a, it); });
            if (cosine_at(mass, a, b) < -0.4F) {
                pairs.emplace_back(std::min(a, b), std::max(a, b));
            }
        }
        std::ranges::sort(pairs);
        pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
        const std::vector<glm::vec3>& places = weave_->places;
        for (const auto& [a, b] : pairs) {
            const float exact = distance(mass, a) / (distance(mass, a) + distance(mass, b));
            const float share = std::round(exact * whole_pull) / whole_pull;
            bend.push_back({.masses = {mass, a, b},
                            .share = share,
                            .length = glm::distance(places[mass], glm::mix(places[a], places[b], share)),
                            .strength = 0.25F});
        }
    }

    const Weave* weave_;
};

/// All of a cloth's load passes through the few edges beside its pins, and a step's length limits how stiff a spring
/// can be for the masses at its ends. So the masses there are heavier, and their springs stiffer to match. A wider
/// taper would crack like a whip. The weights are powers of two, which keeps the shares of a pull exact.
std::vector<float> weigh_masses(const Weave& weave, std::span<const uint32_t> pins) {
    std::vector<float> weights(weave.places.size(), 1);
    for (const uint32_t pin : pins) {
        for (const glm::uvec2& others : weave.fans.of(pin)) {
            weights[others.x] = weights[others.y] = 4;
        }
    }
    std::ranges::for_each(pins, [&weights](uint32_t pin) { weights[pin] = 8; });
    return weights;
}

/// Calls `visit(mass, share of the pull)` for each mass that the spring moves. A pull is that on its lightest mass.
template <class Visit>
void for_each_end(const Spring& spring, std::span<const float> weights, const Visit& visit) {
    const glm::uvec3& ends = spring.masses;
    const float lightest = std::min({weights[ends.x], weights[ends.y], weights[ends.z]});
    visit(ends.x, lightest / weights[ends.x]);
    visit(ends.y, (spring.share - 1) * lightest / weights[ends.y]);
    if (spring.share > 0) {
        visit(ends.z, -spring.share * lightest / weights[ends.z]);
    }
}

/// The most of its edges' stiffness that a mass can feel in any one direction, however the cloth is folded. Two sides
/// of a triangle at an angle a give (1 + |cos a|) / 2 of their sum. The floor leaves room for quads to shear.
float alignment_at(const Weave& weave, uint32_t mass) {
    float sum = 0;
    for (const glm::uvec2& others : weave.fans.of(mass)) {
        const glm::vec3& place = weave.places[mass];
        sum += (1 + std::abs(glm::dot(glm::normalize(weave.places[others.x] - place),
                                      glm::normalize(weave.places[others.y] - place)))) /
               2;
    }
    return std::max(0.75F, sum / static_cast<float>(weave.fans.of(mass).size()));
}

/// Gershgorin's theorem then bounds the fastest vibration.
void balance(Weave& weave, std::span<const float> weights) {
    std::vector<float> claims(weave.places.size());
    const auto add_claims = [&](std::span<const Spring> springs) {
        for (const Spring& spring : springs) {
            for_each_end(spring, weights,
                         [&](uint32_t mass, float share) { claims[mass] += spring.strength * std::abs(share); });
        }
    };
    add_claims(std::span(weave.springs).first(weave.kind_ends.y));
    for (uint32_t mass = 0; mass < claims.size(); ++mass) {
        claims[mass] *= alignment_at(weave, mass);
    }
    add_claims(std::span(weave.springs).subspan(weave.kind_ends.y));
    for (Spring& spring : weave.springs) {
        spring.strength *=
            strength_of_a_mass / std::max({claims[spring.masses.x], claims[spring.masses.y], claims[spring.masses.z]});
    }
}

void link(Weave& weave, std::span<const float> weights) {
    std::vector<uint32_t> counts(weave.places.size());
    for (const Spring& spring : weave.springs) {
        for_each_end(spring, weights, [&counts](uint32_t mass, float) { ++counts[mass]; });
    }
    weave.links.firsts = {0};
    for (const uint32_t count : counts) {
        weave.links.firsts.push_back(weave.links.firsts.back() + ((count + 3) / 4 * 4));
    }
    weave.links.items.resize(weave.links.firsts.back());
    std::vector<uint32_t> ends = weave.links.firsts;
    for (uint32_t index = 0; index < weave.springs.size(); ++index) {
        for_each_end(weave.springs[index], weights, [&](uint32_t mass, float share) {
            weave.links.items[ends[mass]++] =
                (index << 8U) | (static_cast<uint32_t>(std::lround(share * whole_pull)) & 0xFFU);
        });
    }
}

} // namespace

void add_springs(Weave& weave, std::span<const uint32_t> pins) {
    const Loom loom(weave);
    for (const std::vector<Spring>* kind : {&loom.stretch, &loom.shear, &loom.bend}) {
        weave.springs.insert(weave.springs.end(), kind->begin(), kind->end());
    }
    if (weave.springs.size() > most_springs) {
        throw Error("its mesh has too many edges for cloth");
    }
    weave.kind_ends = glm::uvec2(loom.stretch.size(), loom.stretch.size() + loom.shear.size());
    const std::vector<float> weights = weigh_masses(weave, pins);
    balance(weave, weights);
    link(weave, weights);
}

} // namespace gloam::detail
