#include "scene/terrain/tracks.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <utility>

namespace gloam::detail {
namespace {

constexpr double recovery_seconds = 2;

} // namespace

void Tracks::follow(std::span<const Walker> walkers, double time) {
    while (!prints_.empty() && time - prints_.front().time > recovery_seconds) {
        prints_.pop_front();
    }
    // A print starts under the walker, where it changes nothing, so the grass never jumps.
    constexpr double stride_in_radii = 0.7;
    constexpr double longest_pause = 0.25;
    const auto before = std::exchange(latest_, {});
    for (const auto& [id, tread] : walkers) {
        const auto last = before.find(id);
        const bool prints = last == before.end() || time - last->second.time > longest_pause ||
                            glm::distance(last->second.tread.foot, tread.foot) > stride_in_radii * tread.radius;
        latest_.emplace(id, prints ? prints_.emplace_back(tread, time) : last->second);
    }
}

std::vector<Tread> Tracks::treads(std::span<const Walker> walkers, double time) const {
    std::vector<Tread> all;
    all.reserve(walkers.size() + prints_.size());
    for (const Walker& walker : walkers) {
        all.push_back(walker.tread);
    }
    for (const Print& print : prints_) {
        all.push_back(print.tread);
        all.back().strength = static_cast<float>(1 - glm::smoothstep(0.0, recovery_seconds, time - print.time));
    }
    return all;
}

} // namespace gloam::detail
