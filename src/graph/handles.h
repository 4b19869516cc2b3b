#pragma once

#include <gloam/geometry.h>

#include <cstddef>
#include <cstdint>

namespace gloam::graph {

// Handles are good for the frame that made them.

/// An array of T, or part of one.
template <class T>
struct Buffer {
    std::uint32_t id = 0;
    std::size_t first = 0;
    std::size_t count = 0;

    /// From element `index` on.
    [[nodiscard]] Buffer from(std::size_t index) const { return {id, first + index, count - index}; }
    [[nodiscard]] std::size_t byte_offset() const { return first * sizeof(T); }
    [[nodiscard]] std::size_t byte_size() const { return count * sizeof(T); }
};

struct Image {
    std::uint32_t id = 0;
    Size size{};
};

/// A resource that keeps its contents from one frame to the next.
template <class Handle>
struct Kept {
    Handle handle;
    bool is_new = true; ///< It holds nothing yet.
};

/// Two resources that swap places each frame.
template <class Handle>
struct History {
    Handle current;
    Handle previous;
    bool is_new = true; ///< `previous` holds nothing yet.
};

} // namespace gloam::graph
