#include "animation/graph_players.h"

#include "animation/graph_player.h"
#include "core/jobs.h"

#include <gloam/locomotion.h>

#include <algorithm>
#include <atomic>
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
    players_.emplace(std::ranges::lower_bound(players_, id, {}, &Entry::first), id, std::move(player));
}

void GraphPlayers::remove(EntityId id) {
    if (GraphPlayer* player = find(id)) {
        player->rest();
        apply(*player, *world_);
        players_.erase(std::ranges::lower_bound(players_, id, {}, &Entry::first));
    }
}

GraphPlayer* GraphPlayers::find(EntityId id) const {
    const auto found = std::ranges::lower_bound(players_, id, {}, &Entry::first);
    return found != players_.end() && found->first == id ? found->second.get() : nullptr;
}

void GraphPlayers::update(double seconds, double share, Jobs& jobs) {
    share_ = share;
    pose(all(false), jobs, [=](GraphPlayer& player, Mixer& mixer) { player.update(seconds, share, mixer); });
}

void GraphPlayers::show_steps(double share, Jobs& jobs) {
    share_ = share;
    pose(all(true), jobs, [=](GraphPlayer& player, Mixer& mixer) { player.update(0, share, mixer); });
}

void GraphPlayers::advance_others(double seconds, Jobs& jobs) {
    std::vector<GraphPlayer*> others = all(false);
    std::erase_if(others, [](const GraphPlayer* player) { return player->takes_steps(); });
    pose(others, jobs, [=](GraphPlayer& player, Mixer& mixer) { player.update(seconds, 1, mixer); });
}

void GraphPlayers::begin_step(Jobs& jobs) {
    if (std::exchange(share_, 1) < 1) {
        pose(all(true), jobs, [](GraphPlayer& player, Mixer&) { player.show_step(1); });
    }
}

void GraphPlayers::step(double seconds, const std::function<std::optional<Movement>(EntityId)>& movement_of,
                        Jobs& jobs) {
    std::vector<GraphPlayer*> stepping;
    for (GraphPlayer* player : all(false)) {
        const std::optional<Movement> movement = movement_of(player->move().root);
        if (!movement) {
            player->stop_steps();
            continue;
        }
        if (player->graph().follows_character) {
            player->parameters().follow(*movement);
        }
        stepping.push_back(player);
    }
    pose(stepping, jobs, [=](GraphPlayer& player, Mixer& mixer) { player.step(seconds, mixer); });
}

std::vector<GraphPlayer*> GraphPlayers::all(bool only_stepping) {
    std::erase_if(players_, [this](const auto& entry) { return !world_->contains(entry.first); });
    std::vector<GraphPlayer*> found;
    for (const auto& [id, player] : players_) {
        if (!only_stepping || player->takes_steps()) {
            found.push_back(player.get());
        }
    }
    return found;
}

void GraphPlayers::pose(std::span<GraphPlayer* const> players, Jobs& jobs,
                        const std::function<void(GraphPlayer&, Mixer&)>& work) {
    if (players.empty()) {
        return;
    }
    constexpr std::size_t per_job = 8;
    std::vector<detail::BranchMove> moves(players.size());
    std::atomic<bool> has_morphs = false;
    jobs.parallel_runs(players.size(), per_job, [&](const Jobs::Run& run) {
        Mixer mixer;
        for (std::size_t index = run.first; index < run.end; ++index) {
            work(*players[index], mixer);
            moves[index] = players[index]->move();
            if (players[index]->has_morphs()) {
                has_morphs = true;
            }
        }
    });
    if (has_morphs) {
        std::ranges::for_each(players, &GraphPlayer::write_morph_weights);
    }
    world_->move_branches(moves, jobs);
}

} // namespace gloam::animation
