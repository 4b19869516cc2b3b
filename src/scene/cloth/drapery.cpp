#include "scene/cloth/drapery.h"

#include "core/access.h"

#include <gloam/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::detail {
namespace {

/// In 60ths of a second. Stepping through all of a slow frame would make the next slower still.
constexpr int longest_span = 6;
constexpr double longest_backlog = 10; // seconds

std::vector<PinBox> pin_boxes(const World& world, EntityId id) {
    std::vector<PinBox> boxes;
    for (const EntityId child : world.children(id)) {
        if (const auto* pin = world.find<ClothPin>(child)) {
            boxes.push_back({world.transform(child).matrix(), pin->size});
        }
    }
    return boxes;
}

bool has_triangles(const MeshInstance* instance) {
    return instance != nullptr && instance->mesh && !Access::state(instance->mesh)->levels.empty();
}

} // namespace

void Drapery::update(World& world, ClothSettings settings, const Wind& wind, double time) {
    const std::vector<EntityId> cloths = world.holders<Cloth>();
    if (cloths.empty()) {
        *this = {};
        time_ = time;
        return;
    }
    try {
        Fields(settings).check();
    } catch (const Error& error) {
        throw Error(fmt::format("cloth.{}", error.what()));
    }
    ClothSpan span{.settings = settings};
    // The margin keeps a time that rounding has left just short of a step from losing it.
    const auto step_at = [&span](double moment) { return std::floor((moment / span.step_seconds()) + 1e-3); };
    const double due = step_at(time) - step_at(time_);
    if (due < 1) {
        return;
    }
    span.step_count = static_cast<std::uint32_t>(std::min<double>(longest_span * settings.substeps, due));
    span.first_step = static_cast<std::uint32_t>(std::fmod(step_at(time_), settings.substeps));
    const Interval interval{time - time_, span.seconds(), due > span.step_count};

    // All that can throw comes before any cloth moves.
    std::vector<std::pair<EntityId, Posture>> postures;
    for (const EntityId id : cloths) {
        if (const auto* instance = world.find<MeshInstance>(id); has_triangles(instance)) {
            const auto [matrix, pose] = world.cloth_pose(id);
            const Posture posture{instance->mesh, instance->morph_weights, pose.joint_matrices, matrix};
            drapes_[id] = drape_for(world, id, posture, pose.drape.get());
            postures.emplace_back(id, posture);
        }
    }

    const std::vector<ObstacleMove> obstacles = move_obstacles(world);
    auto before = std::exchange(drapes_, {});
    for (const auto& [id, posture] : postures) {
        const std::shared_ptr<Drape>& drape = drapes_[id] = std::move(before[id]);
        if (drape) {
            DrapeMove& move = span.moves.emplace_back(DrapeMove{drape, *world.find<Cloth>(id)});
            drape->follow(move, posture, obstacles, interval);
            move.wind = wind.around(drape->frame().origin, drape->frame().velocity);
        }
        world.set_drape(id, drape);
    }
    time_ = time;
    if (!span.moves.empty()) {
        push(std::move(span));
    }
}

std::vector<ObstacleMove> Drapery::move_obstacles(World& world) {
    const std::map<EntityId, Obstacle> before = std::exchange(obstacles_, {});
    std::vector<ObstacleMove> moves;
    for (const EntityId id : world.holders<ClothCollider>()) {
        if (const auto obstacle = make_obstacle(*world.find<ClothCollider>(id), world.world_matrix(id))) {
            const auto known = before.find(id);
            moves.push_back({known != before.end() ? known->second : *obstacle, *obstacle});
            obstacles_.emplace(id, *obstacle);
        }
    }
    return moves;
}

std::shared_ptr<Drape> Drapery::drape_for(World& world, EntityId id, const Posture& posture, const Drape* shown) {
    std::vector<PinBox> boxes = pin_boxes(world, id);
    if (const std::shared_ptr<Drape>& own = drapes_[id];
        own && own.get() == shown && own->pattern()->fits(posture, boxes)) {
        return own;
    }
    for (const auto& [other, drape] : drapes_) {
        if (drape && drape->pattern()->fits(posture, boxes)) {
            return std::make_shared<Drape>(drape->pattern(), posture);
        }
    }
    try {
        auto pattern = std::make_shared<const Pattern>(posture, std::move(boxes));
        return pattern->weave.springs.empty() ? nullptr : std::make_shared<Drape>(std::move(pattern), posture);
    } catch (const Error& error) {
        throw Error(fmt::format("cloth '{}': {}", world.name(id), error.what()));
    }
}

void Drapery::push(ClothSpan span) {
    backlog_seconds_ += span.seconds();
    backlog_.push_back(std::move(span));
    // A scene that nothing draws must not fill the memory. Its cloth is carried over the steps that are dropped.
    while (backlog_seconds_ > longest_backlog + 1e-6) {
        for (DrapeMove& next : backlog_[1].moves) {
            const auto dropped = std::ranges::find(backlog_[0].moves, next.drape, &DrapeMove::drape);
            next.left = dropped != backlog_[0].moves.end() ? dropped->left : next.left;
        }
        pop();
    }
}

void Drapery::pop() {
    backlog_seconds_ = backlog_.size() > 1 ? backlog_seconds_ - backlog_.front().seconds() : 0;
    backlog_.pop_front();
}

} // namespace gloam::detail
