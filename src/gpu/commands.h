#pragma once

// Small command sequences that more than one place records.

#include "gpu/check.h"

namespace gloam::gpu {

/// One side of a barrier.
struct Scope {
    VkPipelineStageFlags2 stages = VK_PIPELINE_STAGE_2_NONE;
    VkAccessFlags2 access = VK_ACCESS_2_NONE;

    Scope& operator|=(const Scope& other) {
        stages |= other.stages;
        access |= other.access;
        return *this;
    }
    bool operator==(const Scope&) const = default;
};

inline constexpr Scope all_work{VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT};
inline constexpr Scope transfer_work{VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT,
                                     VK_ACCESS_2_TRANSFER_READ_BIT | VK_ACCESS_2_TRANSFER_WRITE_BIT};
inline constexpr Scope host_reads{VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT};

void begin_commands(VkCommandBuffer commands);
void end_commands(VkCommandBuffer commands);

void memory_barrier(VkCommandBuffer commands, const Scope& before, const Scope& after);

/// Changes the layout of a whole image, ordered against all other work.
void change_layout(VkCommandBuffer commands, VkImage image, VkImageAspectFlags aspect, VkImageLayout from,
                   VkImageLayout to);

} // namespace gloam::gpu
