#include "script/heap.h"

#include <gloam/error.h>

#include <sys/mman.h>

#include <bit>
#include <cstdint>
#include <cstring>

namespace gloam::script {
namespace {

constexpr int page_order = 14;
constexpr std::size_t smallest_released = 4 << 20;

constexpr std::size_t size_of(int order) {
    return std::size_t{1} << order;
}

} // namespace

Heap::Heap() {
    constexpr std::size_t alignment = size_of(32);
    constexpr std::size_t size = size_of(whole_order);
    void* const span = mmap(nullptr, alignment + size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (span == MAP_FAILED) {
        throw SystemError("scripts need 5 GiB of address space, and this process may not have it");
    }
    const std::size_t before = alignment - (reinterpret_cast<std::uintptr_t>(span) % alignment);
    first_ = static_cast<std::byte*>(span) + before;
    munmap(span, before);
    munmap(first_ + size, alignment - before);
    if (mprotect(first_, size, PROT_READ | PROT_WRITE) != 0) {
        munmap(first_, size);
        throw SystemError("there is no memory for scripts");
    }
    large_[whole_order].insert(0);
}

Heap::~Heap() {
    munmap(first_, size_of(whole_order));
}

std::size_t Heap::block_size(std::size_t bytes) {
    return bytes <= largest_small ? (bytes + small_step - 1) / small_step * small_step : std::bit_ceil(bytes);
}

std::byte* Heap::take(std::size_t size) {
    if (size > largest_small) {
        return take_large(std::countr_zero(size));
    }
    std::byte*& next = small_[size / small_step];
    if (next == nullptr) {
        std::byte* const page = take_large(page_order);
        if (page == nullptr) {
            return nullptr;
        }
        for (std::size_t index = size_of(page_order) / size; index > 0; --index) {
            give_back(page + ((index - 1) * size), size);
        }
    }
    std::byte* const block = next;
    std::memcpy(static_cast<void*>(&next), block, sizeof(next));
    return block;
}

void Heap::give_back(std::byte* block, std::size_t size) {
    if (size <= largest_small) {
        std::byte*& next = small_[size / small_step];
        std::memcpy(block, static_cast<const void*>(&next), sizeof(next));
        next = block;
        return;
    }
    if (size >= smallest_released) {
        madvise(block, size, MADV_DONTNEED);
    }
    auto offset = static_cast<std::size_t>(block - first_);
    int order = std::countr_zero(size);
    for (; large_[order].erase(offset ^ size_of(order)) > 0; ++order) {
        offset &= ~size_of(order);
    }
    large_[order].insert(offset);
}

std::byte* Heap::take_large(int order) {
    int found = order;
    while (found <= whole_order && large_[found].empty()) {
        ++found;
    }
    if (found > whole_order) {
        return nullptr;
    }
    const std::size_t offset = large_[found].extract(large_[found].begin()).value();
    while (found > order) {
        --found;
        large_[found].insert(offset + size_of(found));
    }
    return first_ + offset;
}

} // namespace gloam::script
