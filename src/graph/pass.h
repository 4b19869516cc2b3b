#pragma once

#include "gpu/program.h"
#include "graph/barriers.h"
#include "graph/constants.h"
#include "graph/handles.h"
#include "graph/resources.h"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace gloam::graph {

/// The workgroups that cover `items`.
constexpr glm::uvec3 groups(std::size_t items, std::uint32_t per_group) {
    return {static_cast<std::uint32_t>((items + per_group - 1) / per_group), 1, 1};
}

/// The square workgroups that cover an image.
constexpr glm::uvec3 groups(Size size, std::uint32_t side) {
    return {groups(static_cast<std::size_t>(size.width), side).x, groups(static_cast<std::size_t>(size.height), side).x,
            1};
}

/// A rectangle of an image.
struct Region {
    glm::ivec2 origin;
    glm::ivec2 size;
};

/// Commands with no derived barriers between them, under one label and one timer.
///
/// A shader can reach a resource only through what `read` and `write` return, so filling in its
/// parameters is also what declares the pass's dependencies.
class Pass {
public:
    using Command = std::function<void(VkCommandBuffer)>;

    Pass(std::string name, gpu::Device& device, const Resources& resources, Constants& constants);

    template <class T>
    gpu::Address<const T> read(const Buffer<T>& buffer) {
        shader_uses_.push_back({.resource = buffer.id, .writes = false});
        return resources_->buffer(buffer.id).template address<const T>(buffer.byte_offset());
    }
    /// Reading it too, and atomics, count as writing.
    template <class T>
    gpu::Address<T> write(const Buffer<T>& buffer) {
        shader_uses_.push_back({.resource = buffer.id, .writes = true});
        return resources_->buffer(buffer.id).template address<T>(buffer.byte_offset());
    }
    gpu::SampledImage read(const Image& image);
    gpu::StorageImage write(const Image& image);

    template <class Params>
    void dispatch(const gpu::Shader& shader, const Params& params, glm::uvec3 group_count) {
        add_program({.compute = &shader}, bytes_of(params), [group_count](VkCommandBuffer commands) {
            vkCmdDispatch(commands, group_count.x, group_count.y, group_count.z);
        });
    }

    /// `group_count` starts with three integers that the GPU has written.
    template <class Params, class T>
    void dispatch(const gpu::Shader& shader, const Params& params, const Buffer<T>& group_count) {
        add_program({.compute = &shader}, bytes_of(params),
                    [buffer = indirect(group_count.id), offset = group_count.byte_offset()](VkCommandBuffer commands) {
                        vkCmdDispatchIndirect(commands, buffer, offset);
                    });
    }

    /// Makes this a pass of draws into these images, which start at zero.
    void render_to(const Image& depth, const std::optional<Image>& color);
    /// Likewise, but only these regions, which do not overlap, start at zero. The rest is kept.
    void render_to_regions(const Image& depth, std::span<const Region> regions);

    /// `arguments` starts with a `VkDrawIndirectCommand` that the GPU has written.
    template <class Params, class T>
    void draw(const gpu::Shader& vertex, const gpu::Shader* fragment, const Params& params,
              const Buffer<T>& arguments) {
        add_program({.vertex = &vertex, .fragment = fragment, .color = color_format_}, bytes_of(params),
                    [buffer = indirect(arguments.id), offset = arguments.byte_offset()](VkCommandBuffer commands) {
                        vkCmdDrawIndirect(commands, buffer, offset, 1, 0);
                    });
    }

    /// Sets every 32-bit word.
    template <class T>
    void fill(const Buffer<T>& buffer, std::uint32_t word = 0) {
        fill_bytes(buffer.id, buffer.byte_offset(), buffer.byte_size(), word);
    }

    /// Orders the dispatches so far before all later work: for writes to memory that the graph does not own.
    void publish_outside_writes();
    /// Orders them only before its later dispatches, which costs less.
    void order_dispatches();

    /// Records Vulkan commands of the caller's own, which may use `resource` in the ways of `scope`.
    /// They run on any thread.
    void record(std::uint32_t resource, const gpu::Scope& scope, bool writes, Command command);

private:
    friend class Graph;

    template <class Params>
    static std::span<const std::byte> bytes_of(const Params& params) {
        return std::as_bytes(std::span(&params, 1));
    }

    VkBuffer indirect(std::uint32_t id);
    void add_program(const gpu::Program& program, std::span<const std::byte> params, Command launch);
    void fill_bytes(std::uint32_t id, std::size_t offset, std::size_t size, std::uint32_t word);
    [[nodiscard]] std::vector<Use> uses() const;
    void replay(VkCommandBuffer commands) const;

    std::string name_;
    gpu::Device* device_;
    const Resources* resources_;
    Constants* constants_;
    std::vector<Use> shader_uses_; ///< Their stages are known only once the pass is complete.
    std::vector<Use> other_uses_;
    std::vector<gpu::Program> programs_;
    std::vector<Command> commands_;
    bool renders_ = false;
    bool is_fence_ = false;
    std::optional<gpu::Format> color_format_;
};

} // namespace gloam::graph
