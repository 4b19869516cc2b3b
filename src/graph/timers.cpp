#include "graph/timers.h"

#include <algorithm>
#include <span>
#include <utility>

namespace gloam::graph {

Timers::~Timers() {
    release();
}

void Timers::release() {
    device_->retire([device = device_->handle(), pool = std::exchange(pool_, VK_NULL_HANDLE)] {
        vkDestroyQueryPool(device, pool, nullptr);
    });
}

void Timers::reset(std::vector<std::string> passes, std::vector<std::size_t> laps) {
    passes_ = std::move(passes);
    laps_ = std::move(laps);
    sharers_.clear();
    for (const std::size_t lap : laps_) {
        sharers_.resize(std::max(sharers_.size(), lap + 1));
        ++sharers_[lap];
    }
    const std::uint32_t count = gpu::count_of(sharers_) + 1;
    if (count > capacity_) {
        release();
        const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                         .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                         .queryCount = 2 * count};
        gpu::check(vkCreateQueryPool(device_->handle(), &info, nullptr, &pool_), "create GPU timers");
        capacity_ = info.queryCount;
    }
    vkResetQueryPool(device_->handle(), pool_, 0, count);
}

void Timers::stamp(VkCommandBuffer commands, std::size_t done) const {
    vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, pool_, static_cast<std::uint32_t>(done));
}

void Timers::take(std::vector<PassTime>& times) {
    std::vector<std::uint64_t> ticks(sharers_.size() + 1);
    gpu::check(vkGetQueryPoolResults(device_->handle(), pool_, 0, gpu::count_of(ticks), std::span(ticks).size_bytes(),
                                     ticks.data(), sizeof(std::uint64_t),
                                     VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
               "read GPU timers");
    const double ms_per_tick = device_->adapter().properties.limits.timestampPeriod * 1e-6;

    for (std::size_t pass = 0; pass < passes_.size(); ++pass) {
        const std::size_t lap = laps_[pass];
        // A counter narrower than 64 bits wraps now and then.
        const auto elapsed = static_cast<double>(std::max(ticks[lap + 1], ticks[lap]) - ticks[lap]);
        times.push_back({std::move(passes_[pass]), elapsed * ms_per_tick / sharers_[lap]});
    }
}

} // namespace gloam::graph
