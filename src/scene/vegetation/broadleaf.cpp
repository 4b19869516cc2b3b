// The crown is laid out first, as clumps of leaves. Each clump, and then each of its twigs, is joined to the wood that
// is there by the cheapest way. A branch is as thick as the twigs that it feeds: Shinozaki's pipe model.

#include "scene/vegetation/growth.h"

#include <algorithm>
#include <limits>
#include <vector>

namespace gloam::detail {
namespace {

using glm::mix, glm::normalize, glm::vec3;

/// In metres, but for the shares.
struct Habit {
    float height;
    float crown_radius;
    float crown_share;
    float leader_share; ///< How far up the trunk goes as one.
    float trunk_radius;
    int clumps;
    vec3 clump_radius;
    int twigs; ///< Of a clump.
    float sprig_length;
    float droop;
    float gnarl;
    float rise; ///< How steeply branches like to leave.
};

constexpr Habit oak{15, 5.6F, 0.74F, 0.55F, 0.4F, 58, {1.45F, 0.85F, 1.45F}, 11, 0.68F, 0.15F, 0.3F, 0.55F};
constexpr Habit birch{17, 3.1F, 0.7F, 0.9F, 0.19F, 58, {1, 1.1F, 1}, 10, 0.6F, 1.1F, 0.14F, 0.72F};
constexpr Habit bush{2.2F, 1.3F, 0.92F, 0.2F, 0.04F, 18, {0.4F, 0.32F, 0.4F}, 5, 0.42F, 0, 0.25F, 0.6F};

struct Node {
    vec3 position;
    vec3 way;
    std::size_t parent = 0;
    float path = 0;  ///< From the ground.
    float twigs = 0; ///< That it feeds.
};

class Broadleaf {
public:
    Broadleaf(Growth& growth, const Habit& habit) : growth_(&growth), chance_(&growth.chance), habit_(habit) {
        const float depth = habit.height * std::min(habit.crown_share * growth.settings.crown, 0.95F);
        const float radius = habit.crown_radius * growth.settings.spread;
        crown_foot_ = habit.height - depth;
        center_ = upward * (crown_foot_ + (0.42F * depth));
        radii_ = {radius, 0.58F * depth, radius};
    }

    void grow() {
        add_trunk();
        const std::vector<vec3> clumps = place_clumps();
        for (const vec3& clump : clumps) {
            reach_for(clump - (upward * (0.5F * habit_.clump_radius.y)), habit_.height / 28, habit_.rise);
        }
        for (const vec3& clump : clumps) {
            fill_clump(clump);
        }
        for (std::size_t index = nodes_.size() - 1; index > 0; --index) {
            nodes_[index].twigs = std::max(nodes_[index].twigs, 1.0F);
            nodes_[nodes_[index].parent].twigs += nodes_[index].twigs;
        }
        add_wood();
    }

private:
    void extend(std::size_t parent, vec3 position) {
        const vec3 step = position - nodes_[parent].position;
        nodes_.push_back({position, normalize(step), parent, nodes_[parent].path + glm::length(step)});
    }

    void add_trunk() {
        const float top = std::max(habit_.height * habit_.leader_share, crown_foot_ + (0.1F * habit_.height));
        nodes_.push_back({upward * (-0.04F * habit_.height), upward});
        for (vec3 lean(0); nodes_.back().position.y < top;) {
            const vec3 last = nodes_.back().position;
            lean = (0.75F * lean) + (chance_->in_ball() * (0.35F * habit_.gnarl)) - (0.03F * vec3(last.x, 0, last.z));
            const float step = habit_.height * (last.y < 0.07F * habit_.height ? 0.016F : 0.035F);
            extend(nodes_.size() - 1, last + (normalize(upward + lean) * step));
        }
    }

    /// Spread evenly over a lumpy dome and a little within it, from the inside out.
    std::vector<vec3> place_clumps() {
        std::vector<vec3> clumps;
        for (int index = 0; index < habit_.clumps; ++index) {
            const auto [turn, depth] = chance_->shares<2>();
            const float rise =
                mix(0.99F, -0.7F, (static_cast<float>(index) + 0.5F) / static_cast<float>(habit_.clumps));
            const vec3 out =
                (heading((golden_angle * static_cast<float>(index)) + (0.7F * turn)) * std::sqrt(1 - (rise * rise))) +
                (upward * rise);
            const float reach = index % 5 == 4 ? 0.5F : mix(1.1F, 0.68F, depth);
            clumps.push_back(center_ + (out * reach * glm::max(radii_ - (0.6F * habit_.clump_radius), 0.3F * radii_)));
        }
        std::ranges::stable_sort(clumps, {}, [this](vec3 clump) { return glm::distance(clump, upward * crown_foot_); });
        return clumps;
    }

