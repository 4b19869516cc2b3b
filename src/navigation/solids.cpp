#include "navigation/solids.h"

#include "core/access.h"
#include "scene/terrain/height_field_state.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

namespace gloam::navigation {
namespace {

using physics::Actor;
using physics::Part;

constexpr double bucket_metres = 16;
constexpr double most_buckets = 64;
/// Holds all that would need more than that.
constexpr std::pair<std::int64_t, std::int64_t> bucket_of_giants{INT64_MAX, INT64_MAX};
constexpr std::size_t triangles_per_piece = 64;
/// Smaller moves are not followed, in metres.
constexpr double least_move = 0.03;
/// A loose body that is smaller across than this is just kicked aside, in metres.
constexpr double least_obstacle = 0.5;
constexpr float resting_speed = 0.1F;

bool is_same(const Part& a, const Part& b) {
    return a.collider == b.collider && a.pose == b.pose && a.stretch == b.stretch;
}

const detail::HeightFieldState* field_of(const Part& part) {
    const bool has_one = part.collider.shape == ColliderShape::height_field && part.collider.height_field;
    return has_one ? detail::Access::state(part.collider.height_field).get() : nullptr;
}

Bounds bounds_of(const GridRect& rect, const detail::HeightFieldState& field) {
    const glm::dvec2 low = glm::dvec2(rect.first - 1) * double{field.data.spacing};
    const glm::dvec2 high = glm::dvec2(rect.first + rect.size) * double{field.data.spacing};
    return {{low.x, field.range.x, low.y}, {high.x, field.range.y, high.y}};
}

/// The farthest that any of it has gone.
double travel_of(const Solid& solid, const physics::Pose& pose) {
    const glm::dquat turn = glm::dquat(pose.rotation) * glm::conjugate(glm::dquat(solid.pose.rotation));
    const double arm = glm::length(
        glm::max(glm::abs(solid.bounds.min - solid.pose.position), glm::abs(solid.bounds.max - solid.pose.position)));
    return glm::distance(pose.position, solid.pose.position) +
           (2 * glm::length(glm::dvec3(turn.x, turn.y, turn.z)) * arm);
}

} // namespace

glm::dmat4 Solid::matrix_of(const Part& part) const {
    const physics::Pose placed = physics::combined(pose, part.pose);
    return Transform{placed.position, placed.rotation}.matrix() * glm::dmat4(glm::dmat3(part.stretch));
}

Solids::Solids(detail::World& world, physics::Simulation& simulation, std::function<bool(EntityId)> is_agent)
    : world_(&world), simulation_(&simulation), is_agent_(std::move(is_agent)),
      listening_(simulation.actors().change_listeners.add([this](const Key& key) { changed_.insert(key); })) {
    for (const Key& key : simulation.actors().all() | std::views::keys) {
        changed_.insert(key);
    }
}

std::vector<Bounds> Solids::refresh(bool follows_motion) {
    simulation_->backend();
    for (const Key& key : std::exchange(changed_, {})) {
        notice(key);
    }
    if (follows_motion) {
        std::ranges::for_each(movable_, [this](const Key& key) { notice_motion(key); });
    }
    notice_water();
    return std::exchange(stale_, {});
}

std::vector<const Solid*> Solids::near(const Bounds& box) {
    std::vector<Bucket> buckets = buckets_of(box);
    std::set<Key> keys;
    if (buckets.front() == bucket_of_giants) {
        std::ranges::copy(solids_ | std::views::keys, std::inserter(keys, keys.end()));
    }
    buckets.push_back(bucket_of_giants);
    for (const Bucket& bucket : buckets) {
        if (const auto found = buckets_.find(bucket); found != buckets_.end()) {
            keys.insert(found->second.begin(), found->second.end());
        }
    }
    std::vector<const Solid*> all;
    for (const Key& key : keys) {
        if (Solid& solid = solids_.at(key); overlap(solid.bounds, box)) {
            cut_into_pieces(solid);
            all.push_back(&solid);
        }
    }
    return all;
}

Bounds Solids::bounds() const {
    Bounds all;
    for (const Solid& solid : solids_ | std::views::values) {
        all.include(solid.bounds);
    }
    return all;
}

void Solids::notice(const Key& key) {
    const Actor* actor = simulation_->actors().find(key);
    movable_.erase(key);
    if (actor == nullptr || actor->is_character || actor->wearer || actor->parts.front().collider.is_trigger ||
        is_agent_(key.entity) ||
        (actor->type == BodyType::dynamic &&
         glm::length(simulation_->actors().backend()->bounds(actor->handle).size()) < least_obstacle)) {
        remove(key);
        return;
    }
    if (actor->type != BodyType::stationary) {
        movable_.insert(key);
    }
    const auto old = solids_.find(key);
    if (old == solids_.end() || old->second.pose != actor->placement.pose ||
        !std::ranges::equal(old->second.parts, actor->parts, is_same)) {
        remove(key);
        if (!is_tumbling(key, *actor)) {
            add(key, *actor);
        }
    } else if (const detail::HeightFieldState* field = field_of(actor->parts.front())) {
        Solid& ground = old->second;
        for (const GridRect& rect : field->edits.since(std::exchange(ground.revision, field->revision))) {
            stale_.push_back(bounds_of(rect, *field).transformed(ground.matrix_of(ground.parts.front())));
            ground.bounds.min.y = std::min(ground.bounds.min.y, stale_.back().min.y);
            ground.bounds.max.y = std::max(ground.bounds.max.y, stale_.back().max.y);
        }
    }
}

void Solids::notice_motion(const Key& key) {
    const Actor& actor = *simulation_->actors().find(key);
    const auto old = solids_.find(key);
    if (old == solids_.end() || travel_of(old->second, actor.placement.pose) > least_move) {
        remove(key);
        if (!is_tumbling(key, actor)) {
            add(key, actor);
        }
    }
}

void Solids::notice_water() {
    const std::vector<EntityId> holders = world_->holders<Water>();
    const auto is_unchanged = [this](EntityId id, const std::pair<Water, glm::dmat4>& old) {
        const Water& water = *world_->find<Water>(id);
        const glm::dmat4& matrix = world_->world_matrix(id);
        return water.width == old.first.width && water.length == old.first.length && water.depth == old.first.depth &&
               glm::dmat3(matrix) == glm::dmat3(old.second) && glm::distance(matrix[3], old.second[3]) < 0.1;
    };
    if (std::ranges::equal(holders, waters_, is_unchanged)) {
        return;
    }
    const auto note_basins = [this] {
        for (const detail::Basin& basin : basins_) {
            const double reach = std::min(std::hypot(basin.extent().x, basin.extent().z), 1e8);
            stale_.push_back({basin.center() - reach, basin.center() + reach});
        }
    };
    note_basins();
    basins_ = detail::find_basins(*world_, 0);
    note_basins();
    waters_.clear();
    for (const EntityId id : holders) {
        waters_.emplace_back(*world_->find<Water>(id), world_->world_matrix(id));
    }
}

/// It is loose and on the move, so no path should count on where it is.
bool Solids::is_tumbling(const Key& key, const Actor& actor) const {
    return actor.type == BodyType::dynamic && simulation_->find<physics::JointComponent>(key.entity) == nullptr &&
           glm::length(simulation_->actors().backend()->velocity(actor.handle).linear) > resting_speed;
}

void Solids::add(const Key& key, const Actor& actor) {
    const Bounds box = simulation_->actors().backend()->bounds(actor.handle);
    const detail::HeightFieldState* field = field_of(actor.parts.front());
    solids_.emplace(key, Solid{actor.parts, actor.placement.pose, box, field != nullptr ? field->revision : 0});
    for (const Bucket& bucket : buckets_of(box)) {
        buckets_[bucket].insert(key);
    }
    stale_.push_back(box);
}

void Solids::remove(const Key& key) {
    if (const auto old = solids_.extract(key)) {
        for (const Bucket& bucket : buckets_of(old.mapped().bounds)) {
            if (buckets_[bucket].erase(key); buckets_[bucket].empty()) {
                buckets_.erase(bucket);
            }
        }
        stale_.push_back(old.mapped().bounds);
    }
}

void Solids::cut_into_pieces(Solid& solid) const {
    if (std::exchange(solid.has_pieces, true)) {
        return;
    }
    const glm::dmat3 turn = glm::mat3_cast(glm::normalize(glm::dquat(solid.pose.rotation)));
    for (std::size_t part = 0; part < solid.parts.size(); ++part) {
        const ColliderShape shape = solid.parts[part].collider.shape;
        if (shape == ColliderShape::height_field) {
            continue;
        }
        // They come in the order of the mesh's tree, so a run of them lies close together.
        for (std::size_t count = 0; const auto& triangle : simulation_->actors().backend()->hull(solid.parts[part])) {
            if (count == 0 || (shape == ColliderShape::mesh && count % triangles_per_piece == 0)) {
                solid.pieces.push_back({.part = part});
            }
            ++count;
            Solid::Piece& piece = solid.pieces.back();
            piece.triangles.push_back({turn * triangle[0], turn * triangle[1], turn * triangle[2]});
            for (const glm::vec3& corner : piece.triangles.back()) {
                piece.bounds.include(solid.pose.position + glm::dvec3(corner));
            }
        }
    }
}

std::vector<Solids::Bucket> Solids::buckets_of(const Bounds& box) {
    const glm::dvec3 low = glm::floor(box.min / bucket_metres);
    const glm::dvec3 high = glm::floor(box.max / bucket_metres);
    if ((high.x - low.x + 1) * (high.z - low.z + 1) > most_buckets) {
        return {bucket_of_giants};
    }
    std::vector<Bucket> all;
    for (std::int64_t z = std::llround(low.z); z <= std::llround(high.z); ++z) {
        for (std::int64_t x = std::llround(low.x); x <= std::llround(high.x); ++x) {
            all.emplace_back(x, z);
        }
    }
    return all;
}

} // namespace gloam::navigation
