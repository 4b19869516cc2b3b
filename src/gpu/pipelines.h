#pragma once

#include "core/cache.h"
#include "core/jobs.h"
#include "gpu/device.h"
#include "gpu/program.h"

#include <cstddef>
#include <filesystem>
#include <map>
#include <span>

namespace gloam::gpu {

/// Makes pipelines as they are first needed, through a cache on disk. All share one layout: the
/// bindless set, and one uniform block with the parameters of the dispatch or draw.
class Pipelines {
public:
    Pipelines(Device& device, const std::filesystem::path& cache_folder);
    ~Pipelines();
    Pipelines(const Pipelines&) = delete;
    Pipelines& operator=(const Pipelines&) = delete;

    /// Compiles those that are new, in parallel.
    void prepare(std::span<const Program> programs, Jobs& jobs);

    /// Binds a prepared program and its parameters. Any thread may call it.
    void bind(VkCommandBuffer commands, const Program& program, const VkDescriptorBufferInfo& parameters) const;

private:
    [[nodiscard]] VkPipeline compile(const Program& program) const;
    void save_cache();

    Device* device_;
    Cache disk_;
    std::filesystem::path cache_file_;
    std::size_t saved_bytes_ = 0;
    VkPipelineCache cache_ = VK_NULL_HANDLE;
    VkDescriptorSetLayout parameter_layout_ = VK_NULL_HANDLE;
    VkPipelineLayout layout_ = VK_NULL_HANDLE;
    PFN_vkCmdPushDescriptorSetKHR push_descriptor_;
    std::map<Program, VkPipeline> pipelines_;
};

} // namespace gloam::gpu
