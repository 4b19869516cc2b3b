#include "animation/gait.h"

#include "animation/sampling.h"

#include <gloam/error.h>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <numbers>

namespace gloam::animation {
namespace {

using detail::EntityId;
using Path = std::vector<glm::dvec3>;

constexpr std::size_t steps = 120;
constexpr double full_turn = 2 * std::numbers::pi;
constexpr glm::dvec3 level(1, 0, 1);

bool has_word(const std::string& name, std::initializer_list<std::string_view> wanted) {
    const std::vector<std::string> words = words_of(name);
    return std::ranges::find_first_of(words, wanted) != words.end();
}

/// Rigs also have handles that are named after the feet.
bool names_a_foot(const std::string& name) {
    return has_word(name, {"foot", "ankle", "lfoot", "rfoot"}) &&
           !has_word(name, {"ik", "control", "ctrl", "target", "pole", "roll", "end", "mch"});
}

/// The moves of a foot from one sample to the next, while it is near its lowest.
void add_planted_moves(const Path& foot, Path& moves) {
    const auto [lowest, highest] = std::ranges::minmax(foot, {}, [](const glm::dvec3& at) { return at.y; });
    for (std::size_t step = 0; step < steps; ++step) {
        if (std::min(foot[step].y, foot[step + 1].y) <= std::lerp(lowest.y, highest.y, 0.06)) {
            moves.push_back(foot[step + 1] - foot[step]);
        }
    }
}

glm::dvec3 median(Path moves) {
    glm::dvec3 middle(0);
    for (const int axis : {0, 2}) {
        std::ranges::sort(moves, {}, [axis](const glm::dvec3& move) { return move[axis]; });
        middle[axis] = moves[moves.size() / 2][axis];
    }
    return middle;
}

/// The part of the loop at which the left foot passes the right on its way back, from their gap's first harmonic.
double mid_stance(const Path& left, const Path& right, const glm::dvec3& way) {
    glm::dvec2 sum(0);
    for (std::size_t step = 0; step < steps; ++step) {
        const double angle = full_turn * static_cast<double>(step) / steps;
        sum += glm::dot(left[step] - right[step], way) * glm::dvec2(std::cos(angle), -std::sin(angle));
    }
    return glm::fract(std::atan2(sum.x, sum.y) / full_turn);
}

/// The part of the loop at which a foot has reached farthest along the way, and comes down.
double footfall(const Path& foot, const glm::dvec3& way) {
    const glm::dvec3 travel = foot.back() - foot.front();
    std::vector<double> reach(steps);
    for (std::size_t step = 0; step < steps; ++step) {
        reach[step] = glm::dot(foot[step] - (travel * (static_cast<double>(step) / steps)), way);
    }
    return static_cast<double>(std::ranges::max_element(reach) - reach.begin()) / steps;
}

} // namespace

std::vector<std::string> words_of(std::string_view name) {
    std::vector<std::string> words;
    unsigned char before = ' ';
    for (const char sign : name) {
        const auto letter = static_cast<unsigned char>(sign);
        if (std::isalpha(letter) != 0) {
            if (std::isalpha(before) == 0 || (std::isupper(letter) != 0 && std::islower(before) != 0)) {
                words.emplace_back();
            }
            words.back() += static_cast<char>(std::tolower(letter));
        }
        before = letter;
    }
    return words;
}

std::vector<EntityId> find_feet(const detail::World& world, EntityId figure) {
    std::vector<EntityId> feet;
    for (const EntityId id : descendants(world, figure)) {
        bool is_first = names_a_foot(world.name(id)) && world.find<MeshInstance>(id) == nullptr;
        for (EntityId above = id; is_first && above != figure; above = *world.parent(above)) {
            is_first = std::ranges::count(feet, above) == 0;
        }
        if (is_first) {
            feet.push_back(id);
        }
    }
    return feet;
}

GaitMeter::GaitMeter(detail::World& world, const ClipPlayer& clips, EntityId figure)
    : world_(&world), clips_(&clips), figure_(figure), scale_(glm::length(glm::dvec3(world.world_matrix(figure)[2]))) {
    const std::vector<EntityId> feet = find_feet(world, figure);
    if (feet.size() < 2) {
        throw Error(fmt::format("'{}' has no two bones with 'foot' or 'ankle' in their names", world.name(figure)));
    }
    // Crossed feet would mislead, but the tops of the legs keep their sides.
    legs_ = {chain_to(feet[0]), chain_to(feet[1])};
    const auto [first, second] = std::ranges::mismatch(legs_[0], legs_[1]);
    hips_.assign(legs_[0].begin(), first);
    const glm::dvec4 across = world.world_matrix(*first)[3] - world.world_matrix(*second)[3];
    if (glm::dot(across, world.world_matrix(figure)[0]) < 0) {
        std::swap(legs_[0], legs_[1]);
    }
    // An ankle moves on as the heel rises, while the ball of the foot keeps still.
    for (Chain& leg : legs_) {
        const std::vector<EntityId> below = world.children(leg.back());
        const auto ball =
            std::ranges::find_if(below, [&](EntityId id) { return has_word(world.name(id), {"toe", "toes", "ball"}); });
        if (ball != below.end()) {
            leg.push_back(*ball);
        }
    }
}

GaitMeter::Chain GaitMeter::chain_to(EntityId bone) const {
    Chain chain;
    for (; bone != figure_; bone = *world_->parent(bone)) {
        chain.push_back(bone);
    }
    std::ranges::reverse(chain);
    return chain;
}

Path GaitMeter::trace(std::span<const EntityId> chain, const std::string& clip) const {
    const Clip found = clips_->clip(figure_, clip);
    std::vector<Channel> channels = clips_->bind(figure_, found);
    std::vector<glm::dmat4> matrices(steps + 1, glm::dmat4(1));
    for (const EntityId bone : chain) {
        const auto own =
            std::ranges::equal_range(channels, bone, {}, [](const Channel& it) { return it.target.entity; });
        for (std::size_t step = 0; step <= steps; ++step) {
            Transform transform = world_->transform(bone);
            for (const Channel& channel : own) {
                sample_into(transform, *channel.track, found.duration() * static_cast<double>(step) / steps);
            }
            matrices[step] *= transform.matrix();
        }
    }
    Path path(matrices.size());
    std::ranges::transform(matrices, path.begin(), [](const glm::dmat4& matrix) { return glm::dvec3(matrix[3]); });
    return path;
}

Gait GaitMeter::measure(const std::string& clip) const {
    const double seconds = clips_->clip(figure_, clip).duration();
    const Path left = trace(legs_[0], clip);
    const Path right = trace(legs_[1], clip);
    Path moves;
    add_planted_moves(left, moves);
    add_planted_moves(right, moves);
    // Either the body goes on, or the ground goes back.
    const glm::dvec3 stride = ((left.back() - left.front()) * level) - (median(moves) * static_cast<double>(steps));
    return {.place = {.clip = clip,
                      .x = static_cast<float>(glm::degrees(std::atan2(stride.x, stride.z))),
                      .y = seconds > 0 ? static_cast<float>(scale_ * glm::length(stride) / seconds) : 0,
                      .offset = static_cast<float>(mid_stance(left, right, stride))},
            .footfalls = {static_cast<float>(footfall(left, stride) * seconds),
                          static_cast<float>(footfall(right, stride) * seconds)}};
}

std::string GaitMeter::traveller(const std::string& clip) const {
    for (std::size_t length = 1; length <= hips_.size(); ++length) {
        const Path path = trace(std::span(hips_).first(length), clip);
        if (scale_ * glm::length((path.back() - path.front()) * level) > 0.05) {
            return world_->name(hips_[length - 1]);
        }
    }
    return {};
}

float GaitMeter::wind_up(const std::string& clip) const {
    const Path path = trace(hips_, clip);
    const auto lowest = std::min_element(path.begin(), path.begin() + (steps * 2 / 3),
                                         [](const glm::dvec3& a, const glm::dvec3& b) { return a.y < b.y; });
    return static_cast<float>(lowest - path.begin()) / steps;
}

} // namespace gloam::animation
