#pragma once

#include <array>
#include <cstddef>
#include <set>

namespace gloam::script {

/// Memory whose addresses have the same low 32 bits in every run. Lua hashes tables, functions and entities by those,
/// so `pairs` visits them in an order that repeats.
class Heap {
public:
    /// Takes only address space. Throws `SystemError` if there is none.
    Heap();
    ~Heap();
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;

    /// The size of the block that holds this many bytes.
    [[nodiscard]] static std::size_t block_size(std::size_t bytes);
    /// These take a block's size. Null if it is full.
    [[nodiscard]] std::byte* take(std::size_t size);
    void give_back(std::byte* block, std::size_t size);

private:
    static constexpr int whole_order = 30;
    static constexpr std::size_t small_step = 16;
    static constexpr std::size_t largest_small = 1024;

    std::byte* take_large(int order);

    std::byte* first_ = nullptr;
    /// Free blocks of each size, each of which starts with the address of the next.
    std::array<std::byte*, (largest_small / small_step) + 1> small_{};
    /// The offsets of free blocks of each power of two, which join their buddies.
    std::array<std::set<std::size_t>, whole_order + 1> large_;
};

} // namespace gloam::script
