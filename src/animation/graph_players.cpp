#include "animation/graph_players.h"

#include "animation/graph_player.h"
#include "core/jobs.h"

#include <algorithm>
#include <utility>

namespace gloam::animation {
namespace {

using detail::EntityId;

void apply(const GraphPlayer& player, detail::World& world) {
    player.write_morph_weights();
    for (const auto& [id, transform] : player.move().transforms) {
        world.set_transform(id, transform);
    }
}

} // namespace

GraphPlayers::GraphPlayers(detail::World& world, ClipPlayer& clips)
    : world_(&world), clips_(&clips), tables_(std::make_unique<ClipTables>()) {}

GraphPlayers::~GraphPlayers() = default;

void GraphPlayers::set(EntityId id, const AnimationGraph& graph) {
    auto player = std::make_unique<GraphPlayer>(graph, *world_, *clips_, *tables_, id);
    clips_->play(id, Clip(ClipData{}), {}, 0);
    remove(id);
    player->start();
    apply(*player, *world_);
    players_[id] = std::move(player);
}

void GraphPlayers::remove(EntityId id) {
    if (const auto removed = players_.extract(id)) {
        removed.mapped()->rest();
        apply(*removed.mapped(), *world_);
    }
}

GraphPlayer* GraphPlayers::find(EntityId id) const {
    const auto found = players_.find(id);
    return found != players_.end() ? found->second.get() : nullptr;
}

void GraphPlayers::update(double seconds, Jobs& jobs) {
    std::erase_if(players_, [this](const auto& entry) { return !world_->contains(entry.first); });
    if (players_.empty()) {
        return;
    }
    std::vector<GraphPlayer*> all(players_.size());
    std::ranges::transform(players_, all.begin(), [](const auto& entry) { return entry.second.get(); });

    constexpr std::size_t per_job = 8;
    std::vector<detail::BranchMove> moves(all.size());
    jobs.parallel_for((all.size() + per_job - 1) / per_job, [&](std::size_t job) {
        Mixer mixer;
        for (std::size_t index = job * per_job; index < std::min((job + 1) * per_job, all.size()); ++index) {
            all[index]->advance(seconds, mixer);
            moves[index] = all[index]->move();
        }
    });
    std::ranges::for_each(all, &GraphPlayer::write_morph_weights);
    world_->move_branches(moves, jobs);
}

} // namespace gloam::animation
