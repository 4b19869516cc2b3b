#pragma once

#include "core/cache.h"
#include "core/jobs.h"
#include "gpu/device.h"
#include "gpu/program.h"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <span>
#include <string>

namespace gloam::gpu {

/// Makes pipelines through a cache on disk, and keeps them. Programs with equal code share one. All have one layout:
/// the bindless set, and one uniform block with the parameters of the dispatch or draw.
class Pipelines {
public:
    Pipelines(Device& device, const std::filesystem::path& cache_folder);
    ~Pipelines();
    Pipelines(const Pipelines&) = delete;
    Pipelines& operator=(const Pipelines&) = delete;

    /// Compiles those that are new, in parallel, and returns how many. Any thread may call it.
    std::size_t compile(std::span<const Program> programs, Jobs& jobs);
    /// Makes a frame's programs ready to bind.
    void prepare(std::span<const Program> programs, Jobs& jobs);
    /// How many pipelines `prepare` has had to compile.
    [[nodiscard]] std::uint64_t late_count() const { return late_count_; }
    /// The prepared shader with this code is about to be destroyed.
    void forget(std::span<const std::uint32_t> code);

    /// Once for each command buffer, before `bind`.
    void bind_images(VkCommandBuffer commands) const;
    /// Binds a prepared program and its parameters. Any thread may call it.
    void bind(VkCommandBuffer commands, const Program& program, const VkDescriptorBufferInfo& parameters) const;

private:
    [[nodiscard]] VkPipeline create(const Program& program) const;
    /// Null if there is none.
    [[nodiscard]] VkPipeline find(const std::string& digest);
    void keep(const std::string& digest, VkPipeline pipeline);
    void save_cache();

    Device* device_;
    Cache disk_;
    std::filesystem::path cache_file_;
    std::size_t saved_bytes_ = 0;
    VkPipelineCache cache_ = VK_NULL_HANDLE;
    VkDescriptorSetLayout parameter_layout_ = VK_NULL_HANDLE;
    VkPipelineLayout layout_ = VK_NULL_HANDLE;
    PFN_vkCmdPushDescriptorSetKHR push_descriptor_;
    std::mutex mutex_; ///< Guards `by_digest_`.
    std::mutex saving_;
    std::map<std::string, VkPipeline> by_digest_;
    std::map<Program, VkPipeline> prepared_;
    std::uint64_t late_count_ = 0;
};

} // namespace gloam::gpu
