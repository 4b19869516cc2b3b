#pragma once

#include <vulkan/vulkan.h>

#include <cstdint>
#include <string_view>
#include <vector>

namespace gloam::gpu {

/// Throws `SystemError`, as in "cannot ACTION: the GPU is out of memory", if `result` is a failure.
void check(VkResult result, std::string_view action);

/// Runs Vulkan's two-call pattern for `list(args..., &count, items)`.
template <class Item, class Function, class... Args>
std::vector<Item> enumerate(Function list, Args... args) {
    std::uint32_t count = 0;
    list(args..., &count, nullptr);
    std::vector<Item> items(count);
    list(args..., &count, items.data());
    items.resize(count);
    return items;
}

template <class Range>
std::uint32_t count_of(const Range& range) {
    return static_cast<std::uint32_t>(std::size(range));
}

} // namespace gloam::gpu