    /// With a `thrift` near 1 the way from the ground is short, and near 0 the new wood is.
    void reach_for(vec3 target, float step, float thrift) {
        std::size_t from = 0;
        float least = std::numeric_limits<float>::max();
        for (std::size_t index = 0; index < nodes_.size(); ++index) {
            const Node& node = nodes_[index];
            const float gap = glm::distance(target, node.position);
            const float cost =
                (1.3F * gap) - (0.3F * glm::dot(target - node.position, node.way)) + (thrift * node.path);
            if (cost < least && gap > step / 2 && (index == 0 || node.position.y > 0.85F * crown_foot_)) {
                least = index == 0 ? least : cost;
                from = index;
            }
        }
        const vec3 start = nodes_[from].position;
        const float length = glm::distance(start, target);
        const vec3 bend = mix(start, target, 0.4F) +
                          ((nodes_[from].way + (chance_->in_ball() * (2 * habit_.gnarl))) * (0.16F * length));
        const int steps = std::max(static_cast<int>(length / step), 2);
        for (int index = 1; index <= steps; ++index) {
            const float along = static_cast<float>(index) / static_cast<float>(steps);
            const vec3 kink = chance_->in_ball() * (habit_.gnarl * length / static_cast<float>(steps));
            extend(index == 1 ? from : nodes_.size() - 1,
                   mix(mix(start, bend, along), mix(bend, target, along), along) + kink);
        }
    }

    void fill_clump(vec3 clump) {
        const auto [yellow, shade] = chance_->shares<2>();
        const vec3 color = vec3(0.75F + (0.25F * yellow), 1, 1 - (0.25F * yellow)) * (0.8F + (0.2F * shade));
        for (int twig = 0; twig < habit_.twigs; ++twig) {
            const vec3 way = chance_->direction();
            reach_for(clump + (way * habit_.clump_radius * chance_->between(0.45F, 0.9F)), habit_.sprig_length * 0.7F,
                      0.25F);
            const Node& tip = nodes_.back();
            for (int count = growth_->leaf_count(6); count > 0; --count) {
                const auto [back, size, own_shade] = chance_->shares<3>();
                const vec3 foot = mix(tip.position, nodes_[tip.parent].position, back * back);
                const vec3 from_center = (foot - center_) / radii_;
                const vec3 outward =
                    normalize(from_center + (0.7F * (foot - clump) / habit_.clump_radius) + (0.2F * upward));
                vec3 along = (0.5F * tip.way) + (0.3F * outward) + chance_->direction();
                along.y = (0.7F * along.y) - habit_.droop;
                const vec3 facing = outward + (0.5F * upward) + (0.7F * chance_->in_ball());
                growth_->add_sprig(
                    {foot, normalize(along) * (habit_.sprig_length * mix(0.8F, 1.2F, size)), facing, outward,
                     color * mix(0.85F, 1.0F, own_shade) * mix(0.6F, 1.0F, std::min(glm::length(from_center), 1.0F))});
            }
        }
    }

    [[nodiscard]] Knot knot_of(const Node& node) const {
        constexpr float exponent = 0.56F;
        const float taper = 1 - (0.25F * std::min(node.path / habit_.height, 1.0F));
        return {node.position, habit_.trunk_radius * taper * std::pow(node.twigs / nodes_[0].twigs, exponent)};
    }

    /// At each fork the thickest goes on as the same branch.
    void add_wood() {
        std::vector<std::size_t> heirs(nodes_.size());
        for (std::size_t index = 1; index < nodes_.size(); ++index) {
            std::size_t& heir = heirs[nodes_[index].parent];
            heir = heir == 0 || nodes_[index].twigs > nodes_[heir].twigs ? index : heir;
        }
        for (std::size_t first = 1; first < nodes_.size(); ++first) {
            if (first > 1 && heirs[nodes_[first].parent] == first) {
                continue;
            }
            std::vector<Knot> knots{{nodes_[nodes_[first].parent].position, knot_of(nodes_[first]).radius}};
            for (std::size_t index = first; index != 0; index = heirs[index]) {
                knots.push_back(knot_of(nodes_[index]));
            }
            knots.back().radius *= 0.3F;
            growth_->add_branch(knots);
        }
    }

    Growth* growth_;
    Chance* chance_;
    Habit habit_;
    float crown_foot_;
    vec3 center_{};
    vec3 radii_{};
    std::vector<Node> nodes_;
};

} // namespace

float grow_broadleaf(Growth& growth) {
    const Species species = growth.settings.species;
    const Habit& tree = species == Species::birch ? birch : oak;
    const Habit& habit = species == Species::bush ? bush : tree;
    Broadleaf(growth, habit).grow();
    return habit.height;
}

} // namespace gloam::detail
