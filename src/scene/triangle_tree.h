#pragma once

#include "scene/surface.h"

#include <cstdint>
#include <span>
#include <vector>

namespace gloam::detail {

/// A balanced tree of boxes around a surface's triangles.
class TriangleTree {
public:
    explicit TriangleTree(const Surface& surface);

    /// Hands out the triangles a few at a time, in the order of their boxes' distance from a point.
    class Search {
    public:
        void start(const TriangleTree& tree, const glm::vec3& point);
        /// Empty once no more can lie within this squared distance.
        std::span<const std::uint32_t> next(float reach);

    private:
        struct Branch {
            float squared_distance;
            std::uint32_t node;
            std::uint32_t first_triangle;
            std::uint32_t triangle_count;
        };

        const TriangleTree* tree_ = nullptr;
        glm::vec3 point_{0};
        std::vector<Branch> waiting_;
    };

private:
    struct Box {
        glm::vec3 min;
        glm::vec3 max;
    };
    struct Item;

    void build(std::size_t node, std::span<Item> items);

    std::vector<Box> boxes_;               ///< Node n's halves are 2n + 1 and 2n + 2.
    std::vector<std::uint32_t> triangles_; ///< In the order of the leaves.
};

} // namespace gloam::detail
