// Moving the agents. All choose from where the others were as the step began, so their order plays no part in that.

#include "navigation/crowd.h"
#include "navigation/search.h"

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

namespace gloam::navigation {
namespace {

constexpr double seconds_between_looks = 0.2;
constexpr double effort_per_second = 120'000;
/// A character is steered toward where it should be this much later, in seconds.
constexpr double lead = 0.1;
/// Slower nudges are left out, so that a crowd comes to rest. In m/s.
constexpr double least_nudge = 0.05;

glm::dvec2 limited(const glm::dvec2& vector, double length) {
    return glm::length(vector) > length ? glm::normalize(vector) * length : vector;
}

bool is_due(const PhysicsStep& step, std::uint64_t offset) {
    return (step.number + offset) % static_cast<std::uint64_t>(std::ceil(seconds_between_looks / step.seconds)) == 0;
}

bool shares_goal(const Member& own, const Member* other) {
    return other != nullptr && other->traveller.status() == AgentStatus::arrived &&
           glm::distance(own.traveller.goal(), other->traveller.goal()) < 0.5;
}

} // namespace

void Crowd::step(const PhysicsStep& step) {
    std::erase_if(members_, [this](const auto& entry) { return !world_->contains(entry.first); });
    refresh(is_due(step, 0));
    if (members_.empty()) {
        return;
    }
    simulation_->backend();
    turns_.clear();
    movers_.clear();
    for (auto& [id, member] : members_) {
        add_turn(id, &member, step);
    }
    for (const EntityId id : simulation_->characters() | std::views::keys) {
        if (!members_.contains(id)) {
            add_turn(id, nullptr, step);
        }
    }
    const auto share = static_cast<std::int64_t>(effort_per_second * step.seconds);
    allowance_ = std::min(allowance_ + share, share);
    plan_paths();
    const Neighbourhood neighbourhood(movers_);
    for (std::size_t index = 0; index < members_.size(); ++index) {
        choose_velocity(index, neighbourhood);
    }
    for (Turn& turn : std::span(turns_).first(members_.size())) {
        turn.handle ? steer(turn) : glide(turn, step.seconds);
    }
}

void Crowd::add_turn(EntityId id, Member* member, const PhysicsStep& step) {
    Turn turn{id, member, &character_of(id)};
    const Character& character = *turn.character;
    bool is_grounded = true;
    if (const physics::Actor* actor = simulation_->actors().find({id}); actor != nullptr && actor->is_character) {
        const CharacterState state = simulation_->actors().backend()->character(actor->handle).result;
        turn.handle = actor->handle;
        turn.position = state.position;
        turn.velocity = level(state.velocity);
        is_grounded = state.grounded;
    } else {
        turn.position = world_->world_matrix(id)[3];
        turn.velocity = member != nullptr ? member->velocity : glm::dvec2(0);
    }
    if (member != nullptr) {
        if (member->followed && !world_->contains(*member->followed)) {
            member->followed.reset();
            member->traveller.halt();
        } else if (member->followed) {
            send(id, world_->world_matrix(*member->followed)[3], false);
        }
        turn.speed = member->agent.pace * (member->runs ? character.run_speed : character.walk_speed);
        turn.speed = turn.handle ? std::min<double>(turn.speed, std::max(character.run_speed, character.walk_speed))
                                 : turn.speed;
        const double acceleration = std::min(character.acceleration, character.deceleration);
        member->traveller.begin_step(
            shared_surface(character),
            {turn.position, turn.speed, acceleration, is_grounded, is_due(step, static_cast<std::uint64_t>(id))},
            step.seconds);
    }
    // Two in the very same place would otherwise flee the same way.
    const glm::dvec2 nudge = glm::dvec2(turns_.size() % 31, turns_.size() % 37) * 1e-6;
    movers_.push_back({level(turn.position) + nudge, turn.velocity, turn.position.y, turn.position.y + character.height,
                       character.radius, member != nullptr && member->agent.avoids});
    turns_.push_back(turn);
}

/// Those that have waited longest come first, until the step's effort is spent.
void Crowd::plan_paths() {
    std::vector<const Turn*> queue;
    for (const Turn& turn : turns_) {
        if (turn.member != nullptr && turn.member->traveller.waiting()) {
            queue.push_back(&turn);
        }
    }
    std::ranges::stable_sort(queue, std::greater(),
                             [](const Turn* turn) { return *turn->member->traveller.waiting(); });
    for (const Turn* turn : queue) {
        if (allowance_ <= 0) {
            return;
        }
        std::int64_t spent = 0;
        turn->member->traveller.plan(finder_for(turn->id), spent);
        allowance_ -= spent;
    }
}

void Crowd::choose_velocity(std::size_t index, const Neighbourhood& neighbourhood) {
    Turn& turn = turns_[index];
    Member& member = *turn.member;
    const glm::dvec2 wish = member.traveller.wish(finder_for(turn.id), random);
    turn.velocity = wish;
    if (!member.agent.avoids) {
        return;
    }
    const bool rests = wish == glm::dvec2(0);
    neighbourhood.find(index, neighbours_);
    avoided_.clear();
    for (const std::size_t other : neighbours_) {
        const Turn& theirs = turns_[other];
        // It stands its ground against a player.
        if (member.followed != theirs.id && (!rests || theirs.member != nullptr)) {
            avoided_.push_back(movers_[other]);
        }
        const double touching = movers_[index].radius + movers_[other].radius + 0.3;
        if (!rests && shares_goal(member, theirs.member) && glm::distance(turn.position, theirs.position) < touching) {
            member.traveller.settle();
        }
    }
    turn.velocity = avoid(movers_[index], avoided_, wish, turn.speed);
    turn.velocity = rests && glm::length(turn.velocity) < least_nudge ? wish : turn.velocity;
}

void Crowd::steer(Turn& turn) {
    Member& member = *turn.member;
    const bool moves = turn.velocity != glm::dvec2(0);
    const std::optional next =
        moves ? member.traveller.keep_to_surface(finder_for(turn.id), turn.velocity, lead) : std::nullopt;
    member.velocity = next ? limited(level(*next - turn.position) / lead, turn.speed) : glm::dvec2(0);
    // One that has nothing to do is left for others to steer.
    if (!std::exchange(member.is_steered, moves || member.faced) && !member.is_steered) {
        return;
    }
    CharacterIntent intent{.run = turn.speed > turn.character->walk_speed};
    const double full_speed = std::max(intent.run ? turn.character->run_speed : turn.character->walk_speed, 1e-6F);
    intent.direction = glm::dvec3(member.velocity.x, 0, member.velocity.y) / full_speed;
    if (member.faced) {
        intent.facing = *member.faced - turn.position;
    } else if (member.traveller.distance() == 0) {
        intent.facing = glm::vec3(0); // It does not turn just to step aside.
    }
    simulation_->actors().backend()->steer(*turn.handle, intent);
}

void Crowd::glide(Turn& turn, double seconds) {
    Member& member = *turn.member;
    const glm::dvec2 velocity =
        member.velocity + limited(turn.velocity - member.velocity, turn.character->deceleration * seconds);
    const std::optional next = glm::length(velocity) > 1e-9
                                   ? member.traveller.keep_to_surface(finder_for(turn.id), velocity, seconds)
                                   : std::nullopt;
    const glm::dvec3 way = next.value_or(turn.position) - turn.position;
    // It is quicker to leave a place with no surface, such as where a door has shut.
    const double most = std::max(glm::length(velocity), turn.speed) * seconds * 2;
    const glm::dvec2 move = limited(level(way), most);
    member.velocity = limited(move / seconds, glm::length(velocity));
    if (!next && !member.faced) {
        return;
    }
    physics::Pose pose{turn.position + glm::dvec3(move.x, std::clamp(way.y, -most, most), move.y),
                       world_->parent(turn.id) ? physics::placement_of(*world_, turn.id).pose.rotation
                                               : world_->transform(turn.id).rotation};
    const glm::dvec2 ahead = member.traveller.distance() > 0 ? move : glm::dvec2(0);
    if (const glm::dvec2 facing = member.faced ? level(*member.faced - turn.position) : ahead;
        facing != glm::dvec2(0)) {
        const glm::dvec2 front = level(pose.rotation * glm::vec3(0, 0, 1));
        const double angle = std::atan2((front.y * facing.x) - (front.x * facing.y), glm::dot(front, facing));
        const double widest = glm::radians(turn.character->turn_speed * seconds);
        pose.rotation = glm::normalize(
            glm::angleAxis(static_cast<float>(std::clamp(angle, -widest, widest)), glm::vec3(0, 1, 0)) * pose.rotation);
    }
    world_->set_transform(turn.id, physics::transform_for(*world_, turn.id, pose));
}

Traveller::Finder Crowd::finder_for(EntityId id) {
    return [this, id](Surface& on, const glm::dvec3& position) { return find_start(on, position, id); };
}

} // namespace gloam::navigation
