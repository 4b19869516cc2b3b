#pragma once

#include "gpu/device.h"

#include <gloam/stats.h>

#include <cstddef>
#include <string>
#include <vector>

namespace gloam::graph {

/// The GPU timestamps of one submission: one before its first lap and one after each.
class Timers {
public:
    explicit Timers(gpu::Device& device) : device_(&device) {}
    ~Timers();
    Timers(const Timers&) = delete;
    Timers& operator=(const Timers&) = delete;

    /// Readies the timers for these passes, each of which runs in one lap. Their last frame must have finished.
    void reset(std::vector<std::string> passes, std::vector<std::size_t> laps);
    /// Marks the moment at which `done` laps have finished.
    void stamp(VkCommandBuffer commands, std::size_t done) const;
    /// Once the frame has finished, appends each pass's time. The passes of a lap share its time.
    void take(std::vector<PassTime>& times);

private:
    void release();

    gpu::Device* device_;
    VkQueryPool pool_ = VK_NULL_HANDLE;
    std::uint32_t capacity_ = 0;
    std::vector<std::string> passes_;
    std::vector<std::size_t> laps_;
    std::vector<int> sharers_; ///< For each step, its number of passes.
};

} // namespace gloam::graph
