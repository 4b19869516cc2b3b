#include "scene/terrain/grid.h"

#include <gloam/error.h>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace gloam {

void GridRect::include(const GridRect& other) {
    if (empty()) {
        *this = other;
    } else if (!other.empty()) {
        const glm::ivec2 end = glm::max(first + size, other.first + other.size);
        first = glm::min(first, other.first);
        size = end - first;
    }
}

namespace detail {

void check_grid_size(glm::ivec2 size) {
    constexpr int max_samples = 8193;
    if (size != glm::clamp(size, 2, max_samples)) {
        throw Error(fmt::format("size: must be from 2 to {} each way, not {}x{}", max_samples, size.x, size.y));
    }
}

void Grid::check(const GridRect& rect) const {
    if (rect.first != glm::clamp(rect.first, glm::ivec2(0), size) ||
        rect.size != glm::clamp(rect.size, glm::ivec2(0), size - rect.first)) {
        throw Error(fmt::format("size: {}x{} samples from {},{} do not lie within {}x{}", rect.size.x, rect.size.y,
                                rect.first.x, rect.first.y, size.x, size.y));
    }
}

void Grid::check_count(std::string_view name, std::size_t count, const GridRect& rect) const {
    if (count != static_cast<std::size_t>(rect.size.x) * rect.size.y * channels) {
        throw Error(fmt::format("{}: there are {} for {}x{} samples{}", name, count, rect.size.x, rect.size.y,
                                channels > 1 ? fmt::format(" of {} channels", channels) : ""));
    }
}

GridRect Grid::clipped(const GridRect& rect, int margin) const {
    const glm::ivec2 first = glm::max(rect.first - margin, 0);
    const GridRect part{first, glm::min(rect.first + rect.size + margin, size) - first};
    return part.empty() ? GridRect{} : part;
}

std::vector<float> Grid::read(std::span<const float> all, const GridRect& rect) const {
    check(rect);
    const std::size_t width = static_cast<std::size_t>(rect.size.x) * channels;
    std::vector<float> values(width * rect.size.y);
    for (int row = 0; row < rect.size.y && width > 0; ++row) {
        std::ranges::copy(all.subspan(index(rect.first + glm::ivec2(0, row)), width), &values[row * width]);
    }
    return values;
}

void Grid::write(std::span<float> all, const GridRect& rect, std::span<const float> values) const {
    const std::size_t width = static_cast<std::size_t>(rect.size.x) * channels;
    for (int row = 0; row < rect.size.y; ++row) {
        std::ranges::copy(values.subspan(row * width, width), &all[index(rect.first + glm::ivec2(0, row))]);
    }
}

Grid::Place Grid::locate(glm::vec2 position) const {
    if (std::isnan(position.x) || std::isnan(position.y)) {
        throw Error("position: is NaN");
    }
    const glm::vec2 samples = glm::clamp(position / spacing, glm::vec2(0), glm::vec2(size - 1));
    const glm::ivec2 cell = glm::min(glm::ivec2(samples), size - 2);
    return {cell, samples - glm::vec2(cell)};
}

GridRect Grid::reach(const Brush& brush) const {
    Brush copy = brush;
    Fields(copy).check();
    const auto within = [this](glm::vec2 samples) { return glm::clamp(samples, glm::vec2(0), glm::vec2(size)); };
    const glm::ivec2 first = within(glm::ceil((brush.center - brush.radius) / spacing));
    const glm::ivec2 end = within(glm::floor((brush.center + brush.radius) / spacing) + 1.0F);
    return clipped({first, end - first});
}

std::vector<float> Grid::distances(const Brush& brush, const GridRect& rect) const {
    std::vector<float> all;
    all.reserve(static_cast<std::size_t>(rect.size.x) * rect.size.y);
    for (int z = 0; z < rect.size.y; ++z) {
        for (int x = 0; x < rect.size.x; ++x) {
            all.push_back(glm::distance(glm::vec2(rect.first + glm::ivec2(x, z)) * spacing, brush.center) /
                          brush.radius);
        }
    }
    return all;
}

std::vector<float> Grid::weights(const Brush& brush, const GridRect& rect) const {
    std::vector<float> all = distances(brush, rect);
    for (float& value : all) {
        const float inward = (1 - value) / std::max(1 - brush.hardness, 1e-6F);
        value = brush.strength * glm::smoothstep(0.0F, 1.0F, inward);
    }
    return all;
}

void EditLog::note(const GridRect& rect) {
    constexpr std::size_t capacity = 1024;
    edits_.push_back({revision() + 1, rect});
    if (edits_.size() > capacity) {
        edits_[1].rect.include(edits_[0].rect);
        edits_.pop_front();
    }
}

std::vector<GridRect> EditLog::since(std::uint64_t revision) const {
    const auto area = [](const GridRect& rect) { return std::int64_t{rect.size.x} * rect.size.y; };
    std::vector<GridRect> rects;
    for (const Edit& edit : edits_ | std::views::reverse) {
        if (edit.revision <= revision) {
            break;
        }
        // The dabs of a stroke mostly overlap, so one rectangle is less than several.
        GridRect both = rects.empty() ? GridRect{} : rects.back();
        both.include(edit.rect);
        if (!rects.empty() && area(both) <= area(rects.back()) + area(edit.rect)) {
            rects.back() = both;
        } else {
            rects.push_back(edit.rect);
        }
    }
    return rects;
}

} // namespace detail
} // namespace gloam
