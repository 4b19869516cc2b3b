#include "scene/triangle_tree.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace gloam::detail {
namespace {

constexpr std::size_t leaf_triangles = 4;

} // namespace

struct TriangleTree::Item {
    Box box;
    std::uint32_t triangle;
};

TriangleTree::TriangleTree(const Surface& surface)
    : boxes_(2 * std::bit_ceil((surface.triangle_count() + leaf_triangles - 1) / leaf_triangles)) {
    std::vector<Item> items(surface.triangle_count());
    for (std::uint32_t triangle = 0; triangle < items.size(); ++triangle) {
        const glm::vec3& a = surface.corner(triangle, 0).position;
        const glm::vec3& b = surface.corner(triangle, 1).position;
        const glm::vec3& c = surface.corner(triangle, 2).position;
        items[triangle] = {{glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))}, triangle};
    }
    triangles_.reserve(items.size());
    if (!items.empty()) {
        build(0, items);
    }
}

void TriangleTree::build(std::size_t node, std::span<Item> items) {
    Box box = items.front().box;
    Box middles{box.min + box.max, box.min + box.max};
    for (const Item& item : items) {
        const glm::vec3 middle = item.box.min + item.box.max;
        box = {glm::min(box.min, item.box.min), glm::max(box.max, item.box.max)};
        middles = {glm::min(middles.min, middle), glm::max(middles.max, middle)};
    }
    boxes_[node] = box;
    if (items.size() <= leaf_triangles) {
        for (const Item& item : items) {
            triangles_.push_back(item.triangle);
        }
        return;
    }
    const glm::vec3 spread = middles.max - middles.min;
    const int axis = std::ranges::max({0, 1, 2}, {}, [&](int candidate) { return spread[candidate]; });
    const std::span first_half = items.first(items.size() / 2);
    std::ranges::nth_element(items, first_half.end(), {},
                             [axis](const Item& item) { return item.box.min[axis] + item.box.max[axis]; });
    build((2 * node) + 1, first_half);
    build((2 * node) + 2, items.subspan(first_half.size()));
}

void TriangleTree::Search::start(const TriangleTree& tree, const glm::vec3& point) {
    tree_ = &tree;
    point_ = point;
    waiting_.assign(1, {0, 0, 0, static_cast<std::uint32_t>(tree.triangles_.size())});
}

std::span<const std::uint32_t> TriangleTree::Search::next(float reach) {
    const auto branch_at = [&](std::uint32_t node, std::uint32_t first, std::uint32_t count) {
        const glm::vec3 gap = point_ - glm::clamp(point_, tree_->boxes_[node].min, tree_->boxes_[node].max);
        return Branch{glm::dot(gap, gap), node, first, count};
    };
    // Most searches end at the first leaf, so a plain list is quicker than a heap.
    while (!waiting_.empty()) {
        Branch& nearest = *std::ranges::min_element(waiting_, {}, &Branch::squared_distance);
        Branch branch = std::exchange(nearest, waiting_.back());
        waiting_.pop_back();
        const float gap = branch.squared_distance;
        if (gap >= reach) {
            break;
        }
        while (branch.triangle_count > leaf_triangles && branch.squared_distance <= gap) {
            const std::uint32_t half = branch.triangle_count / 2;
            Branch other = branch_at((2 * branch.node) + 2, branch.first_triangle + half, branch.triangle_count - half);
            branch = branch_at((2 * branch.node) + 1, branch.first_triangle, half);
            if (other.squared_distance < branch.squared_distance) {
                std::swap(branch, other);
            }
            waiting_.push_back(other);
        }
        if (branch.triangle_count <= leaf_triangles) {
            return std::span(tree_->triangles_).subspan(branch.first_triangle, branch.triangle_count);
        }
        waiting_.push_back(branch);
    }
    return {};
}

} // namespace gloam::detail
